"""Yes-or-no attributes of a word, from Lee et al. (2004)."""

import re
from unicodedata import category

import nerkit
from nerkit_plugins.dictionaries.stop_words import STOP_WORDS

_NUMBER = re.compile(r"[-+−]?\.?\d+(?:[.,]\d+)*")


@nerkit.word_feature
def stop_word(word: str) -> bool:
    """Whether the word is one of PubMed's stop words, in any case."""
    return word.lower() in STOP_WORDS


@nerkit.word_feature
def number(word: str) -> bool:
    """Whether the word is a number in digits, such as 15, -0.5 or 1,000."""
    return _NUMBER.fullmatch(word) is not None


@nerkit.word_feature
def punctuation(word: str) -> bool:
    """Whether the word is made of punctuation and symbols alone."""
    return all(category(character)[0] in "PS" for character in word)
