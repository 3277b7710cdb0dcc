"""An open input: unpacked, without its byte-order mark, and cut into records as it streams by."""

import codecs
import gzip
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, cast

from nerkit.errors import InputError
from nerkit.io.limits import MAX_EXPANSION, MAX_RECORD_BYTES
from nerkit.io.origin import Origin, Record

STANDARD_INPUT = Path("-")

_BLOCK_BYTES = 1 << 18
_HEAD_BYTES = 1 << 16
_GZIP = b"\x1f\x8b"
_NOT_TEXT = {
    rb"\xff\xfe|\xfe\xff|\0\0\xfe\xff|(?:[^\0]\0){4}|(?:\0[^\0]){4}": "UTF-16 or UTF-32. Save it as UTF-8",
    rb"PK\x03\x04": "a zip archive, or a Word or Excel file. Unpack it, or save it as text or CSV",
    rb"\xd0\xcf\x11\xe0|\{\\rtf": "a Word or Excel file. Save it as text or CSV",
    rb"%PDF-": "a PDF. Extract its text first",
    rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x1f\x8b|.{257}ustar[\0 ]": "an archive. Unpack it first",
}


class _Counting:
    """A stream that knows how much was taken from it, and whose first bytes can be looked at."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.start = stream.read(len(_GZIP))
        self.taken = 0

    def read(self, size: int) -> bytes:
        unread = self.start[self.taken : self.taken + size]
        data = unread + self._stream.read(size - len(unread))
        self.taken += len(data)
        return data


class Input:
    """One input. Look at `head` freely, then use one of `blocks`, `whole`, `lines` and `split`, once."""

    def __init__(self, stream: BinaryIO, origin: Origin, path: Path | None) -> None:
        self.origin = origin
        self.path = path
        """None for standard input."""
        self.suffix = Path(path.name.removesuffix(".gz")).suffix.lower() if path else ""
        self._raw = _Counting(stream)
        raw = cast(BinaryIO, self._raw)
        self._stream = gzip.GzipFile(fileobj=raw, mode="rb") if self._raw.start == _GZIP else raw
        self._unpacked = 0
        self._first = self._read(_HEAD_BYTES).removeprefix(codecs.BOM_UTF8)
        for signature, what in _NOT_TEXT.items():
            if re.match(signature, self._first, re.DOTALL):
                raise InputError(f"{origin.name} is {what}.")
        self.head = self._first.decode(errors="replace")
        """The first 64 kB."""

    @cached_property
    def head_lines(self) -> list[str]:
        """The lines of `head` that are not blank. Only a sole line may be cut short."""
        lines = [line for line in re.split("[\r\n]+", self.head) if line.strip()]
        return lines[:-1] or lines if len(self._first) >= _HEAD_BYTES - len(codecs.BOM_UTF8) else lines

    @property
    def position(self) -> int:
        """How many bytes of the file, as stored, have been read."""
        return self._raw.taken

    def check_size(self, size: int, line: int) -> None:
        """Refuse a record that has grown past the limit."""
        if size > MAX_RECORD_BYTES:
            raise self.origin.error(
                line, f"This record is over the limit of {MAX_RECORD_BYTES >> 20} MB. Split it into several."
            )

    def blocks(self) -> Iterator[bytes]:
        """The content, untouched, in pieces of any size."""
        yield self._first
        while block := self._read(_BLOCK_BYTES):
            yield block

    def whole(self) -> Record:
        """The content, untouched, as one record."""
        blocks = []
        for block in self.blocks():
            blocks.append(block)
            self.check_size(self._unpacked, 1)
        return Record(1, b"".join(blocks))

    def whole_lines(self) -> Iterator[tuple[int, bytes]]:
        """The content in pieces that end where lines do, each with the number of its first line."""
        bare_returns = b"\n" not in self._first and b"\r" in self._first[:-1]
        line, pending = 1, bytearray()
        for block in self.blocks():
            block = block.replace(b"\r", b"\n") if bare_returns else block
            if cut := block.rfind(b"\n") + 1:
                yield line, b"".join((pending, memoryview(block)[:cut]))
                line += block.count(b"\n")
                pending.clear()
            pending += block[cut:]
            self.check_size(len(pending), line)
        if pending:
            yield line, bytes(pending)

    def lines(self) -> Iterator[Record]:
        """Each line that is not blank, without its ending."""
        for first, block in self._plain_lines():
            if not block.isspace():
                for line, data in enumerate(block.split(b"\n"), first):
                    if data and not data.isspace():
                        yield Record(line, data)

    def split(self, start: bytes) -> Iterator[Record]:
        """Runs of lines, cut before each line whose start matches a regular expression. Lines end in LF."""
        cuts = re.compile(b"\n(?=%b)" % start)
        line, parts, size = 1, list[bytes](), 0
        for _, block in self._plain_lines():
            block, begin = b"\n" + block, 1
            for cut in (
                () if block.isspace() and not any(map(bytes.strip, parts[-1:])) else cuts.finditer(block)
            ):
                if cut.end() < len(block):
                    data = b"".join((*parts, block[begin : cut.end()]))
                    if data and not data.isspace():
                        yield Record(line, data)
                    line, parts, size, begin = line + data.count(b"\n"), [], 0, cut.end()
            parts.append(block[begin:])
            size += len(parts[-1])
            self.check_size(size, line)
        if (data := b"".join(parts)).strip():
            yield Record(line, data)

    def _plain_lines(self) -> Iterator[tuple[int, bytes]]:
        # Joining files with `cat` leaves their byte-order marks at the starts of lines.
        for line, block in self.whole_lines():
            if b"\r" in block:
                block = block.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").removesuffix(b"\r")
            if b"\xef" in block:
                block = block.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")
            yield line, block

    def _read(self, size: int) -> bytes:
        name = self.origin.name
        try:
            block = self._stream.read(size)
        except EOFError:
            raise InputError(f"{name} is cut short: its gzip data ends early. Fetch it again.") from None
        except (gzip.BadGzipFile, zlib.error) as error:
            raise InputError(f"{name} is a damaged gzip file: {error}. Fetch it again.") from None
        except OSError as error:
            raise InputError(f"Cannot read {name}: {error.strerror or error}.") from None
        self._unpacked += len(block)
        if self._unpacked > max(MAX_RECORD_BYTES, MAX_EXPANSION * self.position):
            raise InputError(
                f"{name} unpacks to over the limit of {MAX_EXPANSION} times its size. "
                "If you trust it, unpack it first."
            )
        return block


@contextmanager
def opened(path: Path) -> Iterator[Input]:
    """Open a file, or `-` for standard input."""
    if path == STANDARD_INPUT:
        yield Input(sys.stdin.buffer, Origin("standard input", "stdin"), None)
        return
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(path.open("rb"))
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
        name = str(path).encode(errors="replace").decode()  # A name that is not UTF-8 must still be writable.
        yield Input(stream, Origin(name, Path(Path(name).name.removesuffix(".gz")).stem), path)
