"""Cutting a JSON file of any size into the objects at one depth, without parsing it."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgspec

from nerkit.io import MAX_NESTING, Input, Origin, Record

if TYPE_CHECKING:
    from nerkit import Array


class Brackets:
    """Follows the depth of brackets outside strings, from block to block."""

    def __init__(self) -> None:
        self.depth = 0
        self.in_string = False
        self._escaped = False

    def scan(self, block: bytes) -> "tuple[Array, Array, Array]":
        """The position of each bracket, its byte, and the depth after it."""
        import numpy as np

        if self._escaped:
            block = b"_" + block[1:]
        if b"\\" in block:
            block = re.sub(rb'\\[\\"]', b"__", block)
        self._escaped = block.endswith(b"\\")
        data = np.frombuffer(block, np.uint8)
        folded = data | 32  # Square brackets become braces.
        places = np.flatnonzero((data == 34) | (folded == 123) | (folded == 125))
        quotes = data[places] == 34
        quoted = np.logical_xor.accumulate(quotes) ^ self.in_string
        places = places[~(quoted | quotes)]
        depths = self.depth + np.cumsum(124 - folded[places].astype(np.int64))
        self.in_string = bool(quoted[-1]) if len(quoted) else self.in_string
        self.depth = int(depths[-1]) if len(depths) else self.depth
        return places, data[places], depths


def objects(source: Input, depth: int) -> Iterator[Record]:
    """Each object at a depth, where the outermost bracket is at 1."""
    brackets, line = Brackets(), 1
    parts: list[bytes] = []
    opened_at = size = 0
    for block in source.blocks():
        places, marks, depths = brackets.scan(block)
        if len(depths) and depths.max() > MAX_NESTING:
            raise source.origin.error(line, f"The JSON is nested past the limit of {MAX_NESTING} levels.")
        begin = 0
        for place in places[
            ((marks == 123) & (depths == depth)) | ((marks == 125) & (depths == depth - 1))
        ].tolist():
            line += block.count(b"\n", begin, place)
            if (block[place] == 123) == bool(opened_at):
                raise source.origin.error(
                    line, "The JSON's brackets do not match. Mend or fetch the file again."
                )
            if opened_at:
                yield Record(opened_at, b"".join((*parts, block[begin : place + 1])))
            opened_at, begin, parts, size = 0 if opened_at else line, place, [], 0
        line += block.count(b"\n", begin)
        if opened_at:
            parts.append(block[begin:])
            size += len(parts[-1])
            source.check_size(size, opened_at)
    if brackets.depth or brackets.in_string or opened_at:
        cause = "The JSON ends with a bracket or a string left open, so the file is cut short or damaged"
        raise source.origin.error(opened_at or line, f"{cause}. Fetch it again.")


def decode(record: Record, origin: Origin, decoder: "msgspec.json.Decoder[Any] | None" = None) -> Any:
    """A record's JSON value."""
    try:
        return (decoder or msgspec.json).decode(record.data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        origin.decode(record)
        at = re.search(r"\(byte (\d+)\)", str(error))
        line = record.line + (record.data.count(b"\n", 0, int(at[1])) if at else 0)
        raise origin.error(line, f"Cannot read this record: {error}. Mend or remove it.") from None
