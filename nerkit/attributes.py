"""Windows over columns, and earlier labels, as the rows of a sparse matrix."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from nerkit.batch import Batch, bounds_of
from nerkit.columns import Column
from nerkit.kernels import Array, kernel
from nerkit.learning import Inputs
from nerkit.state import Saved, State
from nerkit.values import Numbered, Values, tidied
from nerkit.vocabulary import Growing


class Matrix(NamedTuple):
    """Compressed sparse rows. A row's indices ascend, and none repeats."""

    indptr: Array
    """int64."""
    indices: Array
    """int32."""
    values: Array | None
    """float32; None when all are 1."""
    width: int

    @property
    def height(self) -> int:
        return len(self.indptr) - 1

    def to_scipy(self) -> Any:
        """The same as a float64 `scipy.sparse.csr_matrix`."""
        from scipy.sparse import csr_matrix

        values = np.ones(len(self.indices)) if self.values is None else self.values.astype(np.float64)
        return csr_matrix((values, self.indices, self.indptr), (self.height, self.width))


class Slot(NamedTuple):
    """One column at one offset. The earlier labels have the column name `history`."""

    column: str
    offset: int


class Attributes:
    """Numbers each (column, offset, value). A place outside the sentence has a value for each distance.

    Slot `i` of `slots` has the attributes `bounds[i]:bounds[i + 1]`.
    """

    def __init__(self, columns: Sequence[Values], history: Sequence[int], labels: int) -> None:
        self.columns, self.history, self.labels = columns, tuple(history), labels
        self.slots = [Slot(each.name, offset) for each in columns for offset in each.window]
        self.slots += [Slot("history", offset) for offset in history]
        sizes = [each.count + abs(offset) for each in columns for offset in each.window]
        self.bounds = bounds_of(sizes + [labels + 1] * len(history))
        self.width = int(self.bounds[-1])

    @classmethod
    def fit(cls, inputs: Inputs, min_count: int = 1) -> "Attributes":
        """The attributes of training data."""
        return cls(Values.fit(inputs, min_count), inputs.history, len(inputs.labels))

    def rows(self, inputs: Inputs, backward: bool = False) -> "Rows":
        """A batch, ready to give rows. Parsing `backward`, the earlier labels are those to the right."""
        return Rows(self, inputs, backward)

    def slot_of(self, attributes: Array) -> Array:
        """Each attribute's index into `slots`."""
        return np.searchsorted(self.bounds, attributes, side="right") - 1

    def state(self) -> State:
        return {
            "columns": [each.state() for each in self.columns],
            "history": self.history,
            "labels": self.labels,
        }

    @classmethod
    def restored(cls, saved: Saved) -> "Attributes":
        """The reverse of `state`."""
        history, labels = saved.value("history", list[int]), saved.value("labels", int)
        saved.require(all(-64 <= offset < 0 for offset in history) and 0 < labels < 1 << 20, "bad history")
        attributes = cls([Values.restored(part) for part in saved.parts("columns")], history, labels)
        saved.require(attributes.width < 1 << 31, "too many attributes")
        return attributes


