"""BioC's own structure, which its XML and its JSON share, to and from documents."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Struct, structs

from nerkit import Document, Entity, Passage
from nerkit.io import Claim, Notes, Origin, Unit, place
from nerkit_plugins.formats.common import split_ids

HOLDS = frozenset({"passages", "metadata", "score", "ids", "fragments"})

_ID_KEYS = ("identifier", "identifiers", "ncbi gene", "cui", "concept_id", "mesh")
# Wider than this, a gap between passages is text that the file leaves out, and is closed up.
_WIDEST_GAP = 100


class Location(Struct, gc=False):
    offset: int
    length: int


class Annotation(Struct):
    id: str | int | None = None
    infons: dict[str, Any] = {}
    text: str | None = None
    locations: list[Location] = []


class Stretch(Struct):
    """A passage or a sentence."""

    offset: int
    infons: dict[str, Any] = {}
    text: str | None = None
    sentences: list["Stretch"] = []
    annotations: list[Annotation] = []
    relations: list[Any] = []


class BiocDocument(Struct):
    passages: list[Stretch]
    id: str | int | None = None
    infons: dict[str, Any] = {}
    annotations: list[Annotation] = []
    relations: list[Any] = []


class _Piece(NamedTuple):
    """A stretch with text, and where that lies in the document."""

    offset: int
    text: str
    start: int
    annotations: list[Annotation]


def to_document(bioc: BiocDocument, fallback_id: str, line: int, origin: Origin) -> Document:
    """The document, with a space in each gap between passages."""
    pieces, passages, sentences = list[_Piece](), list[Passage](), list[tuple[int, int]]()
    loose, relations = list(bioc.annotations), len(bioc.relations)
    for passage in bioc.passages:
        first = len(pieces)
        relations += sum(len(each.relations) for each in (passage, *passage.sentences))
        for stretch in (passage, *passage.sentences):
            if stretch.text and (stretch is passage or not passage.text):
                pieces.append(_Piece(stretch.offset, stretch.text, _next_start(pieces, stretch), []))
                pieces[-1].annotations.extend(stretch.annotations)
            else:
                loose += stretch.annotations
        if spans := [_trimmed(piece) for piece in pieces[first:] if piece.text.strip()]:
            sentences += [] if passage.text else spans
            section = str(passage.infons.get("section_type") or passage.infons.get("type") or "").lower()
            passages.append(
                Passage(spans[0][0], spans[-1][1], section, str(passage.infons.get("heading", "")))
            )
    origin.note(line, "Relations left out", relations)
    pieces = pieces or [_Piece(0, "", 0, [])]
    offsets = [piece.offset for piece in pieces]
    for annotation in loose:
        at = annotation.locations[0].offset if annotation.locations else 0
        pieces[max(0, bisect_right(offsets, at) - 1)].annotations.append(annotation)

    ends = [0, *(piece.start + len(piece.text) for piece in pieces)]
    text = "".join(" " * (piece.start - end) + piece.text for piece, end in zip(pieces, ends, strict=False))
    document = Document(fallback_id if bioc.id in (None, "") else str(bioc.id), text, metadata=bioc.infons)
    if len(passages) > 1 or (passages and passages[0].section):
        document.passages = tuple(
            structs.replace(each, section=each.section or "paragraph") for each in passages
        )
    if len(sentences) == sum(bool(piece.text.strip()) for piece in pieces):
        document.sentences = tuple(sentences)
    problems: list[str] = []
    for piece in (each for each in pieces if each.annotations):
        relative = Unit("count from their passage's start", piece.offset.__add__)
        entities, unplaced = place(piece.text, list(_claims(piece, line, origin)), origin, [relative])
        document.entities += [_moved(entity, piece.start) for entity in entities] if piece.start else entities
        problems += [f"{each} (counting from the passage at {piece.offset})" for each in unplaced]
    document.problems = tuple(problems)
    return document


def _next_start(pieces: list[_Piece], stretch: Stretch) -> int:
    if not pieces:
        return stretch.offset if 0 <= stretch.offset <= _WIDEST_GAP else 0
    last = pieces[-1]
    gap = stretch.offset - last.offset - len(last.text)
    if gap > 1 and stretch.offset - last.offset - len(last.text.encode(errors="replace")) in (0, 1):
        gap = 1  # The offsets count bytes.
    return last.start + len(last.text) + (gap if 0 <= gap <= _WIDEST_GAP else 1)


def _trimmed(piece: _Piece) -> tuple[int, int]:
    return piece.start + len(piece.text) - len(piece.text.lstrip()), piece.start + len(piece.text.rstrip())


def _claims(piece: _Piece, line: int, origin: Origin) -> Iterator[Claim]:
    for annotation in piece.annotations:
        spans = sorted((at := each.offset - piece.offset, at + each.length) for each in annotation.locations)
        if not spans:
            origin.note(line, "Annotations without a location, left out")
            continue
        infons = {key.lower(): value for key, value in annotation.infons.items() if value is not None}
        ids, score = next((str(infons[key]) for key in _ID_KEYS if key in infons), ""), None
        if "score" in infons:
            with suppress(TypeError, ValueError):
                score = number if 0 <= (number := float(infons["score"])) <= 1 else None
        label, end = str(infons.get("type", "")).strip(), max(end for _, end in spans)
        fragments = tuple(spans) if len(spans) > 1 else ()
        yield Claim(line, spans[0][0], end, annotation.text or None, label, score, split_ids(ids), fragments)


def _moved(entity: Entity, by: int) -> Entity:
    fragments = tuple((start + by, end + by) for start, end in entity.fragments)
    return Entity(
        entity.start + by, entity.end + by, entity.text, entity.label, entity.score, entity.ids, fragments
    )


def from_document(document: Document, notes: Notes) -> BiocDocument:
    """Offsets count characters. A passage takes in any text before the next but one space, so none is lost."""
    text, entities = document.text, sorted(document.entities, key=lambda each: each.start)
    starts, reach = [each.start for each in entities], [0]
    for entity in entities:
        reach.append(max(reach[-1], entity.end))
    # Passages that a mention crosses become one.
    kept = [
        passage
        for index, passage in enumerate(document.passages)
        if not index
        or (passage.start < passage.end and reach[bisect_left(starts, passage.start)] <= passage.start)
    ]
    notes.add("Passages joined to the one before", count=len(document.passages) - len(kept))
    cuts = [0, *(passage.start for passage in kept[1:]), len(text)]
    stretches = []
    for passage, start, end in zip(kept or [Passage(0, 0, "")], cuts, cuts[1:], strict=False):
        numbers = range(bisect_left(starts, start), bisect_left(starts, end))
        spaced = start + 1 < end < len(text) and text[end - 1] == " " and reach[numbers.stop] < end
        infons = {
            key: value for key, value in (("type", passage.section), ("heading", passage.heading)) if value
        }
        annotations = [_annotation(number + 1, entities[number], text) for number in numbers]
        stretches.append(Stretch(start, infons, text[start : end - spaced], annotations=annotations))
    odd = [key for key, value in document.metadata.items() if not isinstance(value, str)]
    notes.add("Metadata values written as text", count=len(odd))
    infons = document.metadata | {key: json.dumps(document.metadata[key], default=str) for key in odd}
    return BiocDocument(stretches, document.id, infons)


def _annotation(number: int, entity: Entity, text: str) -> Annotation:
    infons = {"type": entity.label}
    if entity.ids:
        infons["identifier"] = ";".join(entity.ids)
    if entity.score is not None:
        infons["score"] = str(entity.score)
    spans = entity.fragments or [(entity.start, entity.end)]
    shown = " ".join([text[start:end] for start, end in spans])
    return Annotation(str(number), infons, shown, [Location(start, end - start) for start, end in spans])
