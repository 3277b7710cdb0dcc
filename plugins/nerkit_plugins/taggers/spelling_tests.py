"""What Brill's rules ask about the spelling of an unknown word, answered for many words at once.

A test is its kind and its letters: `hassuf ing` holds for a word that ends so, `deletesuf ing` if the word
without that ending is in the lexicon, and `addsuf ing` if the word with it is. `char -` looks for a hyphen.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

import nerkit

KINDS = ("hassuf", "haspref", "deletesuf", "deletepref", "addsuf", "addpref", "char")


def answers(tests: Sequence[str], words: Sequence[str], lexicon: nerkit.KeySet) -> nerkit.Array:
    """A row of bits for each word: whether it passes each test, the first in the lowest bit."""
    whole = nerkit.Substrings.joining(words)
    starts, ends = whole.starts, whole.ends

    def known(strings: nerkit.Substrings) -> nerkit.Array:
        return lexicon.find(nerkit.hash_strings(strings)) >= 0

    @cache
    def letters(position: int) -> nerkit.Array:
        """Each word's code point at a position, which counts from the end if negative; -1 if too short."""
        at = position + (ends if position < 0 else starts)
        return np.where((starts <= at) & (at < ends), whole.codes.take(at, mode="clip").astype(np.int32), -1)

    def passing(kind: str, affix: str) -> nerkit.Array:
        size, at_end = len(affix), kind.endswith("suf")
        if kind == "char":
            hits = np.flatnonzero(np.isin(whole.codes, nerkit.code_points(affix)))
            return np.searchsorted(ends, hits, side="right")
        if kind.startswith("add"):
            shifts = size * np.arange(len(words)) + size * at_end
            text = affix.join(["", *words, ""])
            return np.flatnonzero(known(nerkit.Substrings(text, starts + shifts, ends + shifts + size)))
        first = -size if at_end else 0
        found = np.flatnonzero(letters(first) == ord(affix[0]))
        for position, letter in enumerate(affix[1:], first + 1):
            found = found[letters(position)[found] == ord(letter)]
        if kind.startswith("has") or not len(found):
            return found
        return found[known(whole.slices(starts[found] + size * (not at_end), ends[found] - size * at_end))]

    bits = np.zeros((len(words), len(tests) // 8 + 1), np.uint8)
    for number, test in enumerate(tests if whole.text else ()):
        bits[passing(*test.split(" ", 1)), number >> 3] |= 1 << (number & 7)
    return bits


def is_test(test: str) -> bool:
    """Whether `answers` understands this."""
    kind, _, affix = test.partition(" ")
    return kind in KINDS and bool(affix)
