"""An index of some rows, made to give another row's dot products with all of them at once.

An attribute is kept in one of three ways:
- common and always 1: a bit for each row, so that adding it to 512 dot products is about one instruction;
- common, with other values: a float for each row;
- rare: the list of rows that have it.
"""

from typing import NamedTuple

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.learners.svm.rows import Rows

WORDS = 64
"""The 64-bit words in a tile. The loop over one has a fixed length, which lets LLVM vectorise it."""
TILE = 64 * WORDS

RARE_ONES = -1
RARE_VALUES = -2
BITS_SHARE = 512
_FLOATS_SHARE = 8


class Index(NamedTuple):
    """The rows by attribute, with room for `products` to work in. One thread may use it at a time."""

    size: int
    bounds: Array
    """Attribute `a` is in the rows `holders[bounds[a]:bounds[a + 1]]`, with those `values`."""
    holders: Array
    values: Array
    homes: Array
    """For each attribute `RARE_ONES`, `RARE_VALUES`, its row of `bits`, or `len(bits)` + its row of `floats`."""
    bits: Array
    """Row 0 is empty."""
    floats: Array

    @classmethod
    def of(cls, rows: Rows, members: Array) -> "Index":
        """Index these rows, in this order."""
        size = len(members)
        counts = np.zeros(rows.width + 1, np.int64)
        _count(rows, members, counts)
        bounds = np.cumsum(counts)
        holders = np.empty(bounds[-1], np.uint32)
        values = np.empty(bounds[-1], np.float32)
        homes = np.full(rows.width, RARE_ONES, np.int32)
        _transpose(rows, members, bounds[:-1].copy(), holders, values, homes)
        as_bits = np.flatnonzero((homes == RARE_ONES) & (counts[1:] > size // BITS_SHARE + 4))
        as_floats = np.flatnonzero((homes == RARE_VALUES) & (counts[1:] > size // _FLOATS_SHARE))
        common = np.concatenate([as_bits, as_floats])
        homes[common] = 1 + np.arange(len(common))
        bits = aligned((1 + len(as_bits)) * padded(size) // 64, np.uint64).reshape(1 + len(as_bits), -1)
        floats = np.zeros((len(as_floats), size), np.float32)
        index = cls(size, bounds, holders, values, homes, bits, floats)
        _spread(index, common)
        return index


def padded(size: int) -> int:
    """The size of the whole tiles that hold this many rows."""
    return -(-size // TILE) * TILE


def aligned(size: int, dtype: type[np.generic]) -> Array:
    """Zeros that start on a cache line: a vector load that straddles two takes twice as long."""
    length = size * np.dtype(dtype).itemsize
    memory = np.zeros(length + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + length].view(dtype)


@nerkit.kernel
def _count(rows: Rows, members: Array, counts: Array) -> None:
    for row in members:
        for place in range(rows.indptr[row], rows.indptr[row + 1]):
            counts[rows.indices[place] + 1] += 1


@nerkit.kernel
def _transpose(rows: Rows, members: Array, ends: Array, holders: Array, values: Array, homes: Array) -> None:
    last_holder = np.full(rows.width, -1, np.int32)
    for holder, row in enumerate(members):
        for place in range(rows.indptr[row], rows.indptr[row + 1]):
            attribute = rows.indices[place]
            value = rows.values[place] if len(rows.values) else np.float32(1)
            if value != 1 or last_holder[attribute] == holder:  # A bag may hold a value twice.
                homes[attribute] = RARE_VALUES
            last_holder[attribute] = holder
            holders[ends[attribute]] = holder
            values[ends[attribute]] = value
            ends[attribute] += 1


@nerkit.kernel
def _spread(index: Index, common: Array) -> None:
    for attribute in common:
        home = index.homes[attribute]
        for place in range(index.bounds[attribute], index.bounds[attribute + 1]):
            holder = np.int64(index.holders[place])
            if home >= len(index.bits):
                index.floats[home - len(index.bits), holder] += index.values[place]
            else:
                # Ordered so that bit j of every byte, taken out by one shift and mask, is a run of rows.
                tile, bit, byte = holder // TILE, holder % TILE // (TILE // 8), holder % (TILE // 8)
                index.bits[home, tile * WORDS + byte // 8] |= np.uint64(1) << np.uint64(byte % 8 * 8 + bit)
