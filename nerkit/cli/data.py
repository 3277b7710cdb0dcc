"""`nerkit data`: list, fetch and verify the catalogued data sets."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from nerkit.cli.console import emit_json, say, table
from nerkit.cli.options import Json, Plugins
from nerkit.data import catalogue
from nerkit.data.download import damage
from nerkit.errors import DataError, suggestion


class Action(StrEnum):
    list = "list"
    fetch = "fetch"
    verify = "verify"


def _data_set_names(incomplete: str) -> list[str]:
    return [name for name in catalogue.names() if name.startswith(incomplete)]


def command(
    action: Annotated[Action, typer.Argument(help="What to do.")] = Action.list,
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...",
            help="A data set, a family such as bc2gm, a recipe for all that it needs, or `all`.",
            autocompletion=_data_set_names,
        ),
    ] = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """List, fetch or verify the data sets that recipes name.

    They live in the folder NERKIT_DATA, by default your cache folder. A run fetches what it lacks by itself.
    """
    if action == Action.fetch and not names:
        raise DataError("Name what to fetch: a data set, a recipe or `all`. `nerkit data` lists the sets.")
    chosen = list(dict.fromkeys(each for name in names or ["all"] for each in _meant_by(name, plugins)))
    if action == Action.verify:
        present = [name for name in chosen if catalogue.missing(name) != list(catalogue.describe(name).files)]
        _verify(chosen if names else present, as_json)
        return
    if action == Action.fetch:
        for name in chosen:
            if names != ["all"] or catalogue.describe(name).files[0].url:
                catalogue.fetch(name)
    _list(chosen, as_json)


def _meant_by(name: str, plugins: Plugins) -> list[str]:
    known = catalogue.names()
    if found := [each for each in known if name.rstrip("/") in ("all", each, each.partition("/")[0])]:
        return found
    from nerkit.recipe import bundled_recipes, load_recipe

    if not (Path(name).stem in bundled_recipes() or Path(name).is_file()):
        hint = suggestion(name, [*known, *bundled_recipes()])
        raise DataError(f"There is no data set or recipe {name!r}. {hint}")
    return [source.name for source in load_recipe(name, plugins=plugins or ()).sources() if not source.file]


def _list(names: list[str], as_json: bool) -> None:
    sets = {name: catalogue.describe(name) for name in names}
    if as_json:
        facts = {
            name: msgspec.to_builtins(each) | {"present": not catalogue.missing(name)}
            for name, each in sets.items()
        }
        emit_json({"folder": str(catalogue.folder()), "data_sets": facts})
        return
    rows = [
        (name, "no" if catalogue.missing(name) else "yes", each.description, each.licence)
        for name, each in sets.items()
    ]
    table(("name", "present", "description", "licence"), rows)
    say(f"The data folder is {catalogue.folder()}")


def _verify(names: list[str], as_json: bool) -> None:
    files = {file.path: file for name in names for file in catalogue.describe(name).files}
    faults = {
        path: damage(file, place) if (place := catalogue.folder() / path).is_file() else "it is missing"
        for path, file in files.items()
    }
    verdicts = {
        path: faults[path] or ("ok" if file.sha256 else "readable; its source has no checksum")
        for path, file in files.items()
    }
    if as_json:
        emit_json(verdicts)
    else:
        table(("file", "verdict"), verdicts.items())
    if bad := [path for path, fault in faults.items() if fault]:
        raise DataError(
            f"Missing or damaged in {catalogue.folder()}: {', '.join(bad)}. "
            "Delete what is damaged, then use `nerkit data fetch`."
        )
    if not files:
        say(f"There is nothing to verify in {catalogue.folder()}")
