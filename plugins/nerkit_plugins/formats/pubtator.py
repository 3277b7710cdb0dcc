"""PubTator: a title line, an abstract line, and a line for each mention."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from nerkit import Document, Passage
from nerkit.io import Claim, Format, Input, Notes, Origin, Record, Unit, place
from nerkit_plugins.formats.common import as_field, one_line, split_ids

_TEXT_LINE = re.compile(r"([^|\t]*)\|([taTA])\|")
# Editors turn tabs into spaces. The mention's length then tells where it ends.
_SPACED_MENTION = re.compile(r"\s*(\S+) +(\d{1,12}) +(\d{1,12}) +(.*)")
_ids = lru_cache(4096)(split_ids)


class PubTator(Format):
    """PubTator. Offsets count the title, one space and the abstract."""

    extensions = (".pubtator",)
    rank = 20
    holds = frozenset({"ids", "passages"})

    def recognises(self, source: Input) -> bool:
        return any(map(_TEXT_LINE.match, source.head_lines[:6])) and source.head.lstrip()[:1] not in '<{["'

    def records(self, source: Input) -> Iterator[Record]:
        lines = source.head_lines
        source.origin.layout = len(lines) > 1 and all(line[-1] in " \t" for line in lines)
        for record in source.split(rb"[^|\t\n]*+\|[tT]\|"):
            if record.line == 1 and not re.search(rb"\|[taTA]\||\t\d+\t", record.data):
                source.origin.note(1, "Lines above the first record, left out", len(record.data.splitlines()))
            else:
                yield record
        if lines and not any(map(_TEXT_LINE.match, lines)):
            raise source.origin.error(
                1, "There is no line `ID|t|title`, so this is not PubTator. Check --from."
            )

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        lines = origin.decode(record).split("\n")
        if not (opening := _TEXT_LINE.match(lines[0])) or opening[2] not in "tT":
            raise origin.error(record.line, "A record must start with `ID|t|title`. Add that line.")
        identifier, title, abstract = opening[1].strip(), lines[0][opening.end() :], None
        claims = []
        for number, line in enumerate(lines[1:], record.line + 1):
            fields = line.split("\t")
            if len(fields) > 4 and fields[0] == identifier and _is_span(fields[1], fields[2]):
                ids = _ids(fields[5]) if len(fields) > 5 else ()
                start, end = int(fields[1]), int(fields[2])
                claims.append(Claim(number, start, end, fields[3], fields[4].strip(), None, ids))
            elif not line or line.isspace():
                continue
            elif abstract is None and (part := _TEXT_LINE.match(line)) and part[1].strip() == identifier:
                abstract = line[part.end() :]
            else:
                claims += _unusual_line(line, number, identifier, origin)
        abstract = abstract or ""
        if origin.layout:  # Every line is padded.
            title, abstract = title.rstrip(" \t"), abstract.rstrip(" \t")
        text = f"{title} {abstract}" if abstract else title
        passages = [Passage(0, len(title), "title")] if title else []
        passages += [Passage(len(title) + 1, len(text), "abstract")] if abstract else []
        entities, problems = place(text, claims, origin, _unpadded(title))
        yield Document(identifier, text, entities, tuple(passages), problems=problems)

    def render(self, documents: Sequence[Document], notes: Notes) -> Iterator[bytes]:
        for document in documents:
            identifier, text = document.id, one_line(document.text)
            identifier = identifier if identifier.isalnum() else as_field(identifier, '|\ufeff<{["', notes)
            notes.add("Documents whose tabs and line breaks became spaces", count=text != document.text)
            notes.add("Documents whose passages were merged into two", count=len(document.passages) > 2)
            cut = document.passages[0].end if len(document.passages) > 1 else len(text)
            if document.passages and document.passages[0].start == 1:
                cut = 0
            if cut + 1 >= len(text) or text[cut] != " ":
                cut = len(text)
            lines = [f"{identifier}|t|{text[:cut]}\n{identifier}|a|{text[cut + 1 :]}\n"]
            for entity in document.entities:
                start, end, label = entity.start, entity.end, entity.label
                label = label if label.isalnum() else as_field(label, "", notes)
                ids = one_line(";".join(entity.ids)) or "-"
                lines.append(f"{identifier}\t{start}\t{end}\t{text[start:end]}\t{label}\t{ids}\n")
            yield ("".join(lines) + "\n").encode()


def _is_span(start: str, end: str) -> bool:
    return start.isdecimal() and end.isdecimal() and len(start) + len(end) < 25


def _unpadded(title: str) -> list[Unit]:
    if not (padding := len(title) - (length := len(title.rstrip()))):
        return []
    return [Unit("leave out the spaces after the title", lambda at: at + padding * (at > length))]


def _unusual_line(line: str, number: int, identifier: str, origin: Origin) -> list[Claim]:
    fields = [field.strip() for field in line.strip().split("\t")]
    if len(fields) == 1 and (spaced := _SPACED_MENTION.match(line)):
        length = int(spaced[3]) - int(spaced[2])
        fields = [*spaced.group(1, 2, 3), spaced[4][:length], *spaced[4][length:].split(maxsplit=1)]
    if fields[0] == identifier and len(fields) > 4 and _is_span(fields[1], fields[2]):
        ids = split_ids("".join(fields[5:6]))
        return [Claim(number, int(fields[1]), int(fields[2]), fields[3], fields[4], None, ids)]
    if fields[0] == identifier and len(fields) in (4, 5) and not any(map(str.isdigit, fields[1])):
        origin.note(number, "Relations left out")
        return []
    other = part[1].strip() if (part := _TEXT_LINE.match(line)) else fields[0]
    if (part or len(fields) > 4) and other != identifier:
        cause = f"This line is of document {other[:40]!r} but stands in {identifier[:40]!r}"
        raise origin.error(number, f"{cause}. Mend the id, or add the missing `ID|t|title` line.")
    raise origin.error(
        number,
        "Expected one `ID|a|abstract` line, then ID, start, end, text and type with tabs between, "
        f"but found {line[:60]!r}. Mend the line.",
    )
