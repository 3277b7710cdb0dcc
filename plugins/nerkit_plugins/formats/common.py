"""Small things that several formats share."""

import re
from collections.abc import Callable, Iterable, Sequence

from nerkit import Document, Passage
from nerkit.io import Notes

_BREAKS = re.compile("[\0\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]")
_NO_ID = frozenset({"", "-", "None"})


def mostly(lines: Sequence[str], test: Callable[[str], object]) -> bool:
    """Whether at least half of the first lines pass, so that a bad record cannot hide a format."""
    sample = lines[:200]
    return bool(sample) and 2 * sum(map(bool, map(test, sample))) >= len(sample)


def document_of(identifier: str, parts: Iterable[tuple[str, str, str]], joiner: str = " ") -> Document:
    """A document from the `(text, section, heading)` of its passages. Empty ones are left out."""
    texts, passages, start = [], [], 0
    for text, section, heading in parts:
        if text:
            texts.append(text)
            passages.append(Passage(start, start + len(text), section, heading))
            start += len(text) + 1
    return Document(identifier, joiner.join(texts), passages=tuple(passages))


def split_ids(field: str) -> tuple[str, ...]:
    """The database ids in a field. Commas stay, as the ids of variants and of gene families have them."""
    field = field.strip()
    if field in _NO_ID:
        return ()
    return tuple(filter(None, map(str.strip, field.split(";")))) if ";" in field else (field,)


def one_line(text: str) -> str:
    """The text with a space for each tab or line break, so that offsets hold."""
    return text if text.isprintable() else _BREAKS.sub(" ", text)


def as_field(value: str, forbidden: str, notes: Notes) -> str:
    """An id or a label without the characters that would break its line."""
    safe = "".join("_" if each in forbidden else each for each in one_line(value).strip()) or "_"
    if safe != value:
        notes.add("Ids or labels respelt to fit the format", f"{value[:40]!r} as {safe[:40]!r}")
    return safe
