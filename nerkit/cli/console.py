"""Results go to standard output and messages to standard error. A terminal gets colour; a pipe, plain data.

Nothing printed here is ever read as markup or as an escape code. Rich is imported only when it is used.
"""

import json
import re
import sys
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import typer

from nerkit.highlight import printable

if TYPE_CHECKING:
    from rich.console import Console


def on_terminal() -> bool:
    """Whether a person, not a program, reads standard output."""
    return sys.stdout.isatty()


def emit(text: str) -> None:
    """Print a result on standard output, with a newline."""
    sys.stdout.write(f"{printable(text) if on_terminal() else text}\n")


def emit_json(value: Any) -> None:
    """Print a result as indented JSON."""
    emit(json.dumps(value, indent=2))


def say(message: str, *, label: str = "", colour: str | None = None) -> None:
    """Print a message on standard error, after a label such as `Warning`."""
    prefix = typer.style(f"{label}: ", fg=colour, bold=True) if label else ""
    typer.echo(prefix + printable(message), file=sys.stderr)


def rich_console(*, stderr: bool = False) -> "Console":
    """A rich console that shows a `str` as it is. Pass the text of a `rich.text.Text` through `printable`."""
    from rich.console import Console
    from rich.text import Text

    class Literal(Console):
        def render_str(self, text: str, **options: Any) -> Text:
            options.update(markup=False, emoji=False)
            return super().render_str(printable(text), **options)

        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return Literal(stderr=stderr, markup=False, highlight=False, emoji=False)


def table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], *, title: str = "", right: Collection[str] = ()
) -> None:
    """Print a table, with the columns headed `right` aligned so. A pipe gets tab-separated lines."""
    if not on_terminal():
        for row in (headings, *rows):
            emit("\t".join(printable(re.sub(r"[\t\r\n]+", " ", str(cell))) for cell in row))
        return
    from rich import box
    from rich.table import Table

    drawn = Table(title=title or None, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    for heading in headings:
        drawn.add_column(heading, justify="right" if heading in right else "left", overflow="fold")
    for row in rows:
        drawn.add_row(*map(str, row))
    rich_console().print(drawn)
