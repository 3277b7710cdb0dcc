"""An error analysis, laid out in tables."""

from collections.abc import Iterable, Mapping
from typing import Any

from nerkit.evaluation.analysis import Analysis
from nerkit.evaluation.excerpts import Excerpt
from nerkit.evaluation.rules import MEANINGS, READINGS, Reading
from nerkit.report.tables import Table, one_line

OUTCOME_NAMES = {"tp": "true positives", "fp": "false positives", "fn": "false negatives"}

_CONTEXT = 30
_RATIOS = {"P": "precision", "R": "recall", "F": "f1"}
_COUNTS = {"TP": "tp", "FP": "fp", "FN": "fn"}


def scores_table(
    title: str, first: str, named: Iterable[tuple[str, Mapping[str, Any]]], note: str = ""
) -> Table:
    """A row for each set of scores. A published one may lack some figures."""
    formats = dict.fromkeys(_RATIOS.values(), ".4f") | dict.fromkeys(_COUNTS.values(), "d")
    rows = [
        [
            name,
            *("" if scores.get(key) is None else format(scores[key], spec) for key, spec in formats.items()),
        ]
        for name, scores in named
    ]
    return Table(title, [first, *_RATIOS, *_COUNTS], rows, note)


def rule_note(analysis: Analysis, reading: Reading | None = None) -> str:
    """How the overall scores were counted."""
    rule = analysis.scores.rule
    changes = f" Labels: {'; '.join(analysis.label_changes)}." if analysis.label_changes else ""
    note = f"By the {rule} rule, a prediction is right with {MEANINGS[rule]}."
    return f"{note}{changes} {READINGS[reading]}".rstrip()


def analysis_tables(analysis: Analysis) -> dict[str, Table]:
    """Everything but the overall scores and the commonest errors."""
    facts = analysis.as_json()
    means = ", ".join(f"{key.upper()} {mean:.2f}" for key, mean in analysis.mean_lengths.items())
    tables = {
        "labels": scores_table("By label", "label", facts["labels"].items()),
        "matching": scores_table(
            "By matching rule",
            "rule",
            facts["matching"].items(),
            "Left and right need only that boundary, and overlap only a shared character.",
        ),
        "kinds": Table(
            "Errors by kind",
            ["kind", "FP", "FN"],
            [[kind, str(counts["fp"]), str(counts["fn"])] for kind, counts in analysis.kinds.items()],
            "Each false positive beside the gold mentions, and each false negative beside the predictions.",
        ),
        "lengths": scores_table(
            "By length",
            "tokens",
            facts["lengths"].items(),
            f"Mean tokens: {means}.",
        ),
        "shared_names": _shared_names(analysis.shared_names),
    }
    if analysis.familiarity:
        note = "A name is seen if a training mention has just the same text."
        tables["familiarity"] = scores_table(
            "Seen and unseen names", "names", facts["familiarity"].items(), note
        )
    return tables


def commonest_tables(analysis: Analysis) -> list[Table]:
    """The commonest errors, each [marked] in one of its sentences."""
    return [
        Table(
            f"Commonest {OUTCOME_NAMES[outcome]}",
            ["name", "label", "document", "in its sentence", "count"],
            [
                [one_line(e.text), e.label, e.example.document, _around(e.example), str(e.count)]
                for e in errors
            ],
            words=4,
        )
        for outcome, errors in analysis.commonest.items()
        if errors
    ]


def _around(excerpt: Excerpt) -> str:
    text, (start, end) = excerpt.text, excerpt.focus
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    cut_before, cut_after = "…" * (start > _CONTEXT), "…" * (end + _CONTEXT < len(text))
    return one_line(f"{cut_before}{before}[{text[start:end]}]{after}{cut_after}")


def _shared_names(shared: Mapping[str, Mapping[str, int]]) -> Table:
    columns = list(next(iter(shared.values())))
    rows = [
        [group.upper() if group in OUTCOME_NAMES else group, *(str(counts.get(key, "")) for key in columns)]
        for group, counts in shared.items()
    ]
    headings = ["names in", *map(str.upper, columns)]
    return Table("Names in common", headings, rows, "Distinct names that occur in both groups.")
