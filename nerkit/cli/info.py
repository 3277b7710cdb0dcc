"""`nerkit info`."""

from typing import Annotated

import typer

import nerkit
from nerkit.cli.console import emit, emit_json
from nerkit.cli.options import Json, Plugins


def command(
    model: Annotated[
        str, typer.Argument(metavar="MODEL", help="A model file, or a bundled model's name.")
    ] = "gene",
    recipe: Annotated[bool, typer.Option("--recipe", help="Print its whole recipe.")] = False,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Describe a model: its labels, data, credits, scores and known weaknesses."""
    from nerkit.cli.card import card
    from nerkit.opening import model_file

    loaded = nerkit.load(model, plugins)
    if recipe:
        emit(loaded.recipe.to_yaml(portable=True).rstrip())
    elif as_json:
        facts = {
            "name": loaded.recipe.name,
            "labels": loaded.labels.types,
            "bytes": model_file(model).stat().st_size,
        }
        emit_json(facts | loaded.info | {"recipe": loaded.recipe.resolved(portable=True)})
    else:
        emit(card(loaded, model_file(model).stat().st_size))
