"""A word without its inflection."""

from collections.abc import Sequence

from Stemmer import Stemmer

import nerkit
from nerkit.wordspace import lowered


def stems_of(words: Sequence[str]) -> list[str]:
    """The words in lower case, and stemmed by Porter's algorithm where they are made of English letters."""
    # Unlike Snowball's `english`, `porter` is frozen: a saved model sees the same stems in any release.
    # A stemmer has state, so threads cannot share one.
    stem = Stemmer("porter", 0).stemWord
    return [
        stem(word) if len(word) > 2 and word.isascii() and word.isalpha() else word for word in lowered(words)
    ]


def stem_of(word: str) -> str:
    """`stems_of` for one word."""
    return stems_of([word])[0]


class Stem(nerkit.WordFeature):
    """The word's Porter stem, in lower case: `Kinases` and `kinase` are both kinas."""

    def compute(self, words: Sequence[str]) -> nerkit.Categorical:
        return nerkit.Categorical.of(stems_of(words))
