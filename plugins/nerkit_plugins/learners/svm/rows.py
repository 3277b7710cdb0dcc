"""Sparse rows in the form that the kernels take."""

from typing import NamedTuple

import numpy as np

import nerkit
from nerkit import Array

_MIX = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


class Rows(NamedTuple):
    """Row `r` has the attributes `indices[indptr[r]:indptr[r + 1]]`."""

    indptr: Array
    indices: Array
    values: Array
    """float32; empty when all are 1, so that one compiled kernel serves both cases."""
    width: int

    @classmethod
    def of(cls, matrix: nerkit.Matrix) -> "Rows":
        values = np.empty(0, np.float32) if matrix.values is None else matrix.values
        return cls(matrix.indptr, matrix.indices, values, int(matrix.width))

    @property
    def height(self) -> int:
        return len(self.indptr) - 1

    def squares(self) -> Array:
        """Each row's squared length, as float32."""
        lengths = np.diff(self.indptr)
        if len(self.values):
            lengths = np.bincount(np.repeat(np.arange(self.height), lengths), self.values**2, self.height)
        return lengths.astype(np.float32)

    def state(self) -> nerkit.State:
        return {"indptr": self.indptr, "indices": self.indices, "values": self.values}

    @classmethod
    def restored(cls, saved: nerkit.Saved, width: int) -> "Rows":
        indices = saved.array("indices", np.int32, (None,), range(width))
        values = saved.array("values", np.float32, (None,))
        saved.require(len(values) in (0, len(indices)), "its values do not match its indices")
        return cls(saved.bounds("indptr", len(indices)), indices, values, width)

    def select(self, chosen: Array) -> "Rows":
        """These rows only."""
        starts, ends = self.indptr[chosen], self.indptr[chosen + 1]
        places = nerkit.ranges(starts, ends)
        values = self.values[places] if len(self.values) else self.values
        return Rows(nerkit.bounds_of(ends - starts), self.indices[places], values, self.width)

    def first_copies(self) -> Array:
        """For each row, the first row that equals it."""
        hashes = np.zeros(self.height, np.uint64)
        _hash_rows(self.indptr, self.indices, self.values.view(np.uint32), hashes)
        _, firsts, kinds = np.unique(hashes, return_index=True, return_inverse=True)
        return firsts[kinds]


@nerkit.kernel
def _hash_rows(indptr: Array, indices: Array, value_bits: Array, hashes: Array) -> None:
    for row in range(len(hashes)):
        total = np.uint64(0)
        for place in range(indptr[row], indptr[row + 1]):
            entry = np.uint64(indices[place] + 1)
            if len(value_bits):
                entry |= np.uint64(value_bits[place]) << _HALF
            entry = (entry ^ entry >> _HALF) * _MIX
            entry = (entry ^ entry >> _HALF) * _MIX
            total += (entry ^ entry >> _HALF) * _MIX
        hashes[row] = total
