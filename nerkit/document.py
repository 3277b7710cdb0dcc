"""Documents and their mentions. Offsets count code points, and an end is exclusive."""

from collections.abc import Sequence
from itertools import accumulate
from operator import add
from typing import Any

from msgspec import Struct, structs

Span = tuple[int, int]


class Entity(Struct, frozen=True, omit_defaults=True, gc=False):
    """One mention. `document.text[start:end] == text`, always."""

    start: int
    end: int
    text: str
    label: str
    score: float | None = None
    """The model's confidence from 0 to 1. A gold mention has none."""
    ids: tuple[str, ...] = ()
    """Database identifiers."""
    fragments: tuple[Span, ...] = ()
    """The pieces of a discontinuous mention, which `start` and `end` then enclose."""


class Passage(Struct, frozen=True, omit_defaults=True, gc=False):
    """A part of a document that no sentence crosses."""

    start: int
    end: int
    section: str
    """What the passage is: `title`, `abstract`, `paragraph`, `caption`..."""
    heading: str = ""
    """The source's own name for it, such as `RESULTS`."""


class Document(Struct, omit_defaults=True):
    """A text, untouched, and all that is known about it."""

    id: str
    text: str
    entities: list[Entity] = []
    passages: tuple[Passage, ...] = ()
    metadata: dict[str, Any] = {}
    tokens: tuple[Span, ...] = ()
    """The source's own tokens, if it has them."""
    sentences: tuple[Span, ...] = ()
    """The source's own sentences, if it has them."""
    columns: tuple[tuple[str, ...], ...] = ()
    """Extra columns of a column file, each with a value per token; never the word or the label."""
    alternatives: tuple[Entity, ...] = ()
    """Other spans that the corpus accepts for its gold mentions."""
    problems: tuple[str, ...] = ()
    """Annotations that the reader could not place, each as `file:line: cause`. Training refuses these."""

    def unlabelled(self) -> "Document":
        """The document without anything that could give its gold mentions away."""
        if self.entities or self.alternatives or self.problems:
            return structs.replace(self, entities=[], alternatives=(), problems=())
        return self

    def _repr_html_(self) -> str:
        from nerkit.highlight import as_html

        return as_html(self)


def spans_of_words(words: Sequence[str]) -> tuple[Span, ...]:
    """Where words lie once they are joined by one space."""
    lengths = list(map(len, words))
    starts = list(map(add, accumulate(lengths, initial=0), range(len(words))))
    return tuple(zip(starts, map(add, starts, lengths), strict=True))
