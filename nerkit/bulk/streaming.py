"""Files through a model, or through none, to one output, in order and in constant memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nerkit.bulk.executors import Executor
from nerkit.document import Document
from nerkit.errors import InputError
from nerkit.files import FilePath
from nerkit.io import Chunk, Format, Notes, Rendered, chunks, render, save
from nerkit.io.finding import writer_for
from nerkit.progress import log

if TYPE_CHECKING:
    from nerkit.model import Model

# Enough for several batches of plain text, and for about one of XML.
_LOT_BYTES = 1 << 21
_SMALLEST_LOT_BYTES = 1 << 14


@dataclass(frozen=True)
class Work:
    """What to do with each document. Workers get it whole, so formats go by name."""

    model: "Model | None"
    to_format: str
    from_format: str | None = None
    min_score: float = 0.0
    skip_errors: bool = False
    plugins: tuple[Path, ...] = ()

    @property
    def writer(self) -> Format:
        return writer_for(None, self.to_format, self.plugins)

    def rendered(self, documents: Iterable[Document]) -> tuple[Rendered, int, int]:
        """The documents' output, their number, and that of their mentions."""
        done = list(self.model.tag_many(documents, min_score=self.min_score) if self.model else documents)
        return render(done, self.writer), len(done), sum(len(each.entities) for each in done)


@dataclass
class Tally:
    """What a run has done."""

    documents: int = 0
    mentions: int = 0
    skipped: int = 0
    """Records or files that could not be read."""
    cut_short: bool = False
    """Whether a file could not be read to its end."""
    notes: Notes = field(default_factory=Notes)

    def update(self, other: "Tally") -> None:
        self.documents += other.documents
        self.mentions += other.mentions
        self.skipped += other.skipped
        self.notes.update(other.notes)

    def skip(self, error: InputError) -> None:
        self.skipped += 1
        log.warning("Skipped: %s", error)


class _Done(NamedTuple):
    rendered: Rendered
    tally: Tally
    stored_bytes: int


def _do(work: Work, lot: Sequence[Chunk]) -> _Done:
    tally = Tally()
    documents = [each for chunk in lot for each in chunk.documents(tally.skip if work.skip_errors else None)]
    rendered, tally.documents, tally.mentions = work.rendered(documents)
    for chunk in lot:
        tally.notes.update(chunk.notes)
    return _Done(rendered, tally, sum(chunk.stored_bytes for chunk in lot))


def _lots(pieces: Iterable[Chunk], size: int) -> Iterator[list[Chunk]]:
    """Chunks in lots of about one size, so that a folder of small files is as quick as a large file."""
    lot, filled = [], 0
    try:
        for chunk in pieces:
            lot.append(chunk)
            filled += sum(len(record.data) + 100 for record in chunk.records)
            if filled >= size:
                yield lot
                lot, filled = [], 0
    except InputError:
        yield lot  # A bad record before the damage is the first thing to tell of.
        raise
    yield lot


def stored_size(files: Iterable[Path]) -> int | None:
    """The files' size on disk, unless one is a stream."""
    sizes = [file.stat().st_size if file.is_file() else None for file in files]
    return None if None in sizes else sum(filter(None, sizes))


def stream(
    files: Sequence[Path],
    output: FilePath | None,
    work: Work,
    workers: Executor,
    advance: Callable[[int], object] = lambda _: None,
) -> Tally:
    """Do the work on all the files. `workers` must have been given `work` to share."""
    tally, total = Tally(), stored_size(files)
    # A small input is still shared out among all the workers.
    size = _LOT_BYTES if workers.capacity == 1 or not total else total // workers.capacity
    size = min(_LOT_BYTES, max(_SMALLEST_LOT_BYTES, size))

    def give_up(error: InputError) -> None:
        tally.skip(error)
        tally.cut_short = True

    on_error = give_up if work.skip_errors else None
    pieces = chunks(files, work.from_format, size=size // 4, on_error=on_error, plugins=work.plugins)

    def results() -> Iterator[Rendered]:
        for done in workers.map(_do, _lots(pieces, size)):
            tally.update(done.tally)
            advance(done.stored_bytes)
            yield done.rendered

    tally.notes.update(save(results(), output, work.writer))
    return tally
