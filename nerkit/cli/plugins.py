"""`nerkit plugins`."""

from collections import Counter
from typing import Annotated

import typer

from nerkit.cli.console import emit, emit_json, say, table
from nerkit.cli.options import Json, Plugins
from nerkit.errors import PluginError, suggestion

_LONGEST_OPTION = 40


def command(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help="A kind to list, or a component to describe in full."),
    ] = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """List each component with its package, version, options and summary."""
    from nerkit.reference import components
    from nerkit.registry import KINDS, registry

    known = registry(plugins or ())
    everything = list(components(known))
    chosen = [each for each in everything if name in (None, each.registered.kind, each.registered.name)]
    if not chosen:
        hint = suggestion(name or "", {*KINDS, *(each.registered.name for each in everything)})
        raise PluginError(f"There is no kind or component {name!r}. {hint}")
    records = [
        {
            "kind": each.registered.kind,
            "name": each.registered.name,
            "package": each.registered.plugin.name,
            "version": each.registered.plugin.version,
            "options": each.shown_options(),
            "summary": each.registered.summary,
        }
        for each in chosen
    ]
    if as_json:
        emit_json(records)
    elif name and name not in KINDS:
        for each, record in zip(chosen, records, strict=True):
            emit("The {kind} {name}, from {package} {version}\n".format(**record))
            emit("\n".join([each.documentation, "", *(f"  {option}" for option in each.shown_options())]))
    else:
        rows = [
            {**record, "options": _brief(each.shown_options())}
            for each, record in zip(chosen, records, strict=True)
        ]
        table(list(rows[0]), [list(row.values()) for row in rows])
    clashes = Counter((each.registered.kind, each.registered.name) for each in chosen)
    for kind, clashing in (key for key, count in clashes.items() if count > 1):
        try:
            known.get(kind, clashing)
        except PluginError as error:
            say(str(error), label="Error", colour="red")
    if len(clashes) < len(chosen):
        raise typer.Exit(1)


def _brief(options: list[str]) -> str:
    return ", ".join(
        each if len(each) <= _LONGEST_OPTION else f"{each[:_LONGEST_OPTION]}..." for each in options
    )
