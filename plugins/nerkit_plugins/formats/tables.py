"""CSV and TSV: read with a row for each document, written with a row for each mention."""

import csv
from collections.abc import Iterator, Sequence
from typing import ClassVar

from nerkit import Document, InputError
from nerkit.io import Format, Input, Notes, Origin, Record
from nerkit_plugins.formats import mention_tables
from nerkit_plugins.formats.common import document_of
from nerkit_plugins.formats.table_layout import (
    ID_COLUMNS,
    TEXT_COLUMNS,
    TITLE_COLUMNS,
    Layout,
    cells,
    find_layout,
    rows,
)


def _column(layout: Layout, names: Sequence[str]) -> int | None:
    return next((layout.keys.index(name) for name in names if name in layout.keys), None)


class Csv(Format):
    """CSV. Reads a `text` column, or `title` and `abstract`; writes a row for each mention."""

    extensions: ClassVar[tuple[str, ...]] = (".csv",)
    rank = 4
    holds = frozenset({"score", "ids", "passages", "sentences"})
    delimiter = ","

    def recognises(self, source: Input) -> bool:
        if source.suffix in self.extensions:
            return bool(find_layout(source, self.delimiter)) or self.delimiter in source.head_lines[0]
        if not (layout := find_layout(source)) or (layout.separator == "\t") != (self.delimiter == "\t"):
            return False
        # Prose may hold the line `title, abstract`, but then the next lines have other numbers of commas.
        below = source.head_lines[layout.above + 1 :][:20]
        fitting = sum(line.count(layout.separator) >= len(layout.keys) - 1 for line in below)
        short = all(len(name.split()) <= 4 for name in layout.header)
        return short and (2 * fitting >= len(below) or '"' in "".join(below[:1]))

    def records(self, source: Input) -> Iterator[Record]:
        origin = source.origin
        if not source.head_lines:
            return
        if not (layout := find_layout(source, self.delimiter)):
            raise origin.error(
                1,
                f"No column is headed text, title or abstract; the first line is {source.head_lines[0][:80]!r}. "
                "Give the text's column such a header, or read the file with --from text.",
            )
        if mention_tables.lists_mentions(layout):
            raise InputError(
                f"{origin.name} lists mentions but has no documents. To score it, give it to `nerkit eval` as "
                "--pred (in Python, `onto=`). To keep documents, write JSONL."
            )
        title, text = _column(layout, TITLE_COLUMNS), _column(layout, TEXT_COLUMNS)
        if text is None and {"pmid", "citation"} <= set(layout.keys):
            origin.notes.add(
                "Files with titles only, as PubMed's CSV export has no abstracts; for those, choose "
                "Save > Format: PubMed (MEDLINE text), or Send to > Citation manager (.nbib)",
                origin.name,
            )
        for index in (title, text):
            if index is not None and layout.keys.count(layout.keys[index]) > 1:
                message = f"Two columns are headed {layout.header[index]!r}. Rename one."
                raise origin.error(layout.above + 1, message)
        if title is not None and text is None and "citation" not in layout.keys:
            origin.notes.add("Files with titles only, as no column is headed text or abstract", origin.name)
        origin.note(1, "Lines above the header, left out", layout.above)
        identifier = _column(layout, ID_COLUMNS)
        others = [(at, name) for at, name in enumerate(layout.header) if at not in (identifier, title, text)]
        origin.layout = layout, identifier, title, text, others
        yield from rows(source, layout)

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        layout, identifier_at, title_at, text_at, others = origin.layout
        row = read_row(record, origin, layout)
        if row[0] == layout.header[0] and row == layout.header:  # Files were joined.
            return
        identifier = (identifier_at is not None and row[identifier_at]) or origin.numbered_id(record)
        if title_at is None:
            document = Document(identifier, row[text_at])
        else:
            body = [] if text_at is None else [(row[text_at], _section(layout.keys[text_at]), "")]
            document = document_of(identifier, [(row[title_at], "title", ""), *body])
        document.metadata = {name or f"column {at + 1}": row[at] for at, name in others if row[at]}
        yield document

    def annotate(self, source: Input, documents: list[Document]) -> list[Document] | None:
        if not (layout := find_layout(source)) or not mention_tables.lists_mentions(layout):
            return None
        listed = ((record.line, read_row(record, source.origin, layout)) for record in rows(source, layout))
        return mention_tables.annotated(documents, listed, layout, source.origin)

    @property
    def header(self) -> bytes:  # type: ignore[override]
        return mention_tables.as_table([mention_tables.MENTION_COLUMNS], self.delimiter)

    def render(self, documents: Sequence[Document], notes: Notes) -> Iterator[bytes]:
        for table in mention_tables.mention_rows(documents, notes):
            yield mention_tables.as_table(table, self.delimiter)


class Tsv(Csv):
    """TSV. Reads a `text` column, or `title` and `abstract`; writes a row for each mention."""

    extensions = (".tsv", ".tab")
    delimiter = "\t"


class Summary(Format):
    """TSV with a row for each name in each document: its label, count, best score and ids."""

    extensions = (".summary.tsv",)
    holds = frozenset({"score", "ids"})
    header = b"document\ttext\tlabel\tcount\tscore\tids\n"

    def render(self, documents: Sequence[Document], notes: Notes) -> Iterator[bytes]:
        for table in mention_tables.summary_rows(documents, notes):
            yield mention_tables.as_table(table, "\t")


def _section(key: str) -> str:
    return "abstract" if key.startswith("abstract") else "paragraph"


def read_row(record: Record, origin: Origin, layout: Layout) -> list[str]:
    """A cell for each column, without the spaces around it."""
    try:
        row = [cell.strip() for cell in cells(origin.decode(record), layout.separator)]
    except csv.Error as error:
        message = f"This row's quotes are wrong: {error}. Double each quote inside a quoted cell."
        raise origin.error(record.line, message) from None
    width = len(layout.keys)
    if any(row[width:]):
        cause = f"This row has {len(row)} cells but the header has {width}"
        raise origin.error(
            record.line, f"{cause}. Put quotes around a cell that has {layout.separator!r} in it."
        )
    if len(row) < width:
        origin.note(record.line, "Rows with fewer cells than the header")
    return row[:width] + [""] * (width - len(row))
