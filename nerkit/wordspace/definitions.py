"""Finds where a text defines abbreviations, after Schwartz and Hearst (2003), on tokens."""

from typing import NamedTuple

import numpy as np

from nerkit.batch import Batch
from nerkit.kernels import Array, kernel
from nerkit.keys import Substrings
from nerkit.wordspace.forms import end_to_end, respelled
from nerkit.wordspace.traits import (
    CAPITAL,
    CLOSING,
    DIGIT,
    LETTER,
    OPENING,
    PAUSE,
    SMALL,
    per_word,
    word_traits,
)

_STOP = OPENING | CLOSING | PAUSE
_SHORT_LETTERS = 10
_SHORT_TOKENS = 7
_LONG_TOKENS = 30

# A word's row holds its first letters and digits, a byte each, then their count, then its part in a phrase.
_KEPT, _COUNT, _PART = 30, 30, 31
_QUALIFIER, _PREPOSITION = 1, 2
# None is over seven letters long, so a row's first eight bytes tell them.
_PARTS = {
    **dict.fromkeys(("alpha", "beta", "gamma", "delta", "epsilon", "kappa", "type", "iii"), _QUALIFIER),
    **dict.fromkeys(("of", "for", "with", "in"), _PREPOSITION),
}
_GREEK = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", "abgdezetiklmnxoprstupcpo", strict=True))


class Definitions(NamedTuple):
    """Pairs such as "tumor necrosis factor (TNF)" in text order, as int64 token ranges in a batch."""

    short_starts: Array
    short_ends: Array
    long_starts: Array
    long_ends: Array
    heads: Array
    """The token that says what kind of thing the long form is: `factor` in "tumor necrosis factor alpha"."""


def find_definitions(batch: Batch) -> Definitions:
    """Every "long form (short form)" and "short form (long form)" whose letters agree."""
    traits = word_traits(batch.vocabulary).take(batch.word_ids)
    openings = np.flatnonzero(traits == OPENING)
    found = np.empty((len(Definitions._fields), len(openings)), np.int64)
    if not len(openings):
        return Definitions(*found)
    sentences = np.searchsorted(batch.sentence_bounds, openings, side="right")
    edges = batch.sentence_bounds[sentences - 1], batch.sentence_bounds[sentences]
    letters = per_word(batch.vocabulary, _letters_of)
    count = _find(openings, *edges, traits, batch.word_ids, letters, batch.starts, batch.ends, found)
    return Definitions(*found[:, :count])


def _comparable(character: str) -> str:
    if not character.isalnum():
        return "\0"
    lower = character.lower()[0]
    return lower if lower.isascii() else _GREEK.get(lower, chr(128 + ord(lower) % 128))


def _letters_of(words: Substrings) -> Array:
    rows = np.zeros((len(words), _PART + 1), np.uint8)
    _fill(*end_to_end(respelled(words, _comparable)), rows)
    firsts = rows.view("<u8")[:, 0]
    for word, part in _PARTS.items():
        rows[firsts == int.from_bytes(word.encode(), "little"), _PART] = part
    return rows


@kernel
def _fill(codes: Array, bounds: Array, rows: Array) -> None:
    for word in range(len(rows)):
        count = 0
        for place in range(bounds[word], bounds[word + 1]):
            if codes[place] and count < _KEPT:
                rows[word, count] = codes[place]
                count += 1
        rows[word, _COUNT] = count


@kernel
def _spell(start: int, end: int, words: Array, letters: Array, short: Array) -> int:
    """Put the tokens' letters into `short`. Their count, or 0 if no short form is so long or short."""
    size = 0
    for token in range(start, end):
        for place in range(letters[words[token], _COUNT]):
            if size == len(short):
                return 0
            short[size] = letters[words[token], place]
            size += 1
    return size if size > 1 and letters[words[start], _COUNT] else 0


@kernel
def _long_start(
    short: Array, size: int, first: int, end: int, traits: Array, words: Array, letters: Array
) -> int:
    """Where the long form that ends at `end` starts, or -1.

    Initials are tried first, or "transcription termination factor (TTF)" would lose its first word.
    """
    for initials in (True, False):
        wanted, words_left, length, depth = size - 1, min(size + 5, 2 * size), 0, 0
        if initials:
            words_left = size + 1
        for token in range(end - 1, max(first, end - _LONG_TOKENS) - 1, -1):
            word = words[token]
            count = int(letters[word, _COUNT])
            depth += int(traits[token] == CLOSING) - int(traits[token] == OPENING)
            words_left -= int(count > 0)
            if depth < 0 or words_left < 0:
                break
            length += count
            for place in range(min(count, 1) - 1 if initials else count - 1, -1, -1):
                if letters[word, place] == short[wanted] and (wanted > 0 or place == 0):
                    wanted -= 1
            if wanted < 0:
                if depth == 0 and length > size + 1:
                    return token
                break
    return -1


@kernel
def _head(start: int, end: int, traits: Array, words: Array, letters: Array) -> int:
    """The last plain word before any preposition."""
    head = -1
    for token in range(start, end):
        part = letters[words[token], _PART]
        if part == _PREPOSITION and head >= 0:
            break
        if not part and letters[words[token], _COUNT] > 2 and traits[token] & (SMALL | DIGIT) == SMALL:
            head = token
    return head if head >= 0 else end - 1


@kernel
def _find(
    openings: Array,
    firsts: Array,
    lasts: Array,
    traits: Array,
    words: Array,
    letters: Array,
    starts: Array,
    ends: Array,
    found: Array,
) -> int:
    short = np.zeros(_SHORT_LETTERS, np.uint8)
    count = 0
    for index in range(len(openings)):
        opening, first = openings[index], firsts[index]
        limit = min(lasts[index], opening + _LONG_TOKENS)
        stop, spaces, inside = opening + 1, 0, 0
        while stop < limit and not traits[stop] & _STOP:
            inside |= int(traits[stop])
            spaces += int(stop > opening + 1 and starts[stop] > ends[stop - 1])
            stop += 1
        if stop == limit or traits[stop] == OPENING or opening == first or not inside & LETTER:
            continue

        short_start, short_end, long_start, long_end = opening + 1, stop, -1, opening
        if spaces <= int(inside & CAPITAL != 0) and stop - short_start <= _SHORT_TOKENS:
            size = _spell(short_start, short_end, words, letters, short)
            if size and (inside & (CAPITAL | DIGIT) or size <= 4):
                long_start = _long_start(short, size, first, long_end, traits, words, letters)
        if long_start < 0 and inside & SMALL:
            short_start, short_end, long_end = opening - 1, opening, stop
            outside = int(traits[short_start])
            while short_start > max(first, opening - _SHORT_TOKENS):
                if starts[short_start] > ends[short_start - 1] or traits[short_start - 1] & _STOP:
                    break
                short_start -= 1
                outside |= int(traits[short_start])
            size = _spell(short_start, short_end, words, letters, short)
            if size and outside & CAPITAL and not outside & _STOP:
                long_start = _long_start(short, size, opening + 1, long_end, traits, words, letters)
                long_start = long_start if long_start == opening + 1 else -1
        if long_start >= 0:
            found[0, count], found[1, count] = short_start, short_end
            found[2, count], found[3, count] = long_start, long_end
            found[4, count] = _head(long_start, long_end, traits, words, letters)
            count += 1
    return count
