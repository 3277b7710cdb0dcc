"""The weights of columns' values in training: dropout, sums and AdaGrad steps over a few sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.learners.chain.sentences import Sentences
from nerkit_plugins.learners.chain.weights import STEP, Weights, reach_of

_FAST = {"reassoc", "contract", "nsz", "arcp", "afn", "nnan", "ninf"}
# What a step needs to know of one value in one table row, side by side.
_CELL = np.dtype([("start", "u4"), ("length", "u4"), ("shift", "i4"), ("documents", "f4"), ("amount", "f4")])
# A token whose gradient is smaller has nothing to teach, and most soon are.
_NEGLIGIBLE = 1e-3


class Drawn(NamedTuple):
    """The values of some sentences that survive dropout."""

    places: Array
    """Each token's row in a sum that has `height` rows."""
    height: int
    bounds: Array
    """What divides `cells` among the tokens."""
    cells: Array


class Layout:
    """All the columns' weights as one flat array, and where each training token's values lie in it."""

    def __init__(self, columns: Sequence[nerkit.Values], inputs: nerkit.Inputs, width: int) -> None:
        self.columns, self.width, self._reach = columns, width, reach_of(columns)
        self._starts = nerkit.bounds_of([each.count * len(each.window) * width for each in columns])
        self.size = int(self._starts[-1])
        if self.size >= 1 << 31:
            raise nerkit.RecipeError(
                f"That needs {self.size:,} weights. Raise min_count, or use fewer labels."
            )
        batch = inputs.batch
        owners = batch.document_of(np.arange(len(batch)))
        # Word features share their rows, so they become one table.
        groups: dict[object, list[int]] = {}
        for index, values in enumerate(columns):
            if column := inputs.columns.get(values.name):
                groups.setdefault("words" if column.per_word else index, []).append(index)
        self._rows = np.empty((len(batch), len(groups)), np.int32)
        tables: list[Array] = []
        lengths: list[Array] = []
        for part, members in enumerate(groups.values()):
            column = inputs.columns[columns[members[0]].name]
            spread = _documents_with(column.rows, owners, column.height)
            cells, rows = zip(*(self._cells_of(index, inputs, spread) for index in members), strict=True)
            row_of_cell = np.concatenate(rows)
            tables.append(np.concatenate(cells).take(np.argsort(row_of_cell, kind="stable")))
            self._rows[:, part] = column.rows + sum(map(len, lengths))
            lengths.append(np.bincount(row_of_cell, minlength=column.height))
        self._cells, self._bounds = np.concatenate(tables), nerkit.bounds_of(np.concatenate(lengths))
        self._counts = np.diff(self._bounds).astype(np.int32)[self._rows].sum(axis=1)

    def _cells_of(self, index: int, inputs: nerkit.Inputs, spread: Array) -> tuple[Array, Array]:
        values = self.columns[index]
        bounds, numbers, amounts = values.number(inputs.columns[values.name])
        rows = np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))
        kept = (numbers >= 0) & (spread[rows] > 0) & (amounts != 0 if len(amounts) else True)
        rows, numbers = rows[kept], numbers[kept]
        cells = np.empty(len(rows), _CELL)
        cells["length"] = length = len(values.window) * self.width
        cells["start"] = self._starts[index] + numbers.astype(np.int64) * length
        cells["shift"] = values.window[-1]
        cells["documents"] = np.bincount(numbers, spread[rows])[numbers]
        cells["amount"] = amounts[kept] if len(amounts) else 1
        return cells, rows

    def tables(self, flat: Array) -> list[Array]:
        """Each column's part of the weights."""
        return [
            flat[start:end].reshape(values.count, len(values.window) * self.width)
            for values, start, end in zip(self.columns, self._starts, self._starts[1:], strict=False)
        ]

    def starting_from(self, weights: Weights | None) -> Array:
        """Flat weights: those of an earlier model, whose values the columns include, or zeros."""
        flat = np.zeros(self.size, np.float32)
        tables = {
            values.name: (values, table)
            for values, table in zip(self.columns, self.tables(flat), strict=True)
        }
        for old, known in zip(weights.columns, weights.tables, strict=True) if weights else ():
            values, table = tables[old.name]
            span, width = len(old.window), known.shape[1] // len(old.window)
            rows = old.including(values)[1]
            table.reshape(-1, span, self.width)[rows, :, :width] = STEP * known.reshape(-1, span, width)
        return flat

    def draw(
        self, sentences: Sentences, random: np.random.Generator, dropout: float, novelty: float
    ) -> Drawn:
        """Drop a share of the values, and make some tokens look new by dropping all their rare values."""
        tokens = sentences.tokens
        rarest = novelty * (1 / (1 - random.random(len(tokens))) - 1)
        bounds, cells = np.zeros(len(tokens) + 1, np.int64), np.empty(self._counts[tokens].sum() + 1, _CELL)
        seed = random.integers(1 << 63, dtype=np.uint64)
        _draw(tokens, self._rows, self._bounds, self._cells, rarest, float(dropout), seed, bounds, cells)
        return Drawn(*sentences.spaced(self._reach), bounds, cells)

    def sums(self, flat: Array, drawn: Drawn) -> Array:
        """For each token, the sum of the weights of the drawn values in its windows."""
        total = np.zeros((drawn.height, self.width), np.float32)
        _sum(flat, drawn.places, drawn.bounds, drawn.cells, self.width, total.reshape(-1))
        return total[drawn.places]

    def step(self, flat: Array, squares: Array, drawn: Drawn, gradient: Array, rate: float) -> None:
        """One AdaGrad step for each drawn value. `squares` sums each weight's squared gradients."""
        spaced = np.zeros((drawn.height, self.width), np.float32)
        spaced[drawn.places] = gradient
        _step(flat, squares, drawn.places, drawn.bounds, drawn.cells, spaced, self._reach, np.float32(rate))


