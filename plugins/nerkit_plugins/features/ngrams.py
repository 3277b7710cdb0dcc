"""The short runs of characters that a word is made of."""

from collections.abc import Sequence

import nerkit
from nerkit.wordspace import character_ngrams, lowered

_LARGEST_SIZE = 8


class Ngrams(nerkit.WordFeature):
    """A bag of character n-grams, with the word's edges marked: `p53` has ⟨p5, p53 and 53⟩ of size 3.

    A long word gives only its first 12 and last 12 of each size.
    """

    def __init__(self, sizes: Sequence[int] = (2, 3, 4), lowercase: bool = False) -> None:
        if not sizes or not all(1 <= size <= _LARGEST_SIZE for size in sizes):
            raise ValueError(f"sizes must be a list of numbers from 1 to {_LARGEST_SIZE}")
        self.sizes = sorted(set(sizes))
        self.lowercase = lowercase

    def compute(self, words: Sequence[str]) -> nerkit.Bag:
        return nerkit.Bag.flat(*character_ngrams(lowered(words) if self.lowercase else words, self.sizes))
