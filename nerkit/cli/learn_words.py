"""`nerkit learn-words`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nerkit.cli.console import say
from nerkit.cli.options import FromFormat, Plugins
from nerkit.errors import InputError, OutputError

if TYPE_CHECKING:
    from nerkit.document import Document


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Text in any format, or a data set's name.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The word file to write.")],
    source_format: FromFormat = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help="Leave out the documents whose ids this corpus has. May be repeated."
        ),
    ] = None,
    hold_out: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=2, help="Leave out the last FILE's documents whose id is a multiple of N."
        ),
    ] = None,
    epochs: Annotated[int, typer.Option(metavar="N", min=1, help="Passes over the text.")] = 15,
    max_words: Annotated[
        int, typer.Option(metavar="N", min=100, help="Keep this many of the commonest words.")
    ] = 200_000,
    plugins: Plugins = None,
) -> None:
    """Learn word vectors, clusters and statistics from unlabelled text.

    Give the file as the option `source` of the features clusters, vectors and word_statistics.
    """
    from nerkit.files import check_writable
    from nerkit.io import read
    from nerkit.wordspace import learn_words

    paths, corpora = [_path(name) for name in files], [_path(name) for name in exclude or ()]
    if output.exists() and any(output.samefile(path) for path in (*paths, *corpora)):
        raise OutputError(f"{output} is also an input, and would be lost. Choose another name for -o.")
    check_writable(output)
    excluded = {document.id for path in corpora for document in read(path, plugins=plugins or ())}
    used = left_out = 0

    def documents() -> Iterator["Document"]:
        nonlocal used, left_out
        for number, path in enumerate(paths, 1):
            every = hold_out if number == len(paths) else None
            for document in read(path, source_format, plugins=plugins or ()):
                if document.id in excluded or (every and _number(document, path) % every == 0):
                    left_out += 1
                else:
                    used += 1
                    yield document

    space = learn_words(documents(), epochs, max_words)
    space.save(output)
    others = f", leaving out {left_out:,}" if exclude or hold_out else ""
    say(f"Learned {len(space.words.keys):,} words from {used:,} documents{others}. Wrote {output}")


def _path(name: str) -> Path:
    from nerkit.data import catalogue

    path = Path(name)
    if not path.exists():
        if name in catalogue.names():
            return catalogue.fetch(name)
        raise InputError(f"There is no file or data set {name!r}. `nerkit data` lists the data sets.")
    return path


def _number(document: "Document", path: Path) -> int:
    try:
        return int(document.id)
    except ValueError:
        raise InputError(
            f"{path}: --hold-out needs ids that are numbers, not {document.id!r}. Use --exclude instead."
        ) from None
