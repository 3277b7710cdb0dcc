"""Columns from small whole numbers, with no string to hash."""

from collections.abc import Sequence

import numpy as np

import nerkit

# Odd, so distinct codes get distinct keys, and 2**64 over the golden ratio, so they spread evenly.
_SPREAD = np.uint64(0x9E3779B97F4A7C15)


def keys_of(codes: nerkit.Array) -> nerkit.Array:
    """A key for each code. Code 0 is no value."""
    return codes.astype(np.uint64) * _SPREAD


class Codes:
    """Makes columns in which code `i` means `names[i]`. An empty name is no value."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._keys = keys_of(np.arange(1, len(names) + 1) * np.fromiter(map(bool, names), bool))

    def column(self, codes: nerkit.Array) -> nerkit.Categorical:
        """The column in which each token has its code."""
        return nerkit.Categorical(np.ascontiguousarray(codes, np.int32), self._keys, self._names)
