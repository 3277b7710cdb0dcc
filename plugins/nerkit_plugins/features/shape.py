"""What a word looks like, whatever its letters are."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

import nerkit
from nerkit.wordspace import folded, respelled, squeezed

Part = Literal["full", "brief", "length", "folded"]

_LONGEST_RUN = 4
_LONGEST_SHAPE = 12
_LENGTHS = ("0", "1", "2", "3", "4", "5", "6", "7-8", "7-8", "9-11", "9-11", "9-11", "12+")


def _character_class(character: str) -> str:
    if character.isalpha():
        return "α" if "Α" <= character <= "ω" or character == "µ" else "A" if character.isupper() else "a"
    return "0" if character.isdigit() else "-" if "‐" <= character <= "―" or character == "−" else character


def _capped(shapes: nerkit.Substrings) -> nerkit.Substrings:
    return shapes.slices(shapes.starts, np.minimum(shapes.ends, shapes.starts + _LONGEST_SHAPE))


class Shape(nerkit.WordFeature):
    """The word's shape. `Cdc42` has `full` Aaa00, `brief` Aa0, `length` 5 and `folded` cdc0."""

    def __init__(self, parts: Sequence[Part] = ("full", "brief", "length", "folded")) -> None:
        if not parts:
            raise ValueError("parts must name at least one column")
        self.parts = tuple(parts)

    def compute(self, words: Sequence[str]) -> nerkit.Columns:
        classes = respelled(words, _character_class)
        return {part: self._column(part, words, classes) for part in self.parts}

    @staticmethod
    def _column(part: Part, words: Sequence[str], classes: nerkit.Substrings) -> nerkit.Categorical:
        if part == "length":
            lengths = classes.ends - classes.starts
            return nerkit.Categorical.of(_LENGTHS, np.minimum(lengths, len(_LENGTHS) - 1))
        if part == "folded":
            return nerkit.Categorical.of(folded(words))
        return nerkit.Categorical.of(_capped(squeezed(classes, _LONGEST_RUN if part == "full" else 1)))
