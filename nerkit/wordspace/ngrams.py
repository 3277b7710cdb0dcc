"""The short runs of characters that words are made of."""

from collections.abc import Sequence

import numpy as np

from nerkit.batch import bounds_of
from nerkit.kernels import Array, kernel
from nerkit.keys import Substrings
from nerkit.wordspace.forms import end_to_end, from_codes

_OPENING, _CLOSING = ord("⟨"), ord("⟩")
# A DNA sequence or a URL would drown everything else, so a word gives only this many from each end.
_FROM_EACH_END = 12


def character_ngrams(words: Sequence[str], sizes: Sequence[int]) -> tuple[Substrings, Array]:
    """All the words' n-grams, with their edges marked, and the bounds of each word's. Size 0 is the whole."""
    marked = _with_edges(words)
    lengths = marked.ends - marked.starts
    counts = np.zeros(len(marked), np.int64)
    for size in sizes:
        counts += np.clip(lengths - size + 1, 0, 2 * _FROM_EACH_END) if size else 1
    bounds = bounds_of(counts)
    starts, ends = np.empty((2, bounds[-1]), np.int64)
    _cut(marked.starts, marked.ends, np.array(sizes, np.int64), starts, ends)
    return marked.slices(starts, ends), bounds


def _with_edges(words: Sequence[str]) -> Substrings:
    codes, bounds = end_to_end(words)
    bounds = bounds + 2 * np.arange(len(bounds))
    marked = np.zeros(bounds[-1], np.uint32)
    marked[bounds[:-1]], marked[bounds[1:] - 1] = _OPENING, _CLOSING
    marked[marked == 0] = codes
    return from_codes(marked, bounds)


@kernel
def _cut(firsts: Array, lasts: Array, sizes: Array, starts: Array, ends: Array) -> None:
    place = 0
    for word in range(len(firsts)):
        length = lasts[word] - firsts[word]
        for wanted in sizes:
            size = wanted or length
            count = length - size + 1
            skipped = max(0, count - 2 * _FROM_EACH_END)
            for index in range(count - skipped):
                starts[place] = firsts[word] + index + (skipped if index >= _FROM_EACH_END else 0)
                ends[place] = starts[place] + size
                place += 1
