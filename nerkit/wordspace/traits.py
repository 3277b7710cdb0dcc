"""What kind of token each word is, as bits that compiled loops can test."""

from collections.abc import Callable, Sequence

import numpy as np

from nerkit.kernels import Array
from nerkit.keys import Substrings, hash_strings
from nerkit.vocabulary import Vocabulary
from nerkit.wordspace.forms import end_to_end, lowered, respelled

SMALL, CAPITAL, DIGIT, INNER_CAPITAL, OPENING, CLOSING, PAUSE, HYPHEN = (1 << bit for bit in range(8))
LETTER = SMALL | CAPITAL
CASES = ("lower", "capitalised", "with inner capitals")

_MARKS = {
    mark: trait
    for trait, marks in {OPENING: "([{", CLOSING: ")]}", PAUSE: ",;:", HYPHEN: "-‐‑–"}.items()
    for mark in marks
}


def _trait(character: str) -> str:
    if character.isalpha():
        return chr(CAPITAL if character.isupper() else SMALL)
    return chr(DIGIT if character.isdigit() else _MARKS.get(character, 0))


def traits_of(words: Sequence[str]) -> Array:
    """For each word, a uint8 with the bits of its characters. A longer word is never punctuation."""
    codes, bounds = end_to_end(respelled(words, _trait))
    bits = np.append(codes, 0).astype(np.uint8)
    inner = (bits == CAPITAL) * np.uint8(INNER_CAPITAL)
    inner[bounds[:-1]] = 0
    traits: Array = np.bitwise_or.reduceat(bits | inner, bounds)[:-1]
    lengths = np.diff(bounds)
    traits[lengths > 1] &= LETTER | DIGIT | INNER_CAPITAL
    traits[lengths == 0] = 0
    return traits


def case_of(traits: Array) -> Array:
    """Each word's index into `CASES`."""
    cases: Array = (traits & CAPITAL != 0).astype(np.uint8) + (traits & INNER_CAPITAL != 0)
    return cases


def per_word(vocabulary: Vocabulary, compute: Callable[[Substrings], Array]) -> Array:
    """`vocabulary.per_word` for a function that works in bulk: it gets the words already laid end to end."""
    return vocabulary.per_word(compute, lambda words: compute(vocabulary.since(len(vocabulary) - len(words))))


def word_traits(vocabulary: Vocabulary) -> Array:
    """`traits_of` each word id."""
    return per_word(vocabulary, traits_of)


def _lower_keys(words: Sequence[str]) -> Array:
    return hash_strings(lowered(words))


def lower_keys(vocabulary: Vocabulary) -> Array:
    """For each word id, the key of the word in lower case."""
    return per_word(vocabulary, _lower_keys)
