"""Reads the sample's marked sentences. `README.md` beside this file explains the marks."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent

_MARK = re.compile(r"\{(\w+) |<(?=\w)|[\[\]}>]")
_TOKEN = re.compile(r"\w+(?:[-/']\w+|(?<=\d)[.,]\d+)*'?|\S")


class Mark(NamedTuple):
    start: int
    end: int
    kind: str
    """`gene`, `family`, `DNA`, `RNA`, `line` or `cell`."""


@dataclass(frozen=True)
class Sentence:
    text: str
    marks: list[Mark]

    @property
    def tokens(self) -> list[re.Match[str]]:
        """Words keep their hyphens, as in the real corpora."""
        return list(_TOKEN.finditer(self.text))

    @property
    def names(self) -> list[Mark]:
        """The genes and families."""
        return [mark for mark in self.marks if mark.kind in ("gene", "family")]

    def outermost(self, mark: Mark) -> Mark:
        """The mark around this one, or else itself."""
        return [each for each in self.marks if each.start <= mark.start and mark.end <= each.end][-1]

    def covered(self, mark: Mark) -> list[int]:
        """The numbers of a mark's tokens."""
        return [number for number, token in enumerate(self.tokens) if mark.start <= token.start() < mark.end]


def _unmarked(line: str) -> Sentence:
    opened: list[tuple[int, str]] = []
    marks = []
    removed = 0
    for found in _MARK.finditer(line):
        place = found.start() - removed
        removed += len(found[0])
        if found[0] in "]}>":
            start, kind = opened.pop()
            marks.append(Mark(start, place, kind))
        else:
            opened.append((place, found[1] or {"[": "gene", "<": "family"}[found[0]]))
    return Sentence(_MARK.sub("", line), marks)


@cache
def abstracts(*parts: str) -> dict[int, list[Sentence]]:
    """The abstracts of `train`, `dev` or `test`, by an id that is beyond PubMed's. The title comes first."""
    return {
        99_000_000 + 1000 * ("train", "dev", "test").index(part) + number: [
            *map(_unmarked, text.splitlines())
        ]
        for part in parts
        for number, text in enumerate((FOLDER / f"{part}.txt").read_text("utf-8").split("\n\n"), 1)
    }
