"""Finding a table's header and separator, and cutting it into rows."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from nerkit.io import MAX_RECORD_BYTES, Input, Record

ID_COLUMNS = ("id", "pmid", "pubmedid", "document", "documentid", "docid", "pmcid", "doi")
TITLE_COLUMNS = ("title", "articletitle")
TEXT_COLUMNS = ("text", "abstract", "abstractnote", "abstracttext", "sentence", "content", "body", "fulltext")

_LINES_ABOVE_HEADER = 20


class Layout(NamedTuple):
    """How a table is written."""

    separator: str
    header: list[str]
    keys: list[str]
    """The header in lower case, with only its letters and digits."""
    above: int
    """How many lines that are not blank stand above the header."""


def cells(row: str, separator: str) -> list[str]:
    """The cells of one row. Raises `csv.Error` for a stray quote."""
    if not row.startswith('"') and f'{separator}"' not in row and f'{separator} "' not in row:
        return row.split(separator)
    if len(row) > csv.field_size_limit():
        csv.field_size_limit(MAX_RECORD_BYTES)
    try:
        return next(csv.reader([row.rstrip(" ")], delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        if separator != "\t":
            raise
        return row.split(separator)  # Tab-separated files seldom quote, so the quote is the text's own.


def find_layout(source: Input, lone: str = "") -> Layout | None:
    """The first line that names a text column. With `lone`, a separator, that may be the only column."""
    for above, line in enumerate(source.head_lines[:_LINES_ABOVE_HEADER]):
        for separator in sorted("\t,;|", key=line.count, reverse=True):
            try:
                header = [cell.strip() for cell in cells(line, separator)]
            except csv.Error:
                continue
            keys = [re.sub(r"[\W_]+", "", name.lower()) for name in header]
            names_text = any(key in TEXT_COLUMNS + TITLE_COLUMNS for key in keys)
            if names_text and (len(keys) > 1 or lone) and max(map(len, header)) < 80:
                return Layout(separator if len(keys) > 1 else lone, header, keys, above)
    return None


def rows(source: Input, layout: Layout) -> Iterator[Record]:
    """Each row below the header that is not blank. A quoted cell may run over several lines."""
    separator = re.escape(layout.separator.encode())
    closed_cells = rb'(?:(?: *+"(?:[^"]++|"")*+"[^%b]*+|(?! *")[^%b]*+)%b)*+' % ((separator,) * 3)
    open_cell = re.compile(closed_cells + rb' *+"(?:[^"]++|"")*+\Z')
    separators = layout.separator.encode()
    to_skip, first, pending = layout.above + 1, 0, bytearray()
    for number, block in source.whole_lines():
        if not pending and block.isspace():
            continue
        for line, data in enumerate(block.removesuffix(b"\n").split(b"\n"), number):
            if to_skip:
                to_skip -= bool(data.strip())
                continue
            if b'"' in data or pending:
                is_open = open_cell.match(b'"' + data if pending else data) is not None
                # A line with every tab in it is a whole row, whose text happens to open with a quote.
                full = (
                    separators == b"\t" and len(layout.keys) > 1 and data.count(b"\t") >= len(layout.keys) - 1
                )
                if is_open and (pending or not full):
                    first = first if pending else line
                    pending += data + b"\n"
                    source.check_size(len(pending), first)
                    continue
                if pending:
                    line, data = first, bytes(pending + data)
                    pending.clear()
            if data.strip(b' \r"' + separators):
                yield Record(line, data.removesuffix(b"\r"))
    if pending:
        raise source.origin.error(first, "A quote opens here and never closes. Close it, or double it.")
