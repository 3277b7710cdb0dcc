"""The short runs of characters that a word is made of."""

from collections.abc import Sequence

import numpy as np

import nerkit
from nerkit.wordspace import end_to_end, from_codes, lowered

_OPENING, _CLOSING = ord("⟨"), ord("⟩")
_LARGEST_SIZE = 8
# A DNA sequence or a URL would drown every other feature, so a word gives only this many from each end.
_FROM_EACH_END = 12


class Ngrams(nerkit.WordFeature):
    """A bag of character n-grams, with the word's edges marked: `p53` has ⟨p5, p53 and 53⟩ of size 3."""

    def __init__(self, sizes: Sequence[int] = (2, 3, 4), lowercase: bool = False) -> None:
        if not sizes or not all(1 <= size <= _LARGEST_SIZE for size in sizes):
            raise ValueError(f"sizes must be a list of numbers from 1 to {_LARGEST_SIZE}")
        self.sizes = np.array(sorted(set(sizes)), np.int64)
        self.lowercase = lowercase

    def compute(self, words: Sequence[str]) -> nerkit.Bag:
        marked = _with_edges(lowered(words) if self.lowercase else words)
        lengths = marked.ends - marked.starts
        counts = np.zeros(len(marked), np.int64)
        for size in self.sizes:
            counts += np.clip(lengths - size + 1, 0, 2 * _FROM_EACH_END)
        bounds = nerkit.bounds_of(counts)
        starts, ends = np.empty((2, bounds[-1]), np.int64)
        _cut(marked.starts, marked.ends, self.sizes, starts, ends)
        return nerkit.Bag.flat(marked.slices(starts, ends), bounds)


def _with_edges(words: Sequence[str]) -> nerkit.Substrings:
    codes, bounds = end_to_end(words)
    bounds = bounds + 2 * np.arange(len(bounds))
    marked = np.zeros(bounds[-1], np.uint32)
    marked[bounds[:-1]], marked[bounds[1:] - 1] = _OPENING, _CLOSING
    marked[marked == 0] = codes
    return from_codes(marked, bounds)


@nerkit.kernel
def _cut(
    firsts: nerkit.Array, lasts: nerkit.Array, sizes: nerkit.Array, starts: nerkit.Array, ends: nerkit.Array
) -> None:
    place = 0
    for word in range(len(firsts)):
        for size in sizes:
            count = lasts[word] - firsts[word] - size + 1
            skipped = max(0, count - 2 * _FROM_EACH_END)
            for index in range(count - skipped):
                starts[place] = firsts[word] + index + (skipped if index >= _FROM_EACH_END else 0)
                ends[place] = starts[place] + size
                place += 1
