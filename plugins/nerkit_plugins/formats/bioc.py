"""BioC, as XML and as JSON."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from nerkit import Document
from nerkit.io import Format, Input, Notes, Origin, Record
from nerkit_plugins.formats import json_stream, xml_stream
from nerkit_plugins.formats.bioc_model import (
    HOLDS,
    Annotation,
    BiocDocument,
    Location,
    Stretch,
    from_document,
    to_document,
)

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PASSAGES = re.compile(r'"passages"\s*:\s*\[\s*(?:\]|\{\s*"(?!start"|end"|section"))')
_NO_DOCUMENTS = re.compile(r'"(?:documents|PubTator3)"\s*:\s*\[\s*\]')


class BiocXml(Format):
    """BioC XML. Offsets may count characters or bytes; those written count characters."""

    extensions = (".bioc.xml", ".xml", ".bioc")
    rank = 30
    holds = HOLDS
    header = (
        b'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n'
        b"<collection><source>nerkit</source><date/><key/>\n"
    )
    footer = b"</collection>\n"

    def recognises(self, source: Input) -> bool:
        root = xml_stream.root_of(source)
        return root == "collection" or (root == "document" and "<passage" in source.head)

    def records(self, source: Input) -> Iterator[Record]:
        return xml_stream.elements(source, "document")

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        try:
            whole, identifier = (
                _read_stretch(element := xml_stream.parsed(record, origin)),
                element.findtext("id"),
            )
        except ValueError as error:
            raise origin.error(
                record.line, f"An offset or a length is no number: {error}. Mend it."
            ) from None
        bioc = BiocDocument(
            whole.sentences, (identifier or "").strip(), whole.infons, whole.annotations, whole.relations
        )
        yield to_document(bioc, origin.numbered_id(record), record.line, origin)

    def render(self, documents: Sequence[Document], notes: Notes) -> Iterator[bytes]:
        for document in documents:
            bioc = from_document(document, notes)
            parts = [f"<document><id>{_escaped(document.id)}</id>{_infons(bioc.infons)}\n"]
            for passage in bioc.passages:
                parts.append(f"<passage>{_infons(passage.infons)}<offset>{passage.offset}</offset>")
                parts.append(f"<text>{_escaped(passage.text or '')}</text>\n")
                for each in passage.annotations:
                    parts.append(f'<annotation id="{each.id}">{_infons(each.infons)}')
                    parts += [
                        f'<location offset="{at.offset}" length="{at.length}"/>' for at in each.locations
                    ]
                    parts.append(f"<text>{_escaped(each.text or '')}</text></annotation>\n")
                parts.append("</passage>\n")
            written, replaced = _NOT_IN_XML.subn(" ", "".join(parts))
            notes.add("Documents whose control characters became spaces", count=bool(replaced))
            yield f"{written}</document>\n".encode()


def _read_stretch(element: "Element") -> Stretch:
    """A document, passage or sentence. Each one's parts go into `sentences`."""
    stretch = Stretch(0)
    for child in element:
        tag = child.tag
        if tag == "annotation":
            stretch.annotations.append(_read_annotation(child))
        elif tag == "infon":
            stretch.infons[child.get("key", "")] = child.text or ""
        elif tag == "offset":
            stretch.offset = int(child.text or "")
        elif tag == "text":
            stretch.text = "".join(map(str, child.itertext())) if len(child) else child.text
        elif tag in ("passage", "sentence"):
            stretch.sentences.append(_read_stretch(child))
        elif tag == "relation":
            stretch.relations.append(None)
    return stretch


def _read_annotation(element: "Element") -> Annotation:
    annotation = Annotation()
    for child in element:
        tag = child.tag
        if tag == "infon":
            annotation.infons[child.get("key", "")] = child.text
        elif tag == "location":
            annotation.locations.append(Location(int(child.get("offset", "")), int(child.get("length", ""))))
        elif tag == "text":
            annotation.text = child.text
    return annotation


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")


def _infons(infons: dict[str, Any]) -> str:
    return "".join(
        f'<infon key="{_escaped(str(key)).replace(chr(34), "&quot;")}">{_escaped(value)}</infon>'
        for key, value in infons.items()
    )


class BiocJson(Format):
    """BioC JSON: a collection, PubTator3's answers, or documents alone."""

    extensions = (".bioc.json", ".json")
    rank = 30
    holds = HOLDS
    header = b'{"source":"nerkit","date":"","key":"","infons":{},"documents":[\n'
    separator = b",\n"
    footer = b"\n]}\n"

    def __init__(self) -> None:
        self._decoder = msgspec.json.Decoder(BiocDocument, strict=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return BiocJson, ()

    def recognises(self, source: Input) -> bool:
        head = source.head
        has_documents = _PASSAGES.search(head) and re.search(r'"(?:offset|documents)"\s*:', head)
        is_empty = _NO_DOCUMENTS.search(head) and '"text"' not in head
        return head.lstrip()[:1] in ("{", "[") and bool(has_documents or is_empty)

    def records(self, source: Input) -> Iterator[Record]:
        if first := _PASSAGES.search(source.head):
            (brackets := json_stream.Brackets()).scan(source.head[: first.start()].encode())
            return json_stream.objects(source, brackets.depth)
        if source.head.strip() and not _NO_DOCUMENTS.search(source.head):
            raise source.origin.error(1, 'There are no "passages", so this is not BioC JSON. Check --from.')
        return json_stream.objects(source, 3)

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        bioc = json_stream.decode(record, origin, self._decoder)
        yield to_document(bioc, origin.numbered_id(record), record.line, origin)

    def render(self, documents: Sequence[Document], notes: Notes) -> Iterator[bytes]:
        return (msgspec.json.encode(from_document(document, notes)) for document in documents)
