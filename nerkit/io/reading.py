"""From paths to documents, by way of chunks of raw records."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from nerkit.document import Document
from nerkit.errors import InputError
from nerkit.io.contract import Format
from nerkit.io.finding import Paths, Plugins, inputs, reader_for
from nerkit.io.limits import MAX_NESTING
from nerkit.io.notes import Notes
from nerkit.io.origin import Origin, Record
from nerkit.io.source import Input, opened

OnError = Callable[[InputError], object] | None

UNPLACED = "Annotations that cannot be placed in their text"

_CHUNK_BYTES = 1 << 18


@dataclass
class Chunk:
    """Some records of one file, not yet parsed. It can be sent to a worker."""

    format: Format
    origin: Origin
    records: list[Record]
    stored_bytes: int
    """How much of the file on disk it stands for, for a progress bar."""
    ready: Iterable[Document] = ()

    @property
    def notes(self) -> Notes:
        """What was repaired or left out, once `documents` has been run through."""
        return self.origin.notes

    def documents(self, on_error: OnError = None) -> Iterator[Document]:
        """Parse the records. A bad one raises, or goes to `on_error` and is skipped."""
        for document in self._parsed(on_error):
            for problem in document.problems:
                self.notes.add(UNPLACED, problem)
            yield document

    def _parsed(self, on_error: OnError) -> Iterator[Document]:
        yield from self.ready
        for record in self.records:
            try:
                documents = list(self.format.parse(record, self.origin))
            except RecursionError:
                message = f"This record is nested past the limit of {MAX_NESTING} levels. Flatten it."
                _report(self.origin.error(record.line, message), on_error)
            except InputError as error:
                _report(error, on_error)
            else:
                yield from documents


def _report(error: InputError, on_error: OnError) -> None:
    if on_error is None:
        raise error from None
    on_error(error)


def _chunks_of(source: Input, format: Format, size: int) -> Iterator[Chunk]:
    records: list[Record] = []
    filled = position = 0

    def cut() -> Chunk:
        nonlocal records, filled, position
        chunk = Chunk(format, replace(source.origin), records, source.position - position)
        records, filled, position, source.origin.notes = [], 0, source.position, Notes()
        return chunk

    try:
        for number, record in enumerate(format.records(source), 1):
            record.number = number
            records.append(record)
            filled += len(record.data) + 1
            if filled >= size:
                yield cut()
    except InputError:
        yield cut()  # A bad record before the damage is the first thing to tell of.
        raise
    yield cut()


def chunks(
    paths: Paths,
    format: str | Format | None = None,
    *,
    size: int = _CHUNK_BYTES,
    on_error: OnError = None,
    strict: bool = False,
    onto: Iterable[Document] | None = None,
    plugins: Plugins = (),
) -> Iterator[Chunk]:
    """The inputs in chunks of about `size` bytes. `on_error` hears of a file that cannot be read to its end.

    A missing file or an unknown format raises at once. The other options are those of `read`.
    """
    plugins = tuple(plugins)
    files = inputs(paths, plugins)
    named = None if format is None else reader_for(None, format, plugins)

    def generate() -> Iterator[Chunk]:
        texts = None if onto is None else [document.unlabelled() for document in onto]
        for file in files:
            try:
                with opened(file) as source:
                    source.origin.strict, source.origin.one_of_many = strict, len(files) > 1
                    reader = reader_for(source, named, plugins)
                    if texts is not None and (annotated := _annotated(source, reader, texts)) is not None:
                        yield Chunk(reader, source.origin, [], source.position, annotated)
                    else:
                        yield from _chunks_of(source, reader, size)
            except InputError as error:
                _report(error, on_error)

    return generate()


def _annotated(source: Input, reader: Format, texts: list[Document]) -> list[Document] | None:
    return reader.annotate(source, texts) if source.head.strip() else texts


def read(
    paths: Paths,
    format: str | Format | None = None,
    *,
    on_error: OnError = None,
    strict: bool = False,
    onto: Iterable[Document] | None = None,
    notes: Notes | None = None,
    plugins: Plugins = (),
) -> Iterator[Document]:
    """The documents of files, folders or `-` (standard input), gzipped or not, read as they are asked for.

    - `format`: by default each file's format is recognised from its content.
    - `on_error`: is called with the error of each bad record or file, which is then skipped.
    - `strict`: drop a mention whose label sequence is ill-formed, rather than repair it.
    - `onto`: the documents that a file of mentions without text refers to. Other files ignore it.
    - `notes`: takes the counts of what was repaired or left out. By default they are logged at the end.
    """
    pieces = chunks(paths, format, on_error=on_error, strict=strict, onto=onto, plugins=plugins)

    def generate() -> Iterator[Document]:
        gathered = Notes() if notes is None else notes
        for chunk in pieces:
            yield from chunk.documents(on_error)
            gathered.update(chunk.notes)
        if notes is None:
            gathered.log()

    return generate()
