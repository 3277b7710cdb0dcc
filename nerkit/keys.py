"""Strings as stable 64-bit keys, and sets of such keys.

Models store keys, not strings, so the hash here is part of the model format and never changes.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from nerkit.kernels import Array, kernel

ABSENT = np.uint64(0)
"""The key of the empty string, which stands for "no value"."""

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


def code_points(text: str) -> Array:
    """The text as a read-only uint32 array with the same offsets."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


class Substrings(Sequence[str]):
    """Many slices of one text, which can be hashed without building a string for each."""

    def __init__(self, text: str, starts: Array, ends: Array, codes: Array | None = None) -> None:
        self.text = text
        self.starts = np.ascontiguousarray(starts, np.int64)
        self.ends = np.ascontiguousarray(ends, np.int64)
        self.codes = code_points(text) if codes is None else codes

    @classmethod
    def joining(cls, strings: Sequence[str]) -> "Substrings":
        """The strings laid end to end."""
        lengths = np.fromiter(map(len, strings), np.int64, len(strings))
        ends = np.cumsum(lengths)
        return cls("".join(strings), ends - lengths, ends)

    def slices(self, starts: Array, ends: Array) -> "Substrings":
        """Other slices of the same text."""
        return Substrings(self.text, starts, ends, self.codes)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int | np.integer):
            return self.text[self.starts[index] : self.ends[index]]
        return self.slices(self.starts[index], self.ends[index])

    def __iter__(self) -> Iterator[str]:
        text = self.text
        return iter([text[i:j] for i, j in zip(self.starts.tolist(), self.ends.tolist(), strict=True)])


def hash_strings(strings: Sequence[str]) -> Array:
    """A uint64 key for each string, the same in every process and on every machine."""
    slices = strings if isinstance(strings, Substrings) else Substrings.joining(strings)
    keys = np.empty(len(slices), np.uint64)
    _hash_slices(slices.codes, slices.starts, slices.ends, keys)
    return keys


def fold_in(keys: Array, table: Array, rows: Array, sentence_bounds: Array, offset: int) -> None:
    """Mix into each token's key the key `table[rows[i]]` of the token `offset` places on in its sentence."""
    _fold_in(keys, table, rows, sentence_bounds, offset)


class KeySet:
    """Distinct keys, numbered in ascending order, with constant-time look-up."""

    def __init__(self, sorted_keys: Array) -> None:
        self.keys = sorted_keys

    @classmethod
    def of(cls, keys: Array) -> "KeySet":
        """The set of any keys, less `ABSENT`."""
        ordered = np.sort(keys)
        return cls(ordered[np.diff(ordered, prepend=ABSENT) != 0])

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Array) -> Array:
        """The int32 number of each key, or -1 where it is not in the set."""
        found = np.full(len(keys), -1, np.int32)
        if not len(self.keys):
            return found
        if len(keys) < 256:  # Not worth building the directory, or running a loop uncompiled.
            nearest = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
            np.copyto(found, nearest, where=self.keys[nearest] == keys, casting="unsafe")
        else:
            _find(self.keys, *self._directory, keys, found)
        return found

    @cached_property
    def _directory(self) -> tuple[Array, np.uint64]:
        """Keys are uniform, so their top bits say where to look: about one key a bucket."""
        bits = len(self.keys).bit_length()
        shift = np.uint64(64 - bits)
        firsts = np.zeros((1 << bits) + 1, np.uint32)
        np.cumsum(np.bincount((self.keys >> shift).astype(np.int64), minlength=1 << bits), out=firsts[1:])
        return firsts, shift


@kernel(inline="always")
def _stir(key: np.uint64) -> np.uint64:
    key = key * _MULTIPLIER
    return key ^ (key >> _HALF)


@kernel
def _hash_slices(codes: Array, starts: Array, ends: Array, keys: Array) -> None:
    for index in range(len(starts)):
        key = _stir(np.uint64(ends[index] - starts[index]))
        for position in range(starts[index], ends[index]):
            key = _stir(key + np.uint64(codes[np.uint64(position)]))
        keys[index] = _stir(key)


@kernel
def _fold_in(keys: Array, table: Array, rows: Array, sentence_bounds: Array, offset: int) -> None:
    for sentence in range(len(sentence_bounds) - 1):
        first, last = sentence_bounds[sentence], sentence_bounds[sentence + 1]
        for token in range(first, last):
            part = table[np.uint32(rows[token + offset])] if first <= token + offset < last else _HALF
            keys[token] = _stir(keys[token] + part + _MULTIPLIER)


@kernel
def _find(members: Array, firsts: Array, shift: np.uint64, keys: Array, found: Array) -> None:
    last = np.uint64(len(members) - 1)
    for index in range(len(keys)):
        key = keys[index]
        place = min(np.uint64(firsts[key >> shift]), last)
        # Two steps without a branch settle nearly every key, so look-ups overlap their cache misses.
        place = min(place + np.uint64(members[place] < key), last)
        place = min(place + np.uint64(members[place] < key), last)
        while members[place] < key and place < last:
            place += np.uint64(1)
        found[index] = np.int32(place) if members[place] == key else np.int32(-1)
