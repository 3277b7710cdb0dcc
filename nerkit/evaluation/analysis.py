"""Error analysis: where the mistakes are, and of what kind."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec import Struct, to_builtins

from nerkit.document import Document, Entity
from nerkit.evaluation.excerpts import Excerpt, Judged
from nerkit.evaluation.rules import RULES, Mark, Overlaps, Rule, Verdict
from nerkit.evaluation.scoring import Alignment, Scores

OUTCOMES = Verdict._fields
KINDS = ("wrong label", "wrong left boundary", "wrong right boundary", "other overlap", "no overlap")
LONGEST = 6
"""Mentions of this many tokens or more are counted together."""

_COMMONEST = 10
_TOKEN = re.compile(r"\w+|\S")


class CommonError(Struct, frozen=True):
    text: str
    label: str
    count: int
    example: Excerpt


@dataclass(frozen=True)
class Analysis:
    """The scores and what lies behind them. Keys `tp`, `fp` and `fn` name the outcomes."""

    scores: Scores
    matching: dict[Rule, Scores]
    kinds: dict[str, dict[str, int]]
    lengths: dict[str, Scores]
    mean_lengths: dict[str, float]
    shared_names: dict[str, dict[str, int]]
    """For two of the training mentions and the three outcomes, how many distinct names are in both."""
    familiarity: dict[str, Scores]
    """Names `seen` and `unseen` as training mentions; empty where those are not known."""
    commonest: dict[str, list[CommonError]]
    judged: list[Judged]
    label_changes: list[str]

    def as_json(self) -> dict[str, Any]:
        """All of it, with the overall scores at the top level."""
        return self.scores.as_json() | {
            "documents": len(self.judged),
            "label_changes": self.label_changes,
            "labels": _each_as_json(self.scores.labels.items()),
            "matching": _each_as_json(self.matching.items()),
            "error_kinds": self.kinds,
            "lengths": _each_as_json(self.lengths.items()),
            "mean_lengths": self.mean_lengths,
            "shared_names": self.shared_names,
            "familiarity": _each_as_json(self.familiarity.items()),
            "commonest_errors": to_builtins(self.commonest),
        }


def _each_as_json(named: Iterable[tuple[str, Scores]]) -> dict[str, Any]:
    return {name: scores.as_json() for name, scores in named}


class _Case(NamedTuple):
    """One mention with its outcome."""

    outcome: str
    name: str
    tokens: int
    mark: Mark
    source: Judged


def analyse(
    alignment: Alignment, rule: Rule | None = None, training: Iterable[Document] | None = None
) -> Analysis:
    """Score and explain. With the training documents, also tell seen names from unseen ones."""
    scores = alignment.scores(rule)
    verdicts = alignment.judge(scores.rule)
    judged = [
        Judged(each.document, verdict) for each, verdict in zip(alignment.documents, verdicts, strict=True)
    ]
    cases = [
        _Case(outcome, _name(each.document, mark), _tokens(each.document, mark), mark, each)
        for each in judged
        for mark, outcome in each.marks
    ]
    by_outcome = {outcome: [case for case in cases if case.outcome == outcome] for outcome in OUTCOMES}
    names = {outcome: {case.name for case in group} for outcome, group in by_outcome.items()}
    familiarity = {}
    if training is not None:
        seen = {_name(document, entity) for document in training for entity in document.entities}
        names = {"training": seen, **names}
        groups = ["seen" if case.name in seen else "unseen" for case in cases]
        familiarity = _scores_by(("seen", "unseen"), groups, cases, scores.rule)
    shared: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for first, second in combinations(names, 2):
        shared[first][second] = len(names[first] & names[second])
    lengths = [*map(str, range(1, LONGEST)), f"{LONGEST}+"]
    return Analysis(
        scores=scores,
        matching={
            other: alignment.scores(other)
            for other in RULES
            if other != "official" or other in (scores.rule, alignment.usual_rule)
        },
        kinds=_error_kinds(alignment, verdicts),
        lengths=_scores_by(
            lengths, [lengths[min(case.tokens, LONGEST) - 1] for case in cases], cases, scores.rule
        ),
        mean_lengths={
            outcome: sum(case.tokens for case in group) / max(1, len(group))
            for outcome, group in by_outcome.items()
        },
        shared_names=dict(shared),
        familiarity=familiarity,
        commonest={outcome: _commonest(by_outcome[outcome]) for outcome in ("fp", "fn")},
        judged=judged,
        label_changes=alignment.view.describe(),
    )


def _name(document: Document, mention: Mark | Entity) -> str:
    return " ".join(
        document.text[start:end] for start, end in mention.fragments or [(mention.start, mention.end)]
    )


def _tokens(document: Document, mark: Mark) -> int:
    """How many of the source's tokens a mention touches; without those, its words and punctuation marks."""
    if not document.tokens:
        return max(1, len(_TOKEN.findall(_name(document, mark))))
    first = bisect_right(document.tokens, mark.start, key=itemgetter(1))
    return max(1, bisect_left(document.tokens, mark.end, key=itemgetter(0)) - first)


def _scores_by(
    names: Sequence[str], groups: Sequence[str], cases: Sequence[_Case], rule: Rule
) -> dict[str, Scores]:
    counts = Counter(zip(groups, (case.outcome for case in cases), strict=True))
    return {name: Scores(counts[name, "tp"], counts[name, "fp"], counts[name, "fn"], rule) for name in names}


def _error_kinds(alignment: Alignment, verdicts: Sequence[Verdict]) -> dict[str, dict[str, int]]:
    fp: Counter[str] = Counter()
    fn: Counter[str] = Counter()
    for each, verdict in zip(alignment.documents, verdicts, strict=True):
        if verdict.fp or verdict.fn:
            fp.update(_kinds(verdict.fp, each.gold))
            fn.update(_kinds(verdict.fn, each.predicted))
    return {kind: {"fp": fp[kind], "fn": fn[kind]} for kind in KINDS}


def _kinds(errors: set[Mark], others: set[Mark]) -> Iterator[str]:
    """For each error, the first of `KINDS` that describes it beside the other side's mentions."""
    spans = {(mark.start, mark.end, mark.fragments) for mark in others}
    starts, ends, overlaps = {span[0] for span in spans}, {span[1] for span in spans}, Overlaps(others)
    for mark in errors:
        same_start, same_end = mark.start in starts, mark.end in ends
        fits = (
            (mark.start, mark.end, mark.fragments) in spans,
            same_end and not same_start,
            same_start and not same_end,
            overlaps.find(mark) is not None,
            True,
        )
        yield KINDS[fits.index(True)]


def _commonest(cases: Sequence[_Case]) -> list[CommonError]:
    counts = Counter((case.name, case.mark.label) for case in cases)
    first = {(case.name, case.mark.label): case for case in reversed(cases)}
    return [
        CommonError(*key, count, first[key].source.excerpt(first[key].mark))
        for key, count in counts.most_common(_COMMONEST)
    ]