def _documents_with(rows: Array, owners: Array, height: int) -> Array:
    """In how many documents each table row is used."""
    last, counts = np.full(height, -1, np.int64), np.zeros(height, np.int64)
    _count_documents(rows, owners, last, counts)
    return counts


@nerkit.kernel
def _count_documents(rows: Array, owners: Array, last: Array, counts: Array) -> None:
    for token in range(len(rows)):
        counts[rows[token]] += last[rows[token]] != owners[token]
        last[rows[token]] = owners[token]


@nerkit.kernel
def _draw(
    tokens: Array,
    rows: Array,
    table_bounds: Array,
    table: Array,
    rarest: Array,
    dropout: float,
    noise: np.uint64,
    bounds: Array,
    cells: Array,
) -> None:
    count, least, boost = np.uint64(0), np.uint64(dropout * 2.0**32), np.float32(1 / (1 - dropout))
    for index in range(len(tokens)):
        for row in rows[tokens[index]]:
            for place in range(table_bounds[row], table_bounds[row + 1]):
                cell = table[np.uint64(place)]
                noise = noise * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                cells[count] = cell
                cells[count]["amount"] *= boost
                count += np.uint64((noise >> np.uint64(32) >= least) & (cell["documents"] > rarest[index]))
        bounds[index + 1] = count


@nerkit.kernel(fastmath=_FAST)
def _sum(flat: Array, places: Array, bounds: Array, cells: Array, width: int, total: Array) -> None:
    for token in range(len(places)):
        for index in range(bounds[token], bounds[token + 1]):
            cell = cells[np.uint64(index)]
            target, source = np.uint64((places[token] - cell["shift"]) * width), np.uint64(cell["start"])
            amount = cell["amount"]
            for offset in range(cell["length"]):
                total[target + np.uint64(offset)] += amount * flat[source + np.uint64(offset)]


@nerkit.kernel(fastmath=_FAST)
def _step(
    flat: Array,
    squares: Array,
    places: Array,
    bounds: Array,
    cells: Array,
    spaced: Array,
    reach: int,
    rate: np.float32,
) -> None:
    width, gradient = spaced.shape[1], spaced.reshape(-1)
    sizes = np.zeros(len(spaced), np.float32)
    for row in range(len(spaced)):
        for offset in range(width):
            sizes[row] += spaced[row, offset] * spaced[row, offset]
    for token in range(len(places)):
        nearby = np.float32(0)
        for row in range(places[token] - reach, places[token] + reach + 1):
            nearby += sizes[row]
        if nearby < _NEGLIGIBLE * _NEGLIGIBLE:
            continue
        for index in range(bounds[token], bounds[token + 1]):
            cell = cells[np.uint64(index)]
            source, target = np.uint64((places[token] - cell["shift"]) * width), np.uint64(cell["start"])
            amount = cell["amount"]
            for offset in range(cell["length"]):
                slope, weight = amount * gradient[source + np.uint64(offset)], target + np.uint64(offset)
                square = squares[weight] + slope * slope
                squares[weight] = square
                flat[weight] -= rate * slope / np.sqrt(square)


@nerkit.kernel(fastmath=_FAST)
def shrink(flat: Array, squares: Array, centre: Array, rate: float, l1: float, l2: float) -> None:
    """The proximal step for the penalty `l1 * |w| + l2 * w**2`, where `w` is the distance from `centre`."""
    for index in range(len(flat)):
        size = np.float32(rate) / np.sqrt(squares[index])
        away = flat[index] - centre[index]
        left = max(abs(away) - size * np.float32(l1), np.float32(0)) / (
            np.float32(1) + size * np.float32(2 * l2)
        )
        flat[index] = centre[index] + (left if away > 0 else -left)
