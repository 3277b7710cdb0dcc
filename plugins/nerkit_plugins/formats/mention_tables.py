"""Tables of mentions, safe to open in a spreadsheet."""

import csv
import io
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from nerkit import Document, Entity
from nerkit.io import Claim, Notes, Origin, is_formula, place
from nerkit_plugins.formats.common import one_line, split_ids
from nerkit_plugins.formats.segments import segments
from nerkit_plugins.formats.table_layout import Layout

MENTION_COLUMNS = ("document", "section", "start", "end", "text", "label", "score", "ids", "sentence")

Row = Sequence[object]

# Each row repeats its sentence, so an endless one must be clipped to keep the table's size linear.
_SENTENCE_REACH = 1000


def _cell(text: str, notes: Notes) -> str:
    text = one_line(text)
    if not is_formula(text):
        return text
    notes.add("Cells given a leading apostrophe, so that a spreadsheet does not run them as formulas")
    return f"'{text}"


def _uncell(text: str) -> str:
    return text[1:] if text[:1] == "'" and is_formula(text[1:]) else text


def as_table(rows: Iterable[Row], delimiter: str) -> bytes:
    """Rows, quoted where they need it."""
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return table.getvalue().encode()


def _with_mentions(documents: Sequence[Document], notes: Notes) -> list[Document]:
    kept = [document for document in documents if document.entities]
    notes.add("Documents that have no mention, and so no row", count=len(documents) - len(kept))
    notes.add("Documents that lose their whole text, as a table lists only mentions", count=len(kept))
    return kept


def mention_rows(documents: Sequence[Document], notes: Notes) -> Iterator[list[Row]]:
    """For each document that has mentions, their rows."""
    documents = _with_mentions(documents, notes)
    found = segments([document for document in documents if not document.sentences])
    for document in documents:
        starts = [start for start, _ in document.sentences] or next(found).sentence_starts
        starts = [0, *starts[1:], len(document.text)]
        passage_starts = [passage.start for passage in document.passages]
        identifier, rows = _cell(document.id, notes), list[Row]()
        for entity in document.entities:
            start, end = entity.start, entity.end
            before = bisect_right(passage_starts, start)
            section = document.passages[before - 1].section if before else ""
            left = max(starts[bisect_right(starts, start) - 1], start - _SENTENCE_REACH)
            right = min(starts[bisect_left(starts, end)], end + _SENTENCE_REACH)
            texts = (
                section,
                entity.text,
                entity.label,
                ";".join(entity.ids),
                document.text[left:right].strip(),
            )
            section, text, label, ids, sentence = (_cell(each, notes) for each in texts)
            rows.append((identifier, section, start, end, text, label, entity.score, ids, sentence))
        yield rows


def summary_rows(documents: Sequence[Document], notes: Notes) -> Iterator[list[Row]]:
    """For each document that has mentions, a row for each name, the most frequent first."""
    for document in _with_mentions(documents, notes):
        names = defaultdict[tuple[str, str], list[Entity]](list)
        for entity in document.entities:
            names[entity.text, entity.label].append(entity)
        identifier, rows = _cell(document.id, notes), list[Row]()
        for (text, label), mentions in sorted(names.items(), key=lambda item: -len(item[1])):
            score = max((each.score for each in mentions if each.score is not None), default=None)
            ids = ";".join(dict.fromkeys(each for mention in mentions for each in mention.ids))
            cells = _cell(text, notes), _cell(label, notes), len(mentions), score, _cell(ids, notes)
            rows.append((identifier, *cells))
        yield rows


def lists_mentions(layout: Layout) -> bool:
    """Whether a table has a row for each mention, not for each document."""
    return {"document", "start", "end", "text", "label"} <= set(layout.keys)


def annotated(
    documents: list[Document], rows: Iterable[tuple[int, list[str]]], layout: Layout, origin: Origin
) -> list[Document]:
    """The documents with the mentions that the rows list."""
    claims: dict[str, list[Claim]] = {document.id: [] for document in documents}
    for line, row in rows:
        cell = defaultdict(str, zip(layout.keys, map(_uncell, row), strict=True))
        if cell["document"] not in claims:
            raise origin.error(
                line, f"The gold data has no document {cell['document']!r}. Name what was tagged."
            )
        try:
            start, end = int(cell["start"]), int(cell["end"])
            score = float(cell["score"].replace(",", ".")) if cell["score"] else None
        except ValueError:
            raise origin.error(line, "The start, end and score must be numbers. Mend the row.") from None
        claim = Claim(line, start, end, cell["text"], cell["label"], score, split_ids(cell["ids"]))
        claims[cell["document"]].append(claim)
    placed = ((each, *place(each.text, claims[each.id], origin)) for each in documents)
    return [
        structs.replace(each, entities=entities, problems=problems) for each, entities, problems in placed
    ]
