"""Precision, recall and F of predicted mentions."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nerkit.document import Document, Entity
from nerkit.errors import InputError, suggestion
from nerkit.evaluation.label_view import LabelView, Names
from nerkit.evaluation.pairing import check_placed, pair
from nerkit.evaluation.rules import RULES, Mark, Rule, Verdict


@dataclass(frozen=True)
class Scores:
    """Counts of mentions under one rule, and the ratios, from 0 to 1, that follow from them."""

    tp: int
    fp: int
    fn: int
    rule: Rule
    labels: Mapping[str, "Scores"] = field(default_factory=dict, compare=False, repr=False)
    """The same for each label."""

    @property
    def precision(self) -> float:
        return self.tp / (self.tp + self.fp) if self.tp else 0.0

    @property
    def recall(self) -> float:
        return self.tp / (self.tp + self.fn) if self.tp else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.tp / (2 * self.tp + self.fp + self.fn) if self.tp else 0.0

    def as_json(self) -> dict[str, Any]:
        """The ratios, the counts and the rule."""
        return {name: getattr(self, name) for name in ("precision", "recall", "f1", "tp", "fp", "fn", "rule")}

    def __str__(self) -> str:
        return (
            f"P {self.precision:.4f}  R {self.recall:.4f}  F {self.f1:.4f}  "
            f"(TP {self.tp}, FP {self.fp}, FN {self.fn}; {self.rule} rule)"
        )


class Marked(NamedTuple):
    """A gold document with the mentions that are scored. One that is listed twice counts once."""

    document: Document
    gold: set[Mark]
    predicted: set[Mark]
    alternatives: set[Mark]


class Alignment:
    """Gold and predicted documents, paired and ready to be judged under any rule."""

    def __init__(
        self,
        gold: Iterable[Document],
        predicted: Iterable[Document],
        view: LabelView | None = None,
        partial: bool = False,
    ) -> None:
        pairs = pair(gold, predicted, partial)
        check_placed([each for each, _ in pairs], "gold", partial)
        check_placed([answer for _, answer in pairs], "predicted", partial)
        self.view = view or LabelView()
        wanted, given = self.view.names(
            {entity.label for each, _ in pairs for entity in (*each.entities, *each.alternatives)},
            labels_of(answer for _, answer in pairs),
        )
        self.documents = [
            Marked(
                each,
                _marks(each.entities, wanted),
                _marks(answer.entities, given),
                _marks(each.alternatives, wanted),
            )
            for each, answer in pairs
        ]
        self.usual_rule = usual_rule(each for each, _ in pairs)

    def judge(self, rule: Rule) -> list[Verdict]:
        """The verdict on each document."""
        if rule not in RULES:
            raise InputError(f"There is no scoring rule {rule!r}. {suggestion(rule, RULES)}")
        judge = RULES[rule]
        return [judge(gold, predicted, alternatives) for _, gold, predicted, alternatives in self.documents]

    def scores(self, rule: Rule | None = None) -> Scores:
        """The scores over all documents, and by label."""
        rule = rule or self.usual_rule
        tp, fp, fn = (
            Counter([mark.label for marks in kind for mark in marks])
            for kind in zip(*self.judge(rule), strict=True)
        )
        labels = {label: Scores(tp[label], fp[label], fn[label], rule) for label in sorted(tp + fp + fn)}
        return Scores(tp.total(), fp.total(), fn.total(), rule, labels)


def usual_rule(gold: Iterable[Document]) -> Rule:
    """The rule that a corpus calls for."""
    return "official" if any(document.alternatives for document in gold) else "exact"


def labels_of(documents: Iterable[Document]) -> set[str]:
    return {entity.label for document in documents for entity in document.entities}


def _marks(entities: Iterable[Entity], names: Names) -> set[Mark]:
    return {
        Mark(each.start, each.end, names[each.label], each.fragments)
        for each in entities
        if each.label in names
    }


def evaluate(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    *,
    rule: Rule | None = None,
    labels: Collection[str] | None = None,
    rename: Mapping[str, str] | None = None,
    as_one: bool = False,
    partial: bool = False,
) -> Scores:
    """Score predicted documents against the gold ones with the same ids.

    `rule` is by default `official` where the gold lists accepted alternatives, else `exact`. On both sides,
    labels are first changed by `rename`, then narrowed to `labels`, and with `as_one` no longer told apart.
    With `partial`, a gold document without a prediction counts as missed, and spare documents and
    misplaced mentions are left out.
    """
    view = LabelView([labels] if isinstance(labels, str) else labels, rename or {}, as_one)
    return Alignment(gold, predicted, view, partial).scores(rule)
