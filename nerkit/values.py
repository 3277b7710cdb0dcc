"""The values that a column had in training, numbered from 0."""

from typing import NamedTuple

import numpy as np

from nerkit.batch import bounds_of
from nerkit.columns import Bag, Column, Numbers
from nerkit.errors import ModelError
from nerkit.kernels import Array
from nerkit.keys import KeySet
from nerkit.learning import Inputs
from nerkit.state import Saved, State

_WIDEST = 1 << 24


class Numbered(NamedTuple):
    """A column's table in sparse form: row `r` has the values `numbers[bounds[r]:bounds[r + 1]]`."""

    bounds: Array
    """int64."""
    numbers: Array
    """int32; -1 for a value that training did not keep."""
    amounts: Array
    """float32: how much of each value the row has. Empty where all are 1."""


class Values:
    """What a learner knows of one column: its window, and its values or how many numbers it holds."""

    def __init__(self, name: str, window: range, known: KeySet | int) -> None:
        self.name = name
        self.window = window
        self.known = known
        self.count = known if isinstance(known, int) else len(known)

    @classmethod
    def fit(cls, inputs: Inputs, min_count: int = 1) -> list["Values"]:
        """For each column, the values that at least `min_count` tokens have."""
        fitted = []
        for name, column in inputs.columns.items():
            window = range(inputs.windows[name][0], inputs.windows[name][-1] + 1)
            known = column.numbers.shape[1] if isinstance(column, Numbers) else _common(column, min_count)
            fitted.append(cls(name, window, known))
        return fitted

    def including(self, other: "Values") -> tuple["Values", Array]:
        """These values and the other's, and the number that each of these then has."""
        if isinstance(self.known, int) or isinstance(other.known, int):
            return self, np.arange(self.count)
        known = KeySet.of(np.concatenate((self.known.keys, other.known.keys)))
        return Values(self.name, self.window, known), known.find(self.known.keys)

    def only(self, kept: Array) -> "Values":
        """The values that a boolean mask keeps. A column of numbers cannot lose any."""
        assert isinstance(self.known, KeySet)
        return Values(self.name, self.window, KeySet(self.known.keys[kept]))

    def number(self, column: Column, first_row: int = 0) -> Numbered:
        """The column's table from this row on."""
        height, ones = column.height - first_row, np.empty(0, np.float32)
        if isinstance(column, Numbers) and column.numbers.shape[1] == self.known:
            numbers = np.tile(np.arange(self.count, dtype=np.int32), height)
            return Numbered(np.arange(height + 1) * self.count, numbers, column.numbers[first_row:].ravel())
        if isinstance(column, Numbers) or isinstance(self.known, int):
            raise ModelError(f"The column {self.name!r} is not of the kind that the model was trained on.")
        if isinstance(column, Bag):
            first = column.bounds[first_row]
            return Numbered(column.bounds[first_row:] - first, self.known.find(column.keys[first:]), ones)
        return Numbered(np.arange(height + 1), self.known.find(column.keys[first_row:]), ones)

    def state(self) -> State:
        known = {"width": self.known} if isinstance(self.known, int) else {"keys": self.known.keys}
        return {"name": self.name, "window": [self.window[0], self.window[-1]], **known}

    @classmethod
    def restored(cls, saved: Saved) -> "Values":
        """The reverse of `state`."""
        first, last = saved.value("window", tuple[int, int])
        known = saved.key_set("keys") if "keys" in saved else saved.value("width", int)
        saved.require(-64 <= first <= last <= 64, "the window is out of range")
        saved.require(isinstance(known, KeySet) or 0 <= known < _WIDEST, "the width is out of range")
        return cls(saved.value("name", str), range(first, last + 1), known)


def tidied(table: Numbered) -> Numbered:
    """The table without unknown values or zeros, and each row's values in order, once, with their total."""
    owners = np.repeat(np.arange(len(table.bounds) - 1), np.diff(table.bounds))
    kept = (table.numbers >= 0) & (table.amounts != 0) if len(table.amounts) else table.numbers >= 0
    cells = owners[kept] << 32 | table.numbers[kept]
    amounts = table.amounts[kept] if len(table.amounts) else table.amounts
    if (cells[1:] <= cells[:-1]).any():  # Only a bag can be out of order.
        cells, counts = np.unique(cells, return_counts=True)
        amounts = counts.astype(np.float32) if counts.max() > 1 else amounts
    lengths = np.bincount(cells >> 32, minlength=len(table.bounds) - 1)
    return Numbered(bounds_of(lengths), (cells & 0xFFFFFFFF).astype(np.int32), amounts)


def _common(column: Column, min_count: int) -> KeySet:
    assert not isinstance(column, Numbers)
    uses = np.bincount(column.rows, minlength=column.height)
    if isinstance(column, Bag):
        uses = np.repeat(uses, np.diff(column.bounds))
    keys, uses = column.keys[uses > 0], uses[uses > 0]
    seen = KeySet.of(keys)
    if min_count <= 1:
        return seen
    counts = np.bincount(seen.find(keys) + 1, uses, len(seen) + 1)[1:]
    return KeySet(seen.keys[counts >= min_count])
