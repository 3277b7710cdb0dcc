"""Word types, and the cache of whatever is computed once per type."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from nerkit.kernels import Array, kernel
from nerkit.keys import Substrings, hash_strings

Cached = TypeVar("Cached")


class Growing:
    """An array that takes more rows in amortised constant time."""

    def __init__(self, rows: Array) -> None:
        self._buffer = np.array(rows, order="C")
        self._used = len(rows)

    @property
    def array(self) -> Array:
        return self._buffer[: self._used]

    def extend(self, rows: Array) -> None:
        needed = self._used + len(rows)
        if needed > len(self._buffer):
            buffer = np.empty((2 * needed, *rows.shape[1:]), self._buffer.dtype)
            buffer[: self._used] = self.array
            self._buffer = buffer
        self._buffer[self._used : needed] = rows
        self._used = needed


class Vocabulary:
    """Numbers the distinct words in the order met. It only grows; a model swaps a full one between batches.

    Word ids depend on what was tagged before, so they must never reach a result or a saved state.
    """

    def __init__(self) -> None:
        self.words: list[str] = []
        self.characters = 0
        self._slot_keys = np.zeros(1024, np.uint64)
        self._slot_ids = np.full(1024, -1, np.int32)
        self._caches: dict[Hashable, Any] = {}
        self._newest: Substrings | None = None

    def __len__(self) -> int:
        return len(self.words)

    def add(self, tokens: Substrings) -> Array:
        """The int32 word id of each token."""
        keys = hash_strings(tokens)
        ids = np.empty(len(keys), np.int32)
        done, self._newest = 0, None
        while done < len(keys):
            known = len(self.words)
            if 4 * known >= len(self._slot_ids):
                self._grow()
            firsts = np.empty(min(len(self._slot_ids) // 2 - known, len(keys) - done), np.int64)
            taken, added = _intern(self._slot_keys, self._slot_ids, known, keys[done:], ids[done:], firsts)
            new_words = tokens[firsts[:added] + done]
            self.words.extend(new_words)
            self.characters += int((new_words.ends - new_words.starts).sum())
            done += taken
        return ids

    def twin(self) -> "Vocabulary":
        """The same words under the same ids, with nothing cached."""
        twin = Vocabulary()
        twin.add(Substrings.joining(self.words))
        return twin

    def forget(self) -> None:
        """Free the caches now: some refer back to the vocabulary, and would wait for the collector."""
        self._caches.clear()

    def since(self, first: int) -> Substrings:
        """The words from this id on. Features ask for the same ones in turn, so the answer is kept."""
        if self._newest is None or len(self._newest) != len(self.words) - first:
            self._newest = Substrings.joining(self.words[first:])
        return self._newest

    def _grow(self) -> None:
        used = self._slot_ids >= 0
        keys = np.empty(len(self.words), np.uint64)
        keys[self._slot_ids[used]] = self._slot_keys[used]
        self._slot_keys = np.zeros(4 * len(used), np.uint64)
        self._slot_ids = np.full(4 * len(used), -1, np.int32)
        ids, firsts = np.empty(len(keys), np.int32), np.empty(len(keys), np.int64)
        _intern(self._slot_keys, self._slot_ids, 0, keys, ids, firsts)

    def cache(self, owner: Hashable, make: Callable[[], Cached]) -> Cached:
        """The object that `owner` keeps for as long as these word ids hold."""
        if owner not in self._caches:
            self._caches[owner] = make()
        cached: Cached = self._caches[owner]
        return cached

    def per_word(self, owner: Hashable, compute: Callable[[list[str]], Array]) -> Array:
        """An array with a row for each word id. `compute` sees each word once: it gets the newest words."""
        table = self.cache(owner, lambda: Growing(compute(self.words[:])))
        if len(table.array) < len(self.words):
            table.extend(compute(self.words[len(table.array) :]))
        return table.array


@kernel
def _intern(
    slot_keys: Array, slot_ids: Array, known: int, keys: Array, ids: Array, firsts: Array
) -> tuple[int, int]:
    """Look keys up by linear probing, adding new ones until `firsts`, their first tokens, is full."""
    mask = np.uint64(len(slot_ids) - 1)
    added = 0
    for token in range(len(keys)):
        slot = keys[token] & mask
        while slot_keys[slot] != keys[token] and slot_ids[slot] >= 0:
            slot = (slot + np.uint64(1)) & mask
        if slot_ids[slot] < 0:
            if added == len(firsts):
                return token, added
            slot_keys[slot], slot_ids[slot] = keys[token], known + added
            firsts[added] = token
            added += 1
        ids[token] = slot_ids[slot]
    return len(keys), added
