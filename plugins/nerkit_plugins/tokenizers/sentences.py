"""Where sentences start."""

from functools import cache

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.tokenizers.characters import DIGIT, PLAIN, SYMBOL, UPPER

# Each is so seldom a sentence's last word that a stop after it never ends one.
_ABBREVIATIONS = (
    "al approx ca cf cv Dr Drs e.g Eq Eqs Fig fig Figs figs i.e Mr Mrs No Nos Prof pv Ref ref Refs refs "
    "sp spp ssp St str subsp Suppl suppl Tab var viz Vol vol vs"
)
# Text that is wrapped to a page has longer lines than this; a heading or a list has shorter.
_SHORT_LINE = 45

_STOPS = tuple(map(ord, ".?!"))
_CLOSERS = tuple(map(ord, ")]\"'”’"))
_OPENERS = tuple(map(ord, "([\"'“‘"))
_CITATION_MARKS = tuple(map(ord, ",-–"))


@cache
def _abbreviations() -> nerkit.KeySet:
    return nerkit.KeySet.of(nerkit.hash_strings(_ABBREVIATIONS.split()))


def openings(tokens: nerkit.Substrings, classes: Array) -> Array:
    """Whether each token opens a sentence."""
    opens = np.zeros(len(tokens) + 1, bool)
    initials = tokens.codes.take(tokens.starts)
    stops = np.flatnonzero((initials == _STOPS[0]) | (initials == _STOPS[1]) | (initials == _STOPS[2]))
    ends = tokens.ends[stops - 1]
    abbreviated = np.zeros(len(stops), bool)
    for starts in (tokens.starts[stops - 1], np.maximum(ends - 3, 0)):  # The word, or all three of `e.g`.
        whole = (starts == 0) | (classes[starts - 1] < PLAIN)
        abbreviated |= whole & (_abbreviations().find(nerkit.hash_strings(tokens.slices(starts, ends))) >= 0)
    # Only a word that touches the stop counts: across white space it may be another document's.
    abbreviated &= ends == tokens.starts[stops]
    _after_stops(tokens.codes, classes, tokens.starts, tokens.ends, stops[~abbreviated], opens)
    opens[_after_line_ends(tokens, classes)] = True
    return opens[:-1]


def _after_line_ends(tokens: nerkit.Substrings, classes: Array) -> Array:
    """The tokens after a blank line, or after a short line unless they plainly carry it on."""
    breaks = np.flatnonzero(tokens.codes == ord("\n"))
    following = np.searchsorted(tokens.starts, breaks)
    breaks, following = breaks[following < len(tokens)], following[following < len(tokens)]
    short = np.diff(breaks, prepend=-1) < _SHORT_LINE
    blank = np.diff(following, prepend=-1) == 0
    starts = tokens.starts[following]
    second = classes[np.minimum(starts + 1, len(classes) - 1)]
    opened: Array = following[blank | (short & ((classes[starts] != PLAIN) | (second > PLAIN)))]
    return opened


@nerkit.kernel
def _after_stops(
    codes: Array, classes: Array, starts: Array, ends: Array, stops: Array, opens: Array
) -> None:
    count = len(starts)
    done = 0
    for stop in stops:
        if stop < done:
            continue
        # Closing brackets, and a citation as in `DNA.12,13`, belong to the sentence that is ending.
        citable = ends[stop - 1] == starts[stop] and ends[stop - 1] - starts[stop - 1] > 1
        token = stop + 1
        while token < count and starts[token] == ends[token - 1]:
            code = codes[starts[token]]
            cites = citable and (classes[starts[token]] == DIGIT or code in _CITATION_MARKS)
            if not (cites or code in _CLOSERS or code in _STOPS):
                break
            token += 1
        done = token
        if (
            token == count
            or starts[token] == ends[token - 1]
            or codes[starts[token - 1]] == _CITATION_MARKS[0]
        ):
            continue
        if codes[starts[token]] in _OPENERS and token + 1 < count:
            opens[token] = classes[ends[token]] == UPPER
        elif classes[starts[token]] != SYMBOL:
            # A plain lower-case word carries on, as in `E. coli`; `p53`, `mTOR` and `β` do not.
            for position in range(starts[token], ends[token]):
                opens[token] |= classes[position] > PLAIN
