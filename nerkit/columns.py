"""What features produce.

A column is a table and, for each token, the row that it takes. Tokens that share a row share all the work
done on it: a word feature has a row per word type, a part-of-speech column a row per tag.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Self

import numpy as np

from nerkit.batch import bounds_of
from nerkit.kernels import Array
from nerkit.keys import hash_strings


def _rows(rows: Array | None, count: int) -> Array:
    return np.arange(count, dtype=np.int32) if rows is None else np.ascontiguousarray(rows, np.int32)


@dataclass(frozen=True, eq=False)
class _Table:
    rows: Array
    """int32: the table row of each token."""
    per_word: bool = field(default=False, kw_only=True)
    """Whether rows are word ids, so that whatever is derived from a row may be cached in the vocabulary."""

    def select(self, tokens: Array) -> Self:
        """The column for these tokens only."""
        return replace(self, rows=self.rows[tokens])


@dataclass(frozen=True, eq=False)
class Categorical(_Table):
    """At most one value per token."""

    keys: Array
    """uint64: the hashed value of each row; zero for none."""
    values: Sequence[str] = ()
    """The unhashed values, where they were kept."""

    @classmethod
    def of(cls, values: Sequence[str], rows: Array | None = None) -> "Categorical":
        """Token `i` has `values[rows[i]]`, or `values[i]` without `rows`. An empty string is no value."""
        return cls(_rows(rows, len(values)), hash_strings(values), values)

    @property
    def height(self) -> int:
        """How many rows the table has."""
        return len(self.keys)

    def shown(self, token: int) -> list[str]:
        """The token's value, for people."""
        row = int(self.rows[token])
        return [self.values[row] if self.values else f"#{self.keys[row]:x}"] if self.keys[row] else []


@dataclass(frozen=True, eq=False)
class Bag(_Table):
    """Any number of values per token. A value counts as often as it occurs."""

    keys: Array
    bounds: Array
    """int64: row `r` holds `keys[bounds[r]:bounds[r + 1]]`."""
    values: Sequence[str] = ()

    @classmethod
    def of(cls, bags: Sequence[Collection[str]], rows: Array | None = None) -> "Bag":
        """Token `i` has the values `bags[rows[i]]`, or `bags[i]` without `rows`."""
        return cls.flat(list(chain.from_iterable(bags)), bounds_of([len(bag) for bag in bags]), rows)

    @classmethod
    def flat(cls, values: Sequence[str], bounds: Array, rows: Array | None = None) -> "Bag":
        """The same from all rows' values end to end, which may be `Substrings`."""
        return cls(_rows(rows, len(bounds) - 1), hash_strings(values), bounds, values)

    @property
    def height(self) -> int:
        """How many rows the table has."""
        return len(self.bounds) - 1

    def is_divided(self) -> bool:
        """Whether `bounds` share out `keys`."""
        bounds = self.bounds
        return bool(bounds[0] == 0 and bounds[-1] == len(self.keys) and (bounds[1:] >= bounds[:-1]).all())

    def shown(self, token: int) -> list[str]:
        """The token's values, for people."""
        places = range(self.bounds[self.rows[token]], self.bounds[self.rows[token] + 1])
        return [self.values[place] if self.values else f"#{self.keys[place]:x}" for place in places]


@dataclass(frozen=True, eq=False)
class Numbers(_Table):
    """A fixed number of real values per token."""

    numbers: Array
    """float32, a row of the table by the number of values."""

    @classmethod
    def of(cls, numbers: Array, rows: Array | None = None) -> "Numbers":
        """Token `i` has the number or vector `numbers[rows[i]]`, or `numbers[i]` without `rows`."""
        table = np.ascontiguousarray(numbers, np.float32)
        return cls(_rows(rows, len(table)), table if table.ndim == 2 else table[:, None])

    @property
    def height(self) -> int:
        """How many rows the table has."""
        return len(self.numbers)

    def shown(self, token: int) -> list[str]:
        """The token's numbers, for people."""
        return [f"{number:.3g}" for number in self.numbers[self.rows[token]]]


Column = Categorical | Bag | Numbers

Columns = Mapping[str, Column]
"""Columns by name: `feature`, or `feature.part` where a feature makes several."""


def by_name(feature: str, result: Column | Columns, tokens: int) -> dict[str, Column]:
    """What a feature returned, named and checked: compiled loops will trust its rows."""
    if isinstance(result, Mapping):
        columns = {f"{feature}.{part}": column for part, column in result.items()}
    else:
        columns = {feature: result}
    for column in columns.values():
        if not isinstance(column, Column):
            raise TypeError(f"it must return a Categorical, a Bag or Numbers, not {type(column).__name__}")
        if not isinstance(column, Numbers) and getattr(column.keys, "dtype", None) != np.uint64:
            raise TypeError(f"keys must be hashes; make the column with {type(column).__name__}.of")
        if column.rows.shape != (tokens,):
            raise ValueError(f"it gave a column of {len(column.rows)} rows for {tokens} tokens")
        if tokens and not 0 <= column.rows.min() <= column.rows.max() < column.height:
            raise ValueError("a column's rows must all lie in its table")
        if isinstance(column, Bag) and not column.is_divided():
            raise ValueError("a bag's bounds must rise from 0 to the number of its values")
        if isinstance(column, Numbers) and not column.per_word and not np.isfinite(column.numbers).all():
            raise ValueError("numbers must be finite")
    return columns
