"""`nerkit check`."""

from typing import Annotated

import typer

from nerkit.cli.console import emit, emit_json, table
from nerkit.cli.options import FromFormat, Json, Plugins


def command(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Corpora: files or folders.")],
    from_format: FromFormat = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Report what would spoil a training run.

    The exit status is 1 for unreadable records, misplaced mentions, or documents shared between the files.
    """
    from nerkit.inspection import ERRORS, inspect_files
    from nerkit.io import inputs

    read, groups = set(inputs(files, plugins or ())), {name: inputs(name, plugins or ()) for name in files}
    wanted = {name: kept for name, found in groups.items() if (kept := [f for f in found if f in read])}
    inspection = inspect_files(dict(wanted), from_format, plugins or ())
    notes = inspection.findings
    ordered = sorted(notes.counts, key=lambda what: what not in ERRORS)
    if as_json:
        findings = [
            {
                "error": what in ERRORS,
                "finding": what,
                "count": notes.counts[what],
                "examples": notes.examples[what],
            }
            for what in ordered
        ]
        emit_json(
            {"files": {name: vars(each) for name, each in inspection.files.items()}, "findings": findings}
        )
    else:
        rows = [
            (
                name,
                each.documents,
                each.sentences,
                each.tokens,
                ", ".join(f"{n} {label}" for label, n in each.mentions.most_common()),
            )
            for name, each in inspection.files.items()
        ]
        table(
            ("file", "documents", "sentences", "tokens", "mentions"),
            rows,
            right=("documents", "sentences", "tokens"),
        )
        for what in ordered:
            emit(f"{'Error' if what in ERRORS else 'Warning'}: {what}: {notes.counts[what]:,}")
            for example in notes.examples[what]:
                emit(f"  {example}")
        if not ordered:
            emit("Nothing is wrong.")
    if any(what in ERRORS for what in ordered):
        raise typer.Exit(1)
