"""The word, and its first and last letters."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

import nerkit


@nerkit.word_feature
def word(word: str, *, lower: bool = False) -> str:
    """The word itself, as written or in lower case."""
    return word.lower() if lower else word


class _Affixes(nerkit.WordFeature):
    def __init__(self, lengths: Sequence[int] = (1, 2, 3)) -> None:
        if not lengths or not all(1 <= length <= 100 for length in lengths):
            raise ValueError("lengths must list one or more numbers from 1 to 100")
        self.lengths = tuple(lengths)

    def compute(self, words: Sequence[str]) -> nerkit.Columns:
        slices = words if isinstance(words, nerkit.Substrings) else nerkit.Substrings.joining(words)
        return {str(length): nerkit.Categorical.of(self.cut(slices, length)) for length in self.lengths}

    @abstractmethod
    def cut(self, words: nerkit.Substrings, length: int) -> nerkit.Substrings:
        """Each word's affix of this length. A shorter word is its own affix."""


class Prefix(_Affixes):
    """The first letters of the word: a column for each length."""

    def cut(self, words: nerkit.Substrings, length: int) -> nerkit.Substrings:
        return words.slices(words.starts, np.minimum(words.starts + length, words.ends))


class Suffix(_Affixes):
    """The last letters of the word: a column for each length."""

    def cut(self, words: nerkit.Substrings, length: int) -> nerkit.Substrings:
        return words.slices(np.maximum(words.ends - length, words.starts), words.ends)
