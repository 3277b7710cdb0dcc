"""Some of a batch's sentences."""

import itertools
from typing import NamedTuple

import numpy as np

import nerkit
from nerkit import Array


class Sentences(NamedTuple):
    """Whole sentences, in any order."""

    numbers: Array
    """Which of the batch's sentences they are."""
    tokens: Array
    """Their tokens' indices in the batch."""
    bounds: Array
    """What divides `tokens` among them."""

    @classmethod
    def of(cls, batch: nerkit.Batch, numbers: Array | None = None) -> "Sentences":
        """The sentences with these numbers, or all."""
        bounds = batch.sentence_bounds
        if numbers is None:
            return cls(np.arange(len(bounds) - 1), np.arange(len(batch)), bounds)
        starts, ends = bounds[numbers], bounds[numbers + 1]
        return cls(numbers, nerkit.ranges(starts, ends), nerkit.bounds_of(ends - starts))

    def split(self, size: int) -> list["Sentences"]:
        """The same in groups of about this many tokens."""
        cuts = np.flatnonzero(np.diff(self.bounds[:-1] // size, prepend=-1, append=-1)).tolist()
        bounds = self.bounds
        return [
            Sentences(self.numbers[i:j], self.tokens[bounds[i] : bounds[j]], bounds[i : j + 1] - bounds[i])
            for i, j in itertools.pairwise(cuts)
        ]

    def spaced(self, gap: int) -> tuple[Array, int]:
        """Each token's place when this many empty places surround each sentence, and how many there are."""
        count = len(self.numbers)
        places = np.arange(len(self.tokens)) + np.repeat(gap * np.arange(1, count + 1), np.diff(self.bounds))
        return places, len(self.tokens) + gap * (count + 1)
