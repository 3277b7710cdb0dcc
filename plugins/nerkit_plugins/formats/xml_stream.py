"""Cutting an XML file of any size into elements, and parsing each on its own.

The parser never sees the file's DOCTYPE, so it can load no DTD, file or URL, and expand no entity.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nerkit.io import MAX_NESTING, Input, Origin, Record

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_ROOT = re.compile(r"(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+<([\w:.-]+)", re.DOTALL)
_ENCODING = re.compile(r"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_NAMESPACE = re.compile(r"""\sxmlns:(\w+)\s*=\s*["']([^"'<&]+)""")
_NAMED_CHARACTER = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w{2,32});", re.DOTALL)
# libxml2 takes a longer text only if its other limits are lifted too.
_LONGEST_USUAL = 9_000_000
_LONGEST_TAG = 4096


def root_of(source: Input) -> str:
    """The name of the outermost element, if the input is XML."""
    return found[1] if (found := _ROOT.match(source.head)) else ""


def elements(source: Input, *names: str) -> Iterator[Record]:
    """Each outermost element with one of these names."""
    origin, root = source.origin, root_of(source)
    if not root:
        if source.head.strip():
            raise origin.error(1, "This is not XML. Check --from.")
        return
    spaces = "".join(f' xmlns:{name}="{uri}"' for name, uri in dict(_NAMESPACE.findall(source.head)).items())
    encoding = found[1] if (found := _ENCODING.match(source.head)) else "UTF-8"
    origin.layout = f'<?xml version="1.0" encoding="{encoding}"?><file{spaces}>'.encode()
    marks = re.compile(rb"<!--|<(/?)(%b)(?:\s[^<>]*+|/)?>" % "|".join((*names, re.escape(root))).encode())
    pending, line, searched, open_roots = bytearray(), 1, 0, 0
    for block in source.blocks():
        pending += block
        done = 0
        while mark := marks.search(pending, done):
            line += pending.count(b"\n", done, mark.start())
            done, name, end = mark.start(), mark[2] and mark[2].decode(), mark.end()
            if not name:
                end = found_at + 3 if (found_at := pending.find(b"-->", max(end, searched))) >= 0 else -1
            elif mark[1] and name in names:
                raise origin.error(line, f"</{name}> closes nothing, so the file is damaged. Fetch it again.")
            elif not mark[0].endswith(b"/>"):
                if name in names:
                    end = _end_of(pending, mark, searched)
                else:
                    open_roots += -1 if mark[1] else 1
            if end < 0:
                break
            data = bytes(pending[done:end])
            if name in names:
                yield Record(line, data)
            line, done, searched = line + data.count(b"\n"), end, 0
        else:  # Only an unfinished tag is worth keeping.
            last = pending.rfind(b"<", max(done, len(pending) - _LONGEST_TAG))
            last = last if last >= 0 else len(pending)
            line, done = line + pending.count(b"\n", done, last), last
        unfinished = mark is not None
        del mark, pending[:done]
        searched = max(0, len(pending) - _LONGEST_TAG) * unfinished
        source.check_size(len(pending), line)
    if unfinished or open_roots > 0:
        raise origin.error(
            line, "The XML ends with an element left open, so it is cut short. Fetch it again."
        )


def hidden_at(data: bytes | bytearray, start: int, end: int) -> int:
    """Where a comment or CDATA opens, or -1. Looking for the rare `!` alone is many times quicker."""
    return data.find(b"<!", start, end) if data.find(b"!", start, end) >= 0 else -1


def _end_of(data: bytearray, opening: "re.Match[bytes]", searched: int) -> int:
    """Where the element ends, or -1 if that is yet to come. A comment or CDATA may hide a closing tag."""
    closing, at = re.compile(rb"</%b\s*>" % opening[2]), opening.end()
    while found := closing.search(data, max(at, searched)):
        if not (hiding := hidden_at(data, at, found.start()) + 1):
            return found.end()
        end_mark = b"]]>" if data[hiding + 1] == ord("[") else b"-->"
        if (at := data.find(end_mark, hiding)) < 0:
            break
        searched = found.start()
    return -1


def parsed(record: Record, origin: Origin) -> "Element":
    """The record's element, without comments. The names of characters, such as `&alpha;`, are understood."""
    from lxml import etree

    huge = len(record.data) > _LONGEST_USUAL
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=huge)
    data = _NAMED_CHARACTER.sub(_numbered, record.data) if b"&" in record.data else record.data
    try:
        return etree.fromstring(b"".join((origin.layout, data, b"</file>")), parser)[0]
    except etree.XMLSyntaxError as error:
        cause = re.sub(r"\s*,? line \d+.*", "", error.msg, flags=re.DOTALL).rstrip(". ")
        if "depth" in cause:
            cause = f"it is nested past the limit of {MAX_NESTING} levels"
        elif cause.startswith("Entity"):
            cause += " (nerkit expands no entities of a DTD)"
        line = record.line + max(0, (error.lineno or 1) - 1)
        raise origin.error(
            line, f"This is not well-formed XML: {cause}. Mend it, or fetch it again."
        ) from None


def _numbered(found: "re.Match[bytes]") -> bytes:
    from html.entities import html5

    characters = html5.get(f"{found[1].decode()};") if found[1] else None
    return b"".join(b"&#%d;" % ord(each) for each in characters) if characters else found[0]


def tidy(text: str) -> str:
    """Text without the line breaks and indentation that only lay the XML out."""
    return " ".join(filter(None, map(str.strip, text.split("\n")))) if "\n" in text else text.strip()


def text_of(element: "Element | None") -> str:
    """All the text inside an element, without its markup."""
    if element is None:
        return ""
    return tidy("".join(map(str, element.itertext())) if len(element) else element.text or "")
