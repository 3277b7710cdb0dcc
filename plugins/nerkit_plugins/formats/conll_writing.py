"""Documents as IOB2 columns."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from nerkit import Document
from nerkit.io import Notes
from nerkit.io.label_sequences import UNTYPED
from nerkit_plugins.formats.common import as_field, one_line
from nerkit_plugins.formats.segments import Segments, segments


def _labels(document: Document, segmented: Segments, notes: Notes) -> list[str]:
    labels = ["O"] * len(segmented.starts)
    for entity in sorted(document.entities, key=lambda entity: (entity.start - entity.end, entity.start)):
        first, end = bisect_right(segmented.ends, entity.start), bisect_left(segmented.starts, entity.end)
        if first >= end or labels[first] != "O" or labels[end - 1] != "O":
            notes.add("Mentions left out, as they overlap a longer one", f"{entity.text[:40]!r}")
            continue
        if (segmented.starts[first], segmented.ends[end - 1]) != (entity.start, entity.end):
            notes.add("Mentions widened to whole tokens", f"{entity.text[:40]!r}")
        suffix = "" if entity.label == UNTYPED else f"-{as_field(entity.label, '', notes)}"
        labels[first:end] = [f"B{suffix}"] + [f"I{suffix}"] * (end - first - 1)
    return labels


def _cut_at_mentions(document: Document, segmented: Segments) -> Segments:
    """Our own tokens give way to the mentions, so that a name inside a word keeps its bounds."""
    starts, ends = segmented.starts, segmented.ends
    bounds = {at for entity in document.entities for at in (entity.start, entity.end)}
    cuts = [at for at in bounds if (index := bisect_left(starts, at)) and at < ends[index - 1]]
    return segmented._replace(starts=sorted(starts + cuts), ends=sorted(ends + cuts)) if cuts else segmented


def rendered(documents: Sequence[Document], notes: Notes) -> Iterator[bytes]:
    """Each document, under a comment with its id."""
    for document, segmented in zip(documents, segments(documents), strict=True):
        segmented = segmented if document.tokens else _cut_at_mentions(document, segmented)
        text = one_line(document.text)
        words = [text[start:end] for start, end in zip(segmented.starts, segmented.ends, strict=True)]
        if document.tokens and (not text.isascii() or "  " in f" {' '.join(words)} "):
            words = [word.strip() or "_" for word in words]
        if "-DOCSTART-" in text or "#" in text:
            words = [
                f"_{word[1:]}" if word.startswith(("-DOCSTART-", "###M", "# ")) else word for word in words
            ]
        if " ".join(words) != document.text:
            notes.add("Documents whose spacing and offsets change, as a column file keeps only tokens")
        labels = _labels(document, segmented, notes)
        columns = [[one_line(value).strip() or "_" for value in column] for column in document.columns]
        lines = list(map("\t".join, zip(words, *columns, labels, strict=True)))
        firsts = {bisect_left(segmented.starts, start) for start in segmented.sentence_starts}
        for first in firsts - {0, len(lines)}:
            if labels[first][0] == "I":
                notes.add("Sentences joined, as a mention spans them", count=bool(document.sentences))
            else:
                lines[first] = f"\n{lines[first]}"
        yield "\n".join([f"# doc_id = {as_field(document.id, '', notes)}", *lines, "\n"]).encode()


def without_implied_ids(parts: Iterable[bytes]) -> Iterator[bytes]:
    """A reader numbers lone sentences itself, so a plain column file stays free of comments."""
    implied = True
    for number, part in enumerate(parts, 1):
        if implied:
            comment, _, body = part.partition(b"\n")
            implied = comment == b"# doc_id = %d" % number and body.count(b"\n\n") == 1
        yield body if implied else part
