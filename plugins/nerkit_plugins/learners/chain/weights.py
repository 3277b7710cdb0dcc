"""Weights for the values of columns, and their sum for each token.

A value's weights are one row: a vector for each token that sees it, from left to right. So a token adds its
values to all its neighbours at once, and a word's values are summed once for all its tokens.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.learners.chain.sentences import Sentences

STEP = np.float32(1 / 256)
"""Weights are kept as int16 multiples of this, which packs well and changes no score that matters."""

_EDGE = "(edge)"


@cache
def _edge_keys() -> Array:
    return nerkit.hash_strings([f"{before} before, {after} after" for before in "012" for after in "012"])


def with_edges(inputs: nerkit.Inputs) -> nerkit.Inputs:
    """The inputs with a column for how near a token is to its sentence's ends. It serves as the bias too."""
    bounds = inputs.batch.sentence_bounds
    rows = np.full(len(inputs.batch), 8, np.int32)
    for distance in (0, 1):
        long_enough = np.diff(bounds) > distance
        rows[bounds[:-1][long_enough] + distance] -= 3 * (2 - distance)
        rows[bounds[1:][long_enough] - 1 - distance] -= 2 - distance
    columns = {**inputs.columns, _EDGE: nerkit.Categorical(rows, _edge_keys())}
    return replace(inputs, columns=columns, windows={**inputs.windows, _EDGE: (0,)})


def reach_of(columns: Sequence[nerkit.Values]) -> int:
    """The farthest offset in any window."""
    return max((abs(offset) for each in columns for offset in each.window), default=0)


class Weights:
    """For each column, a table with a row for each value and `width` weights for each offset."""

    def __init__(self, columns: Sequence[nerkit.Values], tables: Sequence[Array], width: int) -> None:
        self.columns, self.tables, self.width = columns, tables, width

    @classmethod
    def rounded(cls, columns: Sequence[nerkit.Values], tables: Sequence[Array], width: int) -> "Weights":
        """From real numbers, without the values whose weights all round to zero."""
        kept_columns, kept_tables = [], []
        for values, table in zip(columns, tables, strict=True):
            whole = np.rint(table / STEP).clip(-32767, 32767).astype(np.int16)
            if isinstance(values.known, nerkit.KeySet):
                used = np.count_nonzero(whole, axis=1) > 0
                values, whole = values.only(used), whole[used]
            kept_columns.append(values)
            kept_tables.append(whole)
        return cls(kept_columns, kept_tables, width)

    def sums(self, inputs: nerkit.Inputs, sentences: Sentences) -> Array:
        """For each token, the sum of the weights of all the values in its windows."""
        reach, width = reach_of(self.columns), self.width
        places, length = sentences.spaced(reach)
        total = np.zeros((length, width), np.float32)
        present = list(self._present(inputs))
        if of_words := [each for each in present if each[2].per_word]:
            table, last = self._word_sums(of_words, inputs.batch.vocabulary)
            _add_rows(
                total.reshape(-1), (places - last) * width, inputs.batch.word_ids[sentences.tokens], table
            )
        for values, table, column in present:
            if not column.per_word:
                starts = (places - values.window[-1]) * width
                _add_values(
                    total.reshape(-1), starts, column.rows[sentences.tokens], *values.number(column), table
                )
        return total.take(places, axis=0) if reach else total

    def parts(self, inputs: nerkit.Inputs, token: int) -> Iterator[tuple[str, int, Array]]:
        """What each column at each offset adds to one token's sum."""
        batch = inputs.batch
        for values, table, column in self._present(inputs):
            numbered = values.number(column)
            for offset in values.window:
                if -batch.before[token] <= offset <= batch.after[token]:
                    row = np.zeros(table.shape[1], np.float32)
                    _add_values(row, np.zeros(1, np.int64), column.rows[[token + offset]], *numbered, table)
                    yield values.name, offset, row.reshape(-1, self.width)[values.window[-1] - offset]

    def _present(self, inputs: nerkit.Inputs) -> Iterator[tuple[nerkit.Values, Array, nerkit.Column]]:
        for values, table in zip(self.columns, self.tables, strict=True):
            if values.name in inputs.columns and len(table):
                yield values, table, inputs.columns[values.name]

    def _word_sums(
        self, columns: list[tuple[nerkit.Values, Array, nerkit.Column]], vocabulary: nerkit.Vocabulary
    ) -> tuple[Array, int]:
        """A row for each word that sums all its word features, and the last offset that the row covers."""
        first = min(values.window[0] for values, _, _ in columns)
        last = max(values.window[-1] for values, _, _ in columns)
        length = (last - first + 1) * self.width
        sums = vocabulary.cache(
            (self, first, last), lambda: nerkit.Growing(np.empty((0, length), np.float32))
        )
        if new := len(vocabulary) - (done := len(sums.array)):
            rows, words = np.zeros((new, length), np.float32), np.arange(new, dtype=np.int32)
            for values, table, column in columns:
                starts = np.arange(new) * length + (last - values.window[-1]) * self.width
                _add_values(rows.reshape(-1), starts, words, *values.number(column, done), table)
            sums.extend(rows)
        return sums.array, last

    def state(self) -> nerkit.State:
        pairs = zip(self.columns, self.tables, strict=True)
        # The sign goes to the lowest bit, so that the high byte of a small weight is zero and packs to nothing.
        return {
            "columns": [{**each.state(), "weights": (table << 1) ^ (table >> 15)} for each, table in pairs]
        }

    @classmethod
    def restored(cls, saved: nerkit.Saved, width: int) -> "Weights":
        """The reverse of `state`."""
        columns, tables = [], []
        for part in saved.parts("columns"):
            columns.append(values := nerkit.Values.restored(part))
            folded = part.array("weights", np.int16, (values.count, len(values.window) * width))
            tables.append((folded.view(np.uint16) >> 1).view(np.int16) ^ -(folded & 1))
        return cls(columns, tables, width)


@nerkit.kernel
def _add_rows(total: Array, starts: Array, rows: Array, table: Array) -> None:
    for index in range(len(starts)):
        start, row = np.uint64(starts[index]), np.uint64(rows[index])
        for cell in range(table.shape[1]):
            total[start + np.uint64(cell)] += table[row, cell]


@nerkit.kernel
def _add_values(
    total: Array, starts: Array, rows: Array, bounds: Array, numbers: Array, amounts: Array, table: Array
) -> None:
    for index in range(len(starts)):
        start, row = np.uint64(starts[index]), np.uint64(rows[index])
        for place in range(bounds[row], bounds[row + np.uint64(1)]):
            number = numbers[np.uint64(place)]
            if number >= 0:
                amount = STEP * amounts[np.uint64(place)] if len(amounts) else STEP
                for cell in range(table.shape[1]):
                    total[start + np.uint64(cell)] += amount * np.float32(table[np.uint64(number), cell])
