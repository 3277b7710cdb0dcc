"""Sentences with their hits and misses."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from nerkit.document import Document, Span
from nerkit.evaluation.rules import Mark, Verdict

_CONTEXT = 200
_SENTENCE_END = re.compile(r"[.?!]\s+(?=[A-Z])|\n")


class Highlight(Struct, frozen=True):
    """A mention in an excerpt, with offsets into the excerpt's text."""

    start: int
    end: int
    label: str
    outcome: str
    """`tp`, `fp` or `fn`."""


class Excerpt(Struct, frozen=True):
    document: str
    text: str
    highlights: list[Highlight]
    focus: Span
    """The mention that it was cut out for."""


@dataclass(frozen=True)
class Judged:
    """A gold document and the verdict on its prediction."""

    document: Document
    verdict: Verdict

    @cached_property
    def marks(self) -> list[tuple[Mark, str]]:
        """Every mention with its outcome, in the order of the text."""
        return sorted((mark, outcome) for outcome, marks in self.verdict._asdict().items() for mark in marks)

    def excerpt(self, mark: Mark) -> Excerpt:
        """The sentence around one mention."""
        start, end = _sentence_around(self.document, mark)
        highlights = [
            Highlight(max(first, start) - start, min(last, end) - start, other.label, outcome)
            for other, outcome in self.marks
            for first, last in other.fragments or [(other.start, other.end)]
            if first < end and last > start
        ]
        focus = (mark.start - start, mark.end - start)
        return Excerpt(self.document.id, self.document.text[start:end], highlights, focus)

    def excerpts(self) -> Iterator[Excerpt]:
        """Each sentence that has a gold or predicted mention."""
        shown = 0
        for mark, _ in self.marks:
            if mark.end > shown:
                _, shown = _sentence_around(self.document, mark)
                yield self.excerpt(mark)


def _sentence_around(document: Document, mark: Mark) -> Span:
    """The source's own sentence, else the text between full stops; either way, of a readable length."""
    start, end = max(0, mark.start - _CONTEXT), min(len(document.text), mark.end + _CONTEXT)
    if own := bisect_right(document.sentences, mark.start, key=lambda sentence: sentence[0]):
        first, last = document.sentences[own - 1]
        return max(start, first), max(mark.end, min(end, last))
    before = [found.end() for found in _SENTENCE_END.finditer(document.text, start, mark.start + 1)]
    after = _SENTENCE_END.search(document.text, mark.end, end)
    return min(mark.start, max(before, default=start)), after.start() + 1 if after else end
