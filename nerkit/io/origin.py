"""A raw record, and all that is needed to parse it away from its file."""

from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from nerkit.errors import InputError
from nerkit.io.notes import Notes


class Record(Struct, array_like=True, gc=False):
    """The unparsed bytes of what is usually one document."""

    line: int
    """Where it starts, counting from 1."""
    data: bytes
    extra: Any = None
    """Whatever else its format needs, such as its lines of a companion file."""
    number: int = 0
    """Its place among the file's records, counting from 1. The engine sets it."""


@dataclass
class Origin:
    """The file that records came from."""

    name: str
    """What messages call it."""
    stem: str
    """Its name without folder or extension."""
    strict: bool = False
    """Whether a mention with an ill-formed label sequence is dropped rather than repaired."""
    one_of_many: bool = False
    layout: Any = None
    """What `Format.records` learned about the whole file, for `Format.parse`. It must be picklable."""
    notes: Notes = field(default_factory=Notes)

    def error(self, line: int, message: str) -> InputError:
        """An error to raise. The message gives the cause and the remedy."""
        return InputError(f"{self.name}:{line}: {message}")

    def note(self, line: int, what: str, count: int = 1) -> None:
        """Count something that was repaired or left out."""
        self.notes.add(what, f"{self.name}:{line}", count)

    def numbered_id(self, record: Record) -> str:
        """The id of a document that has none."""
        return f"{self.stem}:{record.number}" if self.one_of_many else str(record.number)

    def decode(self, record: Record) -> str:
        """The record as text."""
        data = record.data
        at, cause = data.find(b"\0"), "a NUL byte, so the record is damaged. Remove the byte"
        if at < 0:
            try:
                return data.decode()
            except UnicodeDecodeError as error:
                at = error.start
                cause = f"the byte 0x{data[at]:02X}, which is not UTF-8. Save the file as UTF-8"
        raise self.error(record.line + data.count(b"\n", 0, at), f"This line has {cause}.")
