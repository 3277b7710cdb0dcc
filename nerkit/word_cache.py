"""The columns of word features, computed once per word and kept with the vocabulary."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nerkit.batch import Batch, bounds_of, ranges
from nerkit.columns import Bag, Categorical, Column, Numbers, by_name
from nerkit.features import WordFeature
from nerkit.kernels import Array
from nerkit.keys import Substrings
from nerkit.vocabulary import Growing


class WordCache:
    """One feature's tables, with a row for each word id."""

    def __init__(self, name: str, feature: WordFeature) -> None:
        self._name, self._feature = name, feature
        self._tables: dict[str, _Table] = {}
        self._words = 0

    def columns(self, batch: Batch) -> dict[str, Column]:
        """The feature's columns for a batch of this cache's vocabulary."""
        vocabulary = batch.vocabulary
        if self._words < len(vocabulary):
            new = self.compute(vocabulary.since(self._words))
            for name, column in new.items():
                if name not in self._tables:
                    self._tables[name] = _Table(column)
                self._tables[name].extend(column, self._words)
            self._words = len(vocabulary)
        return {
            name: table.column(batch.word_ids, self._words, _Values(self, name, vocabulary.words, table))
            for name, table in self._tables.items()
        }

    def compute(self, words: Substrings) -> dict[str, Column]:
        """The columns of some words, uncached."""
        return by_name(self._name, self._feature.compute(words), len(words))


class _Table:
    def __init__(self, like: Column) -> None:
        self._kind = type(like)
        self._cells = Growing(like.numbers[:0] if isinstance(like, Numbers) else like.keys[:0])
        self.bounds = Growing(np.zeros(1, np.int64)) if isinstance(like, Bag) else None

    def extend(self, column: Column, first: int) -> None:
        cells = column.numbers if isinstance(column, Numbers) else column.keys
        if type(column) is not self._kind or cells.shape[1:] != self._cells.array.shape[1:]:
            raise TypeError("a column must keep one kind and one width for all words")
        self._pad(first)
        if isinstance(column, Bag) and self.bounds:
            starts, ends = column.bounds[column.rows], column.bounds[column.rows + 1]
            self.bounds.extend(bounds_of(ends - starts)[1:] + len(self._cells.array))
            in_order = np.array_equal(starts[1:], ends[:-1])
            self._cells.extend(cells[starts[0] : ends[-1]] if in_order else cells[ranges(starts, ends)])
        else:
            self._cells.extend(cells.take(column.rows, axis=0))

    def _pad(self, words: int) -> None:
        """Words for which the feature gave no such column have no value in it."""
        if self.bounds:
            if missing := words + 1 - len(self.bounds.array):
                self.bounds.extend(np.full(missing, len(self._cells.array)))
        elif missing := words - len(self._cells.array):
            self._cells.extend(np.zeros((missing, *self._cells.array.shape[1:]), self._cells.array.dtype))

    def column(self, word_ids: Array, words: int, values: Sequence[str]) -> Column:
        self._pad(words)
        if self.bounds:
            return Bag(word_ids, self._cells.array, self.bounds.array, values, per_word=True)
        if self._kind is Numbers:
            return Numbers(word_ids, self._cells.array, per_word=True)
        return Categorical(word_ids, self._cells.array, values, per_word=True)

    def __len__(self) -> int:
        return len(self._cells.array)


class _Values(Sequence[str]):
    """A table's unhashed values. They are seldom wanted, so they are computed again rather than kept."""

    def __init__(self, cache: WordCache, name: str, words: list[str], table: _Table) -> None:
        self._cache, self._name, self._words, self._table = cache, name, words, table

    def __len__(self) -> int:
        return len(self._table)

    def __getitem__(self, place: Any) -> Any:
        bounds = self._table.bounds
        word = int(np.searchsorted(bounds.array, place, side="right")) - 1 if bounds else place
        column = self._cache.compute(Substrings.joining([self._words[word]])).get(self._name)
        shown = column.shown(0) if column else []
        return shown[place - bounds.array[word] if bounds else 0] if shown else ""
