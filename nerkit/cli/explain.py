"""`nerkit explain`."""

from typing import Annotated

import typer

import nerkit
from nerkit.cli.console import emit_json, table
from nerkit.cli.options import Json, ModelName, Plugins

_MOST_VALUES_SHOWN = 3


def command(
    text: Annotated[str, typer.Option("--text", metavar="TEXT", help="A sentence or two.")],
    model: ModelName = "gene",
    top: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many reasons to give for each token.")
    ] = 4,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Show each token's columns, and which of them decided its label."""
    from nerkit.explaining import explain

    tokens = explain(nerkit.load(model, plugins), text, top)
    if as_json:
        emit_json([each._asdict() | {"reasons": [why._asdict() for why in each.reasons]} for each in tokens])
        return
    rows = [
        (
            each.token,
            each.label,
            "" if each.label == "O" else f"{each.score:.2f}",
            "\n".join(f"{why.weight:+.2f} {why.column}[{why.offset}] {why.value}" for why in each.reasons),
            "; ".join(
                f"{name}={' '.join(values[:_MOST_VALUES_SHOWN])}{'...' * (len(values) > _MOST_VALUES_SHOWN)}"
                for name, values in each.columns.items()
                if values and "[" not in name
            ),
        )
        for each in tokens
    ]
    table(("token", "label", "score", "decided by", "columns"), rows)
