"""Brill's transformation rules: what they can look at, and their form as numbers."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

import nerkit

TAG, WORD, SPELLING = range(3)
"""The layers of a sentence that a condition may look at."""

REACH = 3
"""How many tokens away it may look."""

EDGE = "STAART"
"""Brill's name for the word and the tag beyond either end of a sentence."""

ANY = ""
"""The old tag of a rule that applies whatever the tag is."""

Offset = Annotated[int, msgspec.Meta(ge=-REACH, le=REACH)]


class Place(NamedTuple):
    """A layer of the tokens from offset `first` to `last`."""

    layer: Annotated[int, msgspec.Meta(ge=TAG, le=SPELLING)]
    first: Offset
    last: Offset


class Condition(NamedTuple):
    """Holds if any token of the place has the value: a tag, a word, or a spelling test like `hassuf ing`."""

    place: Place
    value: str


class Rule(NamedTuple):
    """Changes the tag `old` to `new` where its conditions hold."""

    old: str
    new: str
    conditions: Annotated[tuple[Condition, ...], msgspec.Meta(min_length=1, max_length=2)]


Template = tuple[Place, ...]


def _at(layer: int, offset: int) -> Place:
    return Place(layer, offset, offset)


OWN_SPELLING, WORD_BEFORE, WORD_AFTER = _at(SPELLING, 0), _at(WORD, -1), _at(WORD, 1)

LEXICAL_TEMPLATES: Sequence[Template] = ((OWN_SPELLING,), (WORD_BEFORE,), (WORD_AFTER,))

# Simple ones first: of two rules that gain the same, the learner takes the earlier.
CONTEXTUAL_TEMPLATES: dict[str, Template] = {
    **{
        f"{side}{reach}{kind}": (Place(layer, *sorted((sign * near, sign * far))),)
        for kind, layer in (("TAG", TAG), ("WD", WORD))
        for reach, near, far in (("", 1, 1), ("1OR2", 1, 2), ("1OR2OR3", 1, 3), ("2", 2, 2))
        for side, sign in (("PREV", -1), ("NEXT", 1))
    },
    "CURWD": (_at(WORD, 0),),
    "SURROUNDTAG": (_at(TAG, -1), _at(TAG, 1)),
    "PREVBIGRAM": (_at(TAG, -2), _at(TAG, -1)),
    "NEXTBIGRAM": (_at(TAG, 1), _at(TAG, 2)),
    "WDPREVTAG": (_at(TAG, -1), _at(WORD, 0)),
    "WDNEXTTAG": (_at(WORD, 0), _at(TAG, 1)),
    "LBIGRAM": (_at(WORD, -1), _at(WORD, 0)),
    "RBIGRAM": (_at(WORD, 0), _at(WORD, 1)),
    "WDAND2TAGBFR": (_at(TAG, -2), _at(WORD, 0)),
    "WDAND2TAGAFT": (_at(WORD, 0), _at(TAG, 2)),
    "WDAND2BFR": (_at(WORD, -2), _at(WORD, 0)),
    "WDAND2AFT": (_at(WORD, 0), _at(WORD, 2)),
}


class Symbols(dict[str, int]):
    """Numbers names in the order in which they are first asked for."""

    def __missing__(self, name: str) -> int:
        self[name] = len(self)
        return self[name]


def new_symbols() -> tuple[Symbols, Symbols, Symbols]:
    """A numbering for each layer. What lies beyond a sentence's edge is 0."""
    return Symbols({EDGE: 0}), Symbols({EDGE: 0}), Symbols()


def encode(rules: Sequence[Rule], symbols: Sequence[Symbols]) -> nerkit.Array:
    """An int32 row a rule: old tag (-1 for any), new tag, then layer, first, last and value, twice over."""
    numbers: list[int] = []
    for old, new, conditions in rules:
        numbers += -1 if old == ANY else symbols[TAG][old], symbols[TAG][new]
        for place, value in (conditions[0], conditions[-1]):
            numbers += *place, symbols[place.layer][value]
    return np.array(numbers, np.int32).reshape(len(rules), 10)


def decode(row: Sequence[int], names: Sequence[Sequence[str]]) -> Rule:
    """The rule that `encode` would turn into this row."""
    old, new, *rest = row
    parts = dict.fromkeys((tuple(rest[:4]), tuple(rest[4:])))
    conditions = (Condition(Place(layer, *span), names[layer][value]) for layer, *span, value in parts)
    return Rule(ANY if old < 0 else names[TAG][old], names[TAG][new], tuple(conditions))
