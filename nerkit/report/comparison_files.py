"""The files that a comparison is saved as."""

import csv
import io
import json

from nerkit.comparison.results import Comparison
from nerkit.highlight import is_formula
from nerkit.report.comparison_tables import whole_table
from nerkit.report.pages import render
from nerkit.report.tables import one_line

FILE_NAMES = tuple(f"comparison.{ending}" for ending in ("json", "csv", "md", "tex", "html"))


def comparison_files(comparison: Comparison) -> dict[str, bytes]:
    table = whole_table(comparison)
    texts = (
        json.dumps(comparison.as_json(), indent=2) + "\n",
        _csv(comparison),
        table.as_markdown(),
        table.as_latex(),
        _page(comparison),
    )
    return {
        name: text.encode(errors="backslashreplace") for name, text in zip(FILE_NAMES, texts, strict=True)
    }


def _csv(comparison: Comparison) -> str:
    records, text = comparison.records(), io.StringIO()
    csv.writer(text).writerows([records[0], *(map(_cell, record.values()) for record in records)])
    return text.getvalue()


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = one_line(value)
    return f"'{text}" if is_formula(text) else text


def _page(comparison: Comparison) -> str:
    from nerkit.report.plots import plots_of

    return render(
        "compare.html",
        title="Comparison",
        table=whole_table(comparison, notices=False),
        notices=[*comparison.notices, *(f"{row.name} failed: {row.error}" for row in comparison.failures)],
        plots=plots_of(comparison),
        recipes={row.name: row.recipe.to_yaml(portable=True) for row in comparison.rows if row.recipe},
    )
