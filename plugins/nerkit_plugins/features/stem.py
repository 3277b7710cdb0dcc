"""A word without its inflection."""

from Stemmer import Stemmer

import nerkit


def stem_of(word: str) -> str:
    """The word in lower case, and stemmed by Porter's algorithm if it is made of English letters."""
    word = word.lower()
    if len(word) <= 2 or not (word.isascii() and word.isalpha()):
        return word
    # Unlike Snowball's `english`, `porter` is frozen: a saved model sees the same stems in any release.
    # A stemmer has state, so threads cannot share one.
    return str(Stemmer("porter", 0).stemWord(word))


@nerkit.word_feature
def stem(word: str) -> str:
    """The word's Porter stem, in lower case: `Kinases` and `kinase` are both kinas."""
    return stem_of(word)
