"""From documents to a file, a folder or standard output, counting what the format cannot hold."""

import gzip
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast
from urllib.parse import quote

from nerkit.document import Document
from nerkit.errors import OutputError
from nerkit.files import FilePath, atomic_write, check_writable
from nerkit.highlight import printable
from nerkit.io.contract import Format
from nerkit.io.finding import Plugins, companions, writer_for
from nerkit.io.notes import Notes

_BATCH_CHARACTERS = 1 << 18
_LONGEST_NAME = 200
_DOCUMENT_FIELDS = {
    "passages": "Documents that lose their passages",
    "metadata": "Documents that lose their metadata",
    "tokens": "Documents that lose their tokens",
    "sentences": "Documents that lose their sentence bounds",
    "columns": "Documents that lose their extra columns",
    "alternatives": "Documents that lose their accepted alternatives",
    "problems": "Documents that lose annotations which could not be placed",
}
_MENTION_FIELDS = {
    "score": ("Mentions that lose their score", None),
    "ids": ("Mentions that lose their database ids", ()),
    "fragments": ("Discontinuous mentions written as one span", ()),
}


class Rendered(NamedTuple):
    """Some documents, ready for `save`. It can be sent back from a worker."""

    parts: list[Any]
    notes: Notes


def render(documents: Sequence[Document], format: Format) -> Rendered:
    """Render documents. The output is the same however they are divided among calls."""
    notes = Notes()
    for name, loss in _DOCUMENT_FIELDS.items():
        if name not in format.holds:
            notes.add(loss, count=sum(map(bool, map(attrgetter(name), documents))))
    if lost := [name for name in _MENTION_FIELDS if name not in format.holds]:
        entities = [entity for document in documents for entity in document.entities]
        for name in lost:
            loss, absent = _MENTION_FIELDS[name]
            notes.add(loss, count=len(entities) - list(map(attrgetter(name), entities)).count(absent))
    try:
        if format.writes_folder:
            return Rendered([(each.id, format.files(each, notes)) for each in documents], notes)
        return Rendered(list(format.render(documents, notes)), notes)
    except UnicodeEncodeError as error:
        around = error.object[max(0, error.start - 20) : error.end + 20]
        raise OutputError(f"The text {around!a} is not valid Unicode. Give it as UTF-8.") from None


def _target(path: FilePath | None) -> Path | None:
    return None if path is None or os.fspath(path) == "-" else Path(path)


def check_output(path: FilePath | None, format: Format, inputs: Iterable[Path] = ()) -> None:
    """Fail now, not after the work, if the output cannot be written or could overwrite one of the inputs."""
    target = _target(path)
    if target is None:
        if format.writes_folder:
            raise OutputError("This format is a folder of files, so it cannot be printed. Name one with -o.")
        return
    for file in inputs if target.exists() else ():
        for each in (file, *companions(file)):
            if each.exists() and target.samefile(each.resolve().parent if format.writes_folder else each):
                raise OutputError(
                    f"Writing to {target} could overwrite the input {each}. Name another place."
                )
    if format.writes_folder and target.exists() and not target.is_dir():
        raise OutputError(f"Cannot write {target}: it is a file, and this format is a folder. Name a folder.")
    check_writable(target / "probe" if format.writes_folder and target.exists() else target)


def save(rendered: Iterable[Rendered], path: FilePath | None, format: Format) -> Notes:
    """Store rendered documents, and return the count of losses. The output appears only when it is whole."""
    notes, target = Notes(), _target(path)
    check_output(target, format)

    def parts() -> Iterator[Any]:
        for each in rendered:
            notes.update(each.notes)
            yield from each.parts

    if target and format.writes_folder:
        _save_folder(parts(), target, notes)
        return notes
    with ExitStack() as stack:
        if target is None:
            sys.stdout.flush()
        file = stack.enter_context(atomic_write(target)) if target else sys.stdout.buffer
        if target and target.suffix == ".gz":
            file = cast(BinaryIO, stack.enter_context(gzip.GzipFile("", "wb", 4, file, mtime=0)))
        guarded = target is None and sys.stdout.isatty() and not format.coloured
        for part in format.assemble(parts()):
            file.write(printable(part.replace(b"\r\n", b"\n").decode()).encode() if guarded else part)
        file.flush()
    return notes


def _file_stem(identifier: str) -> str:
    """Percent-encoded, so that it holds no separator, is not hidden, and can be read back."""
    stem = quote(identifier, safe=" @+=,()").replace("~", "%7E")
    return f"%2E{stem[1:]}" if stem.startswith(".") else stem


def _save_folder(parts: Iterable[tuple[str, dict[str, bytes]]], target: Path, notes: Notes) -> None:
    uses = Counter[str]()
    try:
        beside = target if target.exists() else target.parent
        with tempfile.TemporaryDirectory(".part", ".", beside) as temporary:
            staged = Path(temporary, "files")
            staged.mkdir()
            for identifier, files in parts:
                stem = _file_stem(identifier)
                name = stem[:_LONGEST_NAME] or "_"
                uses[name.lower()] += 1  # Some file systems ignore case.
                name += f"~{uses[name.lower()]}" if uses[name.lower()] > 1 else ""
                if name != stem:
                    notes.add("Documents renamed, their id being repeated, empty or too long", name)
                for extension, content in files.items():
                    (staged / f"{name}{extension}").write_bytes(content)
            if not target.exists():
                staged.rename(target)
                return
            for file in list(staged.iterdir()):
                file.replace(target / file.name)
    except OSError as error:
        cause = error.strerror or error
        raise OutputError(
            f"Cannot write {target}: {cause}. Choose a writable place with free space."
        ) from None


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 100
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def write(
    documents: Document | Iterable[Document],
    path: FilePath | None,
    format: str | Format | None = None,
    *,
    plugins: Plugins = (),
) -> Notes:
    """Write documents as they come. What the format cannot hold is counted, logged and returned.

    `-` is standard output, and a name that ends in `.gz` is gzipped. By default the extension names the format.
    """
    writer = writer_for(_target(path), format, plugins)
    batches = _batches([documents] if isinstance(documents, Document) else documents)
    notes = save((render(batch, writer) for batch in batches), path, writer)
    notes.log()
    return notes
