"""What a format plugin implements."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from nerkit.components import Component
from nerkit.document import Document
from nerkit.io.notes import Notes
from nerkit.io.origin import Origin, Record
from nerkit.io.source import Input

EVERYTHING = frozenset(
    {"passages", "metadata", "tokens", "sentences", "columns", "alternatives", "problems"}
    | {"score", "ids", "fragments"}
)
"""The fields of a document or a mention that a format may be unable to hold."""


class Format(Component):
    """Reads a kind of file if it has `parse`, and writes it if it has `render` or `files`."""

    extensions: ClassVar[tuple[str, ...]] = ()
    """Endings of file names, the usual one first. They choose a writer, and a reader only for an empty file."""
    rank: ClassVar[int] = 0
    """Where several formats recognise an input, the highest rank reads it."""
    holds: ClassVar[frozenset[str]] = frozenset()
    """Which of `EVERYTHING` the writer keeps. The engine counts the rest as lost."""
    coloured: ClassVar[bool] = False
    """Whether its escape codes are its own. Any other format's are written out for a terminal."""
    header = b""
    separator = b""
    footer = b""

    def recognises(self, source: Input) -> bool:
        """Whether `source.head` looks like this format, even with a bad record in it."""
        return False

    def companions(self, path: Path) -> Iterable[Path]:
        """The files that would be read along with this one, whether or not they exist."""
        return ()

    def records(self, source: Input) -> Iterator[Record]:
        """Cut the input into records, cheaply; by default, into lines. An error here ends the file."""
        return source.lines()

    def parse(self, record: Record, origin: Origin) -> Iterable[Document]:
        """The documents of a record. It may run in another process, and an error here spoils only the record."""
        raise NotImplementedError

    def annotate(self, source: Input, documents: list[Document]) -> list[Document] | None:
        """If the input has mentions but no text, these unlabelled documents with those mentions."""
        return None

    def render(self, documents: Sequence[Document], notes: Notes) -> Iterable[bytes]:
        """The bytes of each document, which must not depend on the others. Count in `notes` what is lost."""
        raise NotImplementedError

    def assemble(self, parts: Iterable[bytes]) -> Iterator[bytes]:
        """A whole file, from all that `render` gave."""
        yield self.header
        for index, part in enumerate(parts):
            yield self.separator + part if index else part
        yield self.footer

    def files(self, document: Document, notes: Notes) -> dict[str, bytes]:
        """In place of `render`, for a format that is a folder: a document's files, by their extensions."""
        raise NotImplementedError

    @property
    def reads(self) -> bool:
        return type(self).parse is not Format.parse

    @property
    def writes_folder(self) -> bool:
        return type(self).files is not Format.files

    @property
    def writes(self) -> bool:
        return self.writes_folder or type(self).render is not Format.render
