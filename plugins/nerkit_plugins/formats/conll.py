"""Column files: a token on each line, its label last, and a blank line after each sentence."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nerkit import Document, Entity, Span, spans_of_words
from nerkit.io import Format, Input, Notes, Origin, Record
from nerkit.io.label_sequences import Scheme, runs, scheme_of, split_label
from nerkit_plugins.formats.conll_writing import rendered, without_implied_ids

ILL_FORMED = "Mentions with an invalid label sequence"

_MARKER = r"-DOCSTART-|###MEDLINE:([^\t\n]*)|#[ \t]*(?:doc_id|newdoc id)[ \t]*=([^\t\n]*)|#[ \t]*newdoc\b"
_MARKER_LINE = re.compile(_MARKER)
_MARKER_START = re.compile(rb"\s*(?:%b)" % _MARKER.encode())
_HEADINGS = frozenset({"label", "labels", "tag", "tags", "ner", "ner_tag", "ner_tags", "iob", "bio", "class"})


class _Layout(NamedTuple):
    separator: str | None
    """None stands for any run of spaces and tabs."""
    width: int
    scheme: Scheme
    has_offsets: bool
    labelled: float
    """The share of the first lines that end in a label."""


def _cells(line: str, separator: str | None) -> list[str]:
    if separator is None:
        return re.findall(r"[^ \t]+", line)
    if separator == "\t":
        return [cell.strip(" ") for cell in line.rstrip(" \t").split("\t")] if line.strip() else []
    try:
        return [cell.strip(" ") for cell in next(csv.reader([line.rstrip(f" \t{separator}")]))]
    except csv.Error:
        return [line]


def _layout_with(lines: list[str], separator: str | None) -> _Layout:
    rows = [row for line in lines if (row := _cells(line, separator))]
    labelled = [row for row in rows if len(row) > 1 and split_label(row[-1])]
    width = Counter(map(len, labelled or rows)).most_common(1)[0][0] if rows else 1
    full = [row for row in rows if len(row) == width]
    # Offsets, as some converters add them, say nothing about a word and would only mislead a learner.
    has_offsets = width > 3 and all(row[1].isdecimal() and row[2].isdecimal() for row in labelled or full)
    share = len(labelled) / max(len(rows), 1)
    return _Layout(separator, width, scheme_of(row[-1] for row in full), has_offsets, share)


def _token_lines(source: Input) -> list[str]:
    return [line for line in source.head_lines if not _MARKER_LINE.match(line) and not line.startswith("# ")]


def _best_layout(lines: list[str]) -> _Layout:
    separators = [each for each in "\t,;" if 2 * sum(each in line for line in lines) > len(lines)]
    layouts = [_layout_with(lines, separator) for separator in [*separators, None]]
    return max(layouts, key=lambda layout: round(layout.labelled, 1))


class Conll(Format):
    """CoNLL columns. Reads IOB1, IOB2, IOBES, BILOU and IO, with the label last; writes IOB2."""

    extensions = (".conll", ".iob", ".iob2", ".bio")
    rank = 5
    holds = frozenset({"tokens", "sentences", "columns"})

    def recognises(self, source: Input) -> bool:
        if any(map(_MARKER_LINE.match, source.head_lines[:1])):
            return True
        lines = [line[:1000] for line in _token_lines(source)[:100]]
        layout = _best_layout(lines)
        if len(lines) < 3 and layout.separator != "\t":  # A line of prose may end in `protein kinase B`.
            return layout.labelled == 1 and all(re.search(r"[ ,;](O|\w-\w+)\s*$", line) for line in lines)
        return layout.labelled >= 0.5 and (
            layout.width < 4 or any(line.rstrip()[-1] == "O" for line in lines)
        )

    def records(self, source: Input) -> Iterator[Record]:
        lines = _token_lines(source)
        layout = _best_layout(lines[:100])
        source.origin.layout = layout = _layout_with(lines[:3000], layout.separator)
        blank = rb"[ \t%b]*+\n" % (layout.separator or "").encode()
        document: list[Record] = []
        size = 0
        for piece in source.split(rb"%b|%b" % (blank, _MARKER.encode())):
            if b"#" in piece.data[:4] and not _MARKER_START.match(piece.data) and _only_comments(piece.data):
                continue
            if (opens := _MARKER_START.match(piece.data)) and document:
                if opens.lastindex and not re.search(rb"(?m)^(?!-DOCSTART-)\s*\S", _joined(document).data):
                    document.clear()  # One document may be opened in both ways.
                else:
                    yield _joined(document)
                document, size = [], 0
            if opens or document:
                document.append(piece)
                size += len(piece.data)
                source.check_size(size, document[0].line)
            elif piece.data.strip(b" \t\n,;"):
                yield piece
        if document:
            yield _joined(document)

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        layout: _Layout = origin.layout
        lines = origin.decode(record).split("\n")
        marker = _MARKER_LINE.match(lines[0])
        identifier = (marker and (marker[1] or marker[2] or "").strip()) or origin.numbered_id(record)
        rows, line_numbers, ends = _rows(lines, record, origin, skip=1 if marker else 0)
        if not rows and not marker:
            return
        words, *columns = zip(*rows, strict=True) if rows else [()]
        labels = columns.pop() if columns else ()
        text, tokens = " ".join(words), spans_of_words(words)
        entities, sentences, first = [], list[Span](), 0
        scheme = "iob2" if origin.strict and layout.scheme == "io" else layout.scheme
        for end in ends:
            sentences.append((tokens[first][0], tokens[end - 1][1]))
            for run in runs(labels[first:end], scheme):
                if not run.well_formed:
                    outcome = "dropped" if origin.strict else "read leniently"
                    origin.note(line_numbers[first + run.first], f"{ILL_FORMED}, {outcome}")
                if run.well_formed or not origin.strict:
                    start, stop = tokens[first + run.first][0], tokens[first + run.last][1]
                    entities.append(Entity(start, stop, text[start:stop], run.type))
            first = end
        extra = tuple(columns[2:] if layout.has_offsets else columns)
        yield Document(identifier, text, entities, tokens=tokens, sentences=tuple(sentences), columns=extra)

    def render(self, documents: Sequence[Document], notes: Notes) -> Iterable[bytes]:
        return rendered(documents, notes)

    def assemble(self, parts: Iterable[bytes]) -> Iterator[bytes]:
        return without_implied_ids(parts)


def _only_comments(data: bytes) -> bool:
    return all(
        line.startswith(b"# ") and not split_label(line.split()[-1].decode("latin-1"))
        for line in data.strip().split(b"\n")
    )


def _joined(pieces: list[Record]) -> Record:
    """The pieces as they stood in the file, blank lines and all, so that line numbers hold."""
    parts, line = [], pieces[0].line
    for piece in pieces:
        parts += [b"\n" * (piece.line - line), piece.data]
        line = piece.line + piece.data.count(b"\n")
    return Record(pieces[0].line, b"".join(parts))


def _rows(
    lines: list[str], record: Record, origin: Origin, skip: int
) -> tuple[list[list[str]], list[int], list[int]]:
    """The cells of each token, its line number, and the number of tokens at the end of each sentence."""
    separator, width, scheme, _, _ = layout = origin.layout
    rows: list[list[str]] = []
    line_numbers, ends = [], [0]
    quick, valid = separator or " ", set[str]()
    for number, line in enumerate(lines[skip:], record.line + skip):
        row = line.split(quick)
        if len(row) != width or row[-1] not in valid or not row[0].isalnum() or "" in row:
            row = _cells(line, separator)
            if not row:
                ends += [len(rows)] * (len(rows) > ends[-1])
                continue
            is_token = len(row) == width and (width == 1 or scheme == "plain" or split_label(row[-1]))
            if not is_token or not row[0].strip() or (number == 1 and row[-1].lower() in _HEADINGS):
                _skip_or_refuse(line, row, number, layout, origin)
                continue
            if separator in ("\t", None):
                valid.add(row[-1])
        rows.append(row)
        line_numbers.append(number)
    return rows, line_numbers, ends[1:] + [len(rows)] * (len(rows) > ends[-1])


def _skip_or_refuse(line: str, row: list[str], number: int, layout: _Layout, origin: Origin) -> None:
    if (
        line.startswith("#")
        and not line.startswith("#\t")
        and len(line.strip()) > 1
        and not split_label(row[-1])
    ):
        return
    if number == 1 and row[-1].lower() in _HEADINGS:
        return
    if not row[0].strip():
        raise origin.error(number, "This line has no token. Give it one, or remove it.")
    if len(row) == layout.width:
        cause = f"{row[-1][:40]!r} is not a label. The last column must hold O, or a label such as B-Gene"
    else:
        cause = f"This line has {len(row)} where the others have {layout.width} columns: {line[:60]!r}"
    remedy = "If it is a title, remove it or start it with #" if number == 1 else "Mend the line"
    spaces = ", and put tabs between columns if a token has a space" * (layout.separator is None)
    raise origin.error(number, f"{cause}. {remedy}{spaces}.")
