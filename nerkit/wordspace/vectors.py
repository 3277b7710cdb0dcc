"""Tables of vectors at four bits a number, under 32-bit hashes of their strings.

Everything done with them is exact in whole numbers, so no result depends on which words came together.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from nerkit.kernels import Array, kernel
from nerkit.keys import KeySet, hash_strings
from nerkit.state import Saved, State
from nerkit.wordspace.forms import as_slices, folded, lowered
from nerkit.wordspace.ngrams import character_ngrams

DIMENSIONS = 64

_HALF = DIMENSIONS // 2
_DROPPED_BITS = np.uint64(32)
# In standard deviations: the step at which 16 levels lose least of a normal variable, about 1%.
_STEP = 0.335
_AT_ONCE = 256


def short_keys(strings: Sequence[str]) -> Array:
    """The strings' keys with the lower half cleared, which halves their size in a file."""
    return hash_strings(strings) >> _DROPPED_BITS << _DROPPED_BITS


def find_words(keys: KeySet, words: Sequence[str]) -> Array:
    """Each word's number as it is written, else in lower case, else with its digits folded, else -1."""
    slices = as_slices(words)
    rows = keys.find(short_keys(slices))
    for respell in (lowered, folded):
        if len(missing := np.flatnonzero(rows < 0)):
            rows[missing] = keys.find(short_keys(respell(slices[missing])))
    return rows


def subwords(words: Sequence[str]) -> tuple[Array, Array]:
    """The short keys of the pieces that words share with their relatives, and the bounds of each word's."""
    pieces, bounds = character_ngrams(folded(words), (0, 3, 4, 5))
    return short_keys(pieces), bounds


def unit(vectors: Array) -> Array:
    """The rows as float32 at length 1. A row of zeros stays so."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float64)).astype(np.float32)
    scaled: Array = np.divide(vectors, np.maximum(lengths, 1e-9)[:, None], dtype=np.float32)
    return scaled


def nearest(sums: Array, centres: Array) -> Array:
    """For each row from `Table.sums`, the int8 centre that points most nearly its way."""
    found = np.empty(len(sums), np.uint16)
    columns = centres.T.astype(np.float32)  # Every partial sum is below 2**24, which float32 holds exactly.
    for first in range(0, len(sums), _AT_ONCE):
        some = slice(first, first + _AT_ONCE)
        found[some] = (sums[some].astype(np.float32) @ columns).argmax(axis=1)
    return found


@dataclass(frozen=True, eq=False)
class Table:
    """A vector for each key."""

    keys: KeySet
    packed: Array

    @classmethod
    def of(cls, keys: KeySet, vectors: Array) -> Self:
        """Round vectors to the table's precision. They keep their proportions, not their scale."""
        step = _STEP * max(float(vectors.std()), 1e-9)
        levels = np.clip(np.floor(vectors / step) + 8, 0, 15).astype(np.uint8)
        return cls(keys, levels[:, :_HALF] | levels[:, _HALF:] << 4)

    @classmethod
    def restored(cls, saved: Saved, name: str) -> Self:
        """The table that gave this `state`."""
        keys = saved.array(f"{name}_keys", np.uint32, (None,))
        saved.require(len(keys) and (keys[1:] > keys[:-1]).all(), f"{name}_keys are missing or out of order")
        packed = saved.array(f"{name}_vectors", np.uint8, (len(keys), _HALF))
        return cls(KeySet(keys.astype(np.uint64) << _DROPPED_BITS), packed)

    def state(self, name: str) -> State:
        """The arrays to save."""
        keys = (self.keys.keys >> _DROPPED_BITS).astype(np.uint32)
        return {f"{name}_keys": keys, f"{name}_vectors": self.packed}

    def sums(self, rows: Array, bounds: Array) -> Array:
        """For each run of int32 rows, the int16 sum of their vectors. Row -1 adds nothing."""
        sums = np.zeros((len(bounds) - 1, DIMENSIONS), np.int16)
        packed = np.ascontiguousarray(self.packed).view()
        packed.flags.writeable = False  # As in a loaded model, so that the loop compiles once.
        _add(packed, rows, bounds, sums)
        return sums


@kernel
def _add(packed: Array, rows: Array, bounds: Array, sums: Array) -> None:
    for run in range(len(sums)):
        for place in range(bounds[run], bounds[run + 1]):
            row = rows[place]
            if row >= 0:
                for index in range(_HALF):
                    pair = int(packed[row, index])
                    sums[run, index] += 2 * (pair & 15) - 15
                    sums[run, _HALF + index] += 2 * (pair >> 4) - 15
