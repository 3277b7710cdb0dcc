"""The rules that say which predictions of one document are right."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import accumulate
from typing import Literal, NamedTuple

from nerkit.document import Span

Rule = Literal["official", "exact", "left", "right", "overlap"]
Reading = Literal["lenient", "strict"]
"""How a label per token was turned into mentions."""


class Mark(NamedTuple):
    """All that scoring sees of a mention."""

    start: int
    end: int
    label: str
    fragments: tuple[Span, ...] = ()


class Verdict(NamedTuple):
    """One document's true positives and false negatives, both gold mentions, and its false positives."""

    tp: set[Mark]
    fp: set[Mark]
    fn: set[Mark]


def _reaching_further(best: Mark, mark: Mark) -> Mark:
    return mark if mark.end > best.end else best


class Overlaps:
    """Finds a mention that overlaps another in logarithmic time, so that long documents stay cheap."""

    def __init__(self, marks: Iterable[Mark]) -> None:
        ordered = sorted(marks)
        self._starts = [mark.start for mark in ordered]
        self._furthest = list(accumulate(ordered, _reaching_further))

    def find(self, mark: Mark) -> Mark | None:
        before = bisect_left(self._starts, mark.end)
        return self._furthest[before - 1] if before and self._furthest[before - 1].end > mark.start else None


def _by_label(marks: Iterable[Mark]) -> defaultdict[str, list[Mark]]:
    groups = defaultdict(list)
    for mark in marks:
        groups[mark.label].append(mark)
    return groups


def _exact(gold: set[Mark], predicted: set[Mark], alternatives: set[Mark]) -> Verdict:
    return Verdict(gold & predicted, predicted - gold, gold - predicted)


def _official(gold: set[Mark], predicted: set[Mark], alternatives: set[Mark]) -> Verdict:
    found = gold & predicted
    if accepted := predicted & alternatives:
        overlaps = {label: Overlaps(marks) for label, marks in _by_label(accepted).items()}
        found |= {mark for mark in gold - found if mark.label in overlaps and overlaps[mark.label].find(mark)}
    return Verdict(found, predicted - gold - alternatives, gold - found)


def _same_boundary(
    boundary: Callable[[Mark], Hashable], gold: set[Mark], predicted: set[Mark], alternatives: set[Mark]
) -> Verdict:
    verdict = _exact(gold, predicted, alternatives)
    waiting = defaultdict(list)
    for mark in sorted(verdict.fp):
        waiting[boundary(mark), mark.label].append(mark)
    for mark in sorted(verdict.fn):
        if candidates := waiting.get((boundary(mark), mark.label)):
            _accept(verdict, mark, candidates.pop())
    return verdict


def _overlap(gold: set[Mark], predicted: set[Mark], alternatives: set[Mark]) -> Verdict:
    verdict = _exact(gold, predicted, alternatives)
    waiting = _by_label(sorted(verdict.fp, reverse=True))
    for mark in sorted(verdict.fn):
        candidates = waiting[mark.label]
        while candidates and candidates[-1].end <= mark.start:
            candidates.pop()
        if candidates and candidates[-1].start < mark.end:
            _accept(verdict, mark, candidates.pop())
    return verdict


def _accept(verdict: Verdict, gold: Mark, predicted: Mark) -> None:
    """Pair two near mentions. Each is used once, so one long prediction cannot earn many hits."""
    verdict.fn.remove(gold)
    verdict.fp.remove(predicted)
    verdict.tp.add(gold)


RULES: dict[Rule, Callable[[set[Mark], set[Mark], set[Mark]], Verdict]] = {
    "official": _official,
    "exact": _exact,
    "left": partial(_same_boundary, lambda mark: mark.start),
    "right": partial(_same_boundary, lambda mark: mark.end),
    "overlap": _overlap,
}

MEANINGS: dict[Rule, str] = {
    "official": "the gold span, or an alternative that the corpus lists",
    "exact": "the gold span",
    "left": "the same left boundary",
    "right": "the same right boundary",
    "overlap": "any shared character",
}

READINGS: dict[Reading | None, str] = {
    "lenient": "Label sequences are read by the lenient rule: an I that continues nothing opens a mention.",
    "strict": "Label sequences are read by the strict rule: an ill-formed one is no mention.",
    None: "",
}
