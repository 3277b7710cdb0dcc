"""A comparison, laid out in tables."""

from nerkit.comparison.results import Comparison, Row
from nerkit.evaluation.significance import CONFIDENCE, METRICS, SIGNIFICANT
from nerkit.report.tables import Table

METRIC_NAMES = dict(zip(METRICS, ("precision", "recall", "F"), strict=True))

_COSTS = ["training, s", "tagging, MB/s", "model, MB"]
_COSTS_NOTE = "Times are for one model on one processor core."


def title_of(comparison: Comparison) -> str:
    how = f"{comparison.folds}-fold cross-validation" if comparison.folds else "Tested"
    return f"{how} on {comparison.data}, {comparison.documents:,} documents, {comparison.rule} rule"


def whole_table(comparison: Comparison, notices: bool = True) -> Table:
    """Each variant's scores and costs, and under them its differences from the base."""
    rows = []
    for row in comparison.rows:
        first, *under = _score_lines(row)
        rows += [first + _costs(row), *(line + [""] * len(_COSTS) for line in under)]
    note = " ".join([_scores_note(comparison), _COSTS_NOTE, *(comparison.notices if notices else ())])
    return Table(title_of(comparison), ["variant", *METRIC_NAMES.values(), *_COSTS], rows, note)


def narrow_tables(comparison: Comparison) -> list[Table]:
    """The same in two tables, which fit a terminal."""
    lines = [line for row in comparison.rows for line in _score_lines(row)]
    costs = [[row.name, *_costs(row)] for row in comparison.rows if row.training_seconds is not None]
    scores = Table(title_of(comparison), ["variant", *METRIC_NAMES.values()], lines, _scores_note(comparison))
    return [scores, Table("Costs", ["variant", *_COSTS], costs, _COSTS_NOTE)] if costs else [scores]


def _scores_note(comparison: Comparison) -> str:
    note = f"In brackets, {CONFIDENCE:.0%} bootstrap intervals."
    if comparison.base and any(row.differences for row in comparison.rows):
        note += (
            f" Differences are from {comparison.base.name}, with the p-value of the {comparison.test};"
            f" * marks p under {SIGNIFICANT}."
        )
    return note


def _score_lines(row: Row) -> list[list[str]]:
    if not row.scores:
        return [[row.name, *["failed"] * len(METRICS)]]
    scores = [
        f"{getattr(row.scores, metric):.4f} ({_short(low)}–{_short(high)})"
        for metric, (low, high) in row.intervals.items()
    ]
    differences = [_difference(row.differences[metric], p) for metric, p in row.p_values.items()]
    return [[row.name, *scores], ["  difference", *differences]] if differences else [[row.name, *scores]]


def _difference(size: float, p: float) -> str:
    return f"{'*' * (p < SIGNIFICANT)}{size:+.4f} ({'p<.001' if p < 0.001 else f'p={_short(p)}'})"


def _short(ratio: float) -> str:
    return f"{ratio:.3f}".removeprefix("0")


def _costs(row: Row) -> list[str]:
    scaled = ((row.training_seconds, 1), (row.characters_per_second, 1e6), (row.model_bytes, 1e6))
    return ["" if value is None else _three_figures(value / unit) for value, unit in scaled]


def _three_figures(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:#.3g}"
