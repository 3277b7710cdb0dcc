"""`nerkit new-plugin`."""

from pathlib import Path
from typing import Annotated

import typer

from nerkit.cli.console import say
from nerkit.registry import Kind


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The component's name, such as vowel_count.")],
    kind: Annotated[Kind, typer.Option(help="What kind of component it is.")] = "feature",
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write. By default nerkit-NAME.")
    ] = None,
) -> None:
    """Write a plugin's distribution: a working component, its tests, a recipe and a README."""
    from nerkit.scaffolding import write_plugin

    folder = write_plugin(name, kind, out)
    say(f"Wrote {folder}. Next: cd {folder} && pip install -e '.[test]' && pytest")
