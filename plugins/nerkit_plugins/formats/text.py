"""Plain text."""

import re
from collections.abc import Iterator

from nerkit import Document
from nerkit.io import Format, Input, Origin, Record

_STRUCTURED = re.compile(r'\s*(?:<\?xml|<!DOCTYPE|\{\s*"|\[\s*\{|<(\w+)[^<>]*>\s*<\w)', re.IGNORECASE)
_OTHER_SUFFIXES = frozenset(
    {".jsonl", ".json", ".xml", ".nxml", ".conll", ".iob", ".iob2", ".pubtator", ".nbib"}
)


class Text(Format):
    """Plain text: the whole file is one document, named after it."""

    rank = -100

    def recognises(self, source: Input) -> bool:
        if _STRUCTURED.match(source.head):
            return False
        if source.suffix in _OTHER_SUFFIXES:
            source.origin.note(1, "Files read as plain text, since their content belies their extension")
        return True

    def records(self, source: Input) -> Iterator[Record]:
        yield source.whole()

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        yield Document(origin.stem, origin.decode(record))


class Lines(Format):
    """Plain text with a document on each line, whose number is its id. Only `--from lines` chooses it."""

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        identifier = origin.numbered_id(Record(record.line, b"", number=record.line))
        yield Document(identifier, origin.decode(record))
