"""A comparison's plots, as SVG to stand in a page."""

import io
import textwrap
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from nerkit.comparison.results import Comparison, Row
from nerkit.evaluation.significance import SIGNIFICANT
from nerkit.report.comparison_tables import METRIC_NAMES
from nerkit.report.tables import one_line

_BETTER, _WORSE, _UNSURE, _INK = "#1b8a6b", "#d1495b", "#aab4c0", "#1c2530"
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "nerkit",
    "text.parse_math": False,  # A variant's name is the user's text.
    "text.usetex": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _UNSURE,
}


class Plot(NamedTuple):
    title: str
    svg: str
    note: str


def plots_of(comparison: Comparison) -> list[Plot]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # The browser draws the text, in its own fonts.
        return list(_plots(comparison))


def _plots(comparison: Comparison) -> Iterator[Plot]:
    others = [row for row in comparison.rows if row.differences]
    if comparison.base and others:
        note = f"Coloured where p is under {SIGNIFICANT}.{' A dot is one fold.' * bool(comparison.folds)}"
        yield Plot(f"Differences from {comparison.base.name}", _differences(comparison.base, others), note)
    if timed := [row for row in comparison.rows if row.scores and row.training_seconds is not None]:
        yield Plot("Accuracy against speed", _trade_off(timed), "The lines are the intervals of F.")


def _differences(base: Row, rows: list[Row]) -> str:
    figure = Figure((10.5, 0.9 + 0.34 * len(rows)), layout="constrained")
    panels = figure.subplots(1, len(METRIC_NAMES), sharex=True, sharey=True)
    for axes, (metric, name) in zip(panels, METRIC_NAMES.items(), strict=True):
        for place, row in enumerate(rows):
            difference = row.differences[metric]
            colour = _UNSURE if row.p_values[metric] >= SIGNIFICANT else _BETTER if difference > 0 else _WORSE
            axes.barh(place, 100 * difference, 0.6, color=colour)
            pairs = zip(row.folds, base.folds, strict=True)
            by_fold = [100 * (getattr(ours, metric) - getattr(theirs, metric)) for ours, theirs in pairs]
            axes.plot(by_fold, [place] * len(by_fold), ".", color=_INK, markersize=3, alpha=0.6)
        axes.axvline(0, color=_INK, linewidth=0.8)
        axes.use_sticky_edges = False
        axes.set_xlabel(f"{name}, points")
    panels[0].set_yticks(range(len(rows)), [_label(row) for row in rows])
    panels[0].set_ylim(len(rows) - 0.4, -0.6)
    return _svg(figure)


def _trade_off(rows: list[Row]) -> str:
    figure = Figure((10.5, max(3.6, 0.2 * len(rows))), layout="constrained")
    tagging, training = figure.subplots(1, 2, sharey=True)
    for number, row in enumerate(rows):
        style = {"color": f"C{number % 10}", "marker": "osD^v"[number // 10 % 5]}
        _point(tagging, (row.characters_per_second or 0) / 1e6, row, style)
        _point(training, row.training_seconds or 0, row, style)
    for axes, label in ((tagging, "tagging, MB a second"), (training, "training, seconds")):
        axes.set_xlabel(label)
        low, high = axes.dataLim.intervalx
        if 0 < 10 * low < high:
            axes.set_xscale("log")
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
            axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
            axes.xaxis.set_minor_formatter(NullFormatter())
    tagging.set_ylabel("F")
    figure.legend(tagging.lines, [_label(row) for row in rows], loc="outside right upper", frameon=False)
    return _svg(figure)


def _point(axes: Axes, cost: float, row: Row, style: dict[str, str]) -> None:
    axes.vlines(cost, *row.intervals["f1"], color=style["color"], linewidth=1)
    axes.plot(
        cost, row.scores.f1 if row.scores else 0, color=style["color"], marker=style["marker"], linestyle=""
    )


def _label(row: Row) -> str:
    name = one_line(row.name).encode(errors="backslashreplace").decode()
    return textwrap.fill(name, 44, max_lines=2, placeholder="…")


def _svg(figure: Figure) -> str:
    drawn = io.StringIO()
    figure.savefig(drawn, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return drawn.getvalue()[drawn.getvalue().index("<svg") :]
