"""What a comparison finds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from nerkit.evaluation.rules import Rule
from nerkit.evaluation.scoring import Scores
from nerkit.evaluation.significance import CONFIDENCE, METRICS, RESAMPLES
from nerkit.recipe import Recipe


@dataclass
class Row:
    """One variant, or one tool's predictions. Its dicts have the keys `precision`, `recall` and `f1`."""

    name: str
    recipe: Recipe | None = field(default=None, repr=False)
    scores: Scores | None = None
    """Over all folds together. None if the variant failed."""
    error: str | None = None
    folds: list[Scores] = field(default_factory=list, repr=False)
    intervals: dict[str, tuple[float, float]] = field(default_factory=dict)
    """95% bootstrap intervals over documents."""
    differences: dict[str, float] = field(default_factory=dict)
    """From the base. Empty in the base itself."""
    p_values: dict[str, float] = field(default_factory=dict)
    training_seconds: float | None = None
    """Processor time for one model, from documents on."""
    characters_per_second: float | None = None
    model_bytes: int | None = None

    def record(self) -> dict[str, Any]:
        """Every figure under a flat key, None where there is none."""
        record: dict[str, Any] = {"variant": self.name}
        record |= {key: getattr(self.scores, key, None) for key in (*METRICS, "tp", "fp", "fn", "rule")}
        for metric in METRICS:
            record[f"{metric}_low"], record[f"{metric}_high"] = self.intervals.get(metric, (None, None))
            record[f"{metric}_difference"] = self.differences.get(metric)
            record[f"{metric}_p"] = self.p_values.get(metric)
        costs = ("training_seconds", "characters_per_second", "model_bytes", "error")
        return record | {key: getattr(self, key) for key in costs}


@dataclass(frozen=True)
class Comparison:
    """Variants scored on the same documents. The base is the first row that did not fail."""

    rows: Sequence[Row]
    data: str
    documents: int
    rule: Rule
    folds: int | None
    seed: int
    notices: Sequence[str]
    """What a reader of the figures should know about the data."""

    @property
    def base(self) -> Row | None:
        return next((row for row in self.rows if row.scores), None)

    @property
    def failures(self) -> list[Row]:
        return [row for row in self.rows if row.error]

    @property
    def test(self) -> str:
        """The name of the significance test."""
        if self.folds:
            return "exact two-sided Wilcoxon signed-rank test over folds"
        return f"two-sided approximate randomisation, {RESAMPLES:,} shuffles"

    def records(self) -> list[dict[str, Any]]:
        """A flat dict for each row, as a data frame takes them."""
        return [row.record() for row in self.rows]

    def as_json(self) -> dict[str, Any]:
        """All of it, with each fold's scores and each recipe."""
        facts = {key: getattr(self, key) for key in ("data", "documents", "rule", "folds", "seed", "test")}
        rows = [
            row.record()
            | {
                "folds": [fold.as_json() for fold in row.folds],
                "recipe": row.recipe and row.recipe.resolved(portable=True),
            }
            for row in self.rows
        ]
        base = self.base and self.base.name
        return facts | {"confidence": CONFIDENCE, "base": base, "notices": list(self.notices), "rows": rows}
