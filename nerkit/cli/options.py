"""Options that several commands share, as annotations: `def command(overrides: Overrides = None)`."""

from pathlib import Path
from typing import Annotated

import typer


def _recipe_names(incomplete: str) -> list[str]:
    from nerkit.recipe import bundled_recipes

    return [name for name in bundled_recipes() if name.startswith(incomplete)]


def _format_names(incomplete: str) -> list[str]:
    from nerkit.registry import registry

    return [name for name in registry().names("format") if name.startswith(incomplete)]


_RECIPE = typer.Argument(
    metavar="RECIPE", help="A recipe file, or the name of a bundled recipe.", autocompletion=_recipe_names
)

RecipeName = Annotated[str, _RECIPE]
OptionalRecipeName = Annotated[str | None, _RECIPE]
Overrides = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change one key of the recipe. May be repeated."),
]
Plugins = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE.py", help="Also use this file's components. May be repeated."),
]
Sample = Annotated[
    bool,
    typer.Option("--sample", help="Use the small embedded sample in place of every catalogued data set."),
]
ModelName = Annotated[
    str, typer.Option("--model", "-m", metavar="MODEL", help="A model file, or the name of a bundled model.")
]
FromFormat = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="FORMAT",
        help="The input's format. By default it is recognised from the content.",
        autocompletion=_format_names,
    ),
]
ToFormat = Annotated[
    str | None,
    typer.Option("--to", metavar="FORMAT", help="The output's format.", autocompletion=_format_names),
]
Jobs = Annotated[int, typer.Option("--jobs", "-j", metavar="N", min=1, help="Work in this many processes.")]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Work on this Dask scheduler's cluster.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