class Rows:
    """The attributes of one batch's tokens."""

    def __init__(self, attributes: Attributes, inputs: Inputs, backward: bool) -> None:
        self._attributes, self._batch, self._backward = attributes, inputs.batch, backward
        self._tables = [
            _table(each, inputs.columns.get(each.name), inputs.batch) for each in attributes.columns
        ]

    def matrix(self, tokens: Array, ids: Array) -> Matrix:
        """A row for each of these tokens. `ids` are the labels of the whole batch, for the history."""
        attributes, tokens = self._attributes, np.ascontiguousarray(tokens, np.int64)
        where = (tokens, self._batch.before[tokens], self._batch.after[tokens])
        lengths = np.full(len(tokens), len(attributes.history), np.int64)
        for values, (rows, table) in zip(attributes.columns, self._tables, strict=True):
            _count(*where, values.window[0], len(values.window), rows, table.bounds, lengths)
        indptr = bounds_of(lengths)
        indices, cursors = np.empty(indptr[-1], np.int32), indptr[:-1].copy()
        weighted = any(len(table.amounts) for _, table in self._tables)
        amounts = np.ones(len(indices) if weighted else 0, np.float32)
        slot = 0
        for values, (rows, table) in zip(attributes.columns, self._tables, strict=True):
            bases = attributes.bounds[slot : slot + len(values.window)]
            _fill(*where, values.window[0], bases, values.count, rows, *table, cursors, indices, amounts)
            slot += len(bases)
        room, step = (where[2], -1) if self._backward else (where[1], 1)
        for place, offset in enumerate(attributes.history):
            earlier = np.where(
                room >= -offset, ids.take(tokens + step * offset, mode="clip"), attributes.labels
            )
            indices[cursors + place] = attributes.bounds[slot + place] + earlier
        return Matrix(indptr, indices, amounts if weighted else None, attributes.width)


class _WordTable:
    """A word feature's numbered table, which grows with the vocabulary."""

    def __init__(self, values: Values) -> None:
        self._values = values
        self._bounds = Growing(np.zeros(1, np.int64))
        self._numbers, self._amounts = Growing(np.empty(0, np.int32)), Growing(np.empty(0, np.float32))

    def covering(self, column: Column) -> Numbered:
        if (done := len(self._bounds.array) - 1) < column.height:
            new = tidied(self._values.number(column, done))
            self._bounds.extend(new.bounds[1:] + len(self._numbers.array))
            self._numbers.extend(new.numbers)
            if len(new.amounts) or len(self._amounts.array):
                unstated = len(self._numbers.array) - len(self._amounts.array) - len(new.amounts)
                self._amounts.extend(np.concatenate((np.ones(unstated, np.float32), new.amounts)))
        return Numbered(self._bounds.array, self._numbers.array, self._amounts.array)


def _table(values: Values, column: Column | None, batch: Batch) -> tuple[Array, Numbered]:
    if column is None:
        nothing = Numbered(np.zeros(2, np.int64), np.empty(0, np.int32), np.empty(0, np.float32))
        return np.zeros(len(batch), np.int32), nothing
    if column.per_word:
        return column.rows, batch.vocabulary.cache(values, partial(_WordTable, values)).covering(column)
    return column.rows, tidied(values.number(column))


@kernel
def _count(
    tokens: Array,
    before: Array,
    after: Array,
    first: int,
    span: int,
    rows: Array,
    bounds: Array,
    lengths: Array,
) -> None:
    for index in range(len(tokens)):
        length = 0
        for offset in range(first, first + span):
            if -before[index] <= offset <= after[index]:
                row = np.uint32(rows[np.uint64(tokens[index] + offset)])
                length += bounds[row + np.uint32(1)] - bounds[row]
            else:
                length += 1
        lengths[index] += length


@kernel
def _fill(
    tokens: Array,
    before: Array,
    after: Array,
    first: int,
    bases: Array,
    known: int,
    rows: Array,
    bounds: Array,
    numbers: Array,
    amounts: Array,
    cursors: Array,
    indices: Array,
    values: Array,
) -> None:
    for index in range(len(tokens)):
        cursor = cursors[index]
        for place in range(len(bases)):
            offset = first + place
            beyond = max(-offset - before[index], offset - after[index])
            if beyond > 0:
                indices[np.uint64(cursor)] = bases[place] + known + beyond - 1
                cursor += 1
                continue
            row = np.uint32(rows[np.uint64(tokens[index] + offset)])
            for cell in range(bounds[row], bounds[row + np.uint32(1)]):
                indices[np.uint64(cursor)] = bases[place] + numbers[np.uint64(cell)]
                if len(amounts):
                    values[np.uint64(cursor)] = amounts[np.uint64(cell)]
                cursor += 1
        cursors[index] = cursor
