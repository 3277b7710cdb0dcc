"""What `run`, `eval` and `compare` share: their data options, their default folder and their tables."""

import hashlib
import json
import textwrap
from pathlib import Path
from shutil import get_terminal_size
from typing import Annotated

import typer

from nerkit.cli.console import emit, on_terminal, table
from nerkit.highlight import printable
from nerkit.report.tables import Table, one_line


def _files(split: str, purpose: str) -> object:
    return typer.Option(
        f"--{split}", metavar="FILE", help=f"{purpose}, in place of the recipe's. May be repeated."
    )


TrainFiles = Annotated[list[str] | None, _files("train", "Training data")]
DevFiles = Annotated[list[str] | None, _files("dev", "Development data")]
TestFiles = Annotated[list[str] | None, _files("test", "Test data")]
OutFolder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Where to write. By default a folder under runs/.")
]


def data_overrides(train: list[str] | None, dev: list[str] | None, test: list[str] | None) -> list[str]:
    """The three options as changes to a recipe. Its development data and published figures go with its own data."""
    given = {"train": train, "dev": dev or ([] if train else None), "test": test}
    return ["published=null"] * bool(train or test) + [
        f"data.{split}={json.dumps(files, ensure_ascii=False)}"
        for split, files in given.items()
        if files is not None
    ]


def default_folder(name: str, sample: bool, *changes: object) -> Path:
    """A folder under `runs` that only the same command would write into again."""
    mark = hashlib.sha256(ascii(changes).encode()).hexdigest()[:6] if any(changes) else ""
    return Path("runs", "-".join(filter(None, (name, "sample" * sample, mark))))


def show(shown: Table) -> None:
    """Print a table and its note. In a pipe, a line that starts with # gives the title and the note."""
    if not on_terminal():
        emit(printable(one_line(f"# {shown.title}. {shown.note}".rstrip())))
    table(shown.headings, shown.rows, title=shown.title, right=shown.headings[shown.words :])
    if on_terminal() and shown.note:
        lines = textwrap.wrap(shown.note, min(108, get_terminal_size().columns - 2))
        emit("".join(f"  {line}\n" for line in lines))
