"""The JSON objects of doccano, Prodigy and hand-made files, as documents."""

from typing import Any

import msgspec

from nerkit import Document, Entity, Passage, Span
from nerkit.io import Claim, Origin, Record, place
from nerkit_plugins.formats.common import document_of, split_ids

_ID_KEYS = ("id", "pmid", "doc_id", "document_id", "_id")
_TEXT_KEYS = ("text", "data", "content", "sentence")
_MENTION_KEYS = ("entities", "spans", "label", "labels", "annotations", "ents")


class _Mention(msgspec.Struct):
    start: int | None = None
    end: int | None = None
    start_offset: int | None = None
    end_offset: int | None = None
    text: str | None = None
    label: str | int | None = None
    type: str | None = None
    score: float | None = None
    ids: tuple[str | int, ...] | str = ()
    fragments: tuple[Span, ...] = ()


class _Structure(msgspec.Struct):
    """The rest of nerkit's own keys, which a line with further keys may have too."""

    passages: tuple[Passage, ...] = ()
    tokens: tuple[Span, ...] = ()
    sentences: tuple[Span, ...] = ()
    columns: tuple[tuple[str, ...], ...] = ()
    alternatives: tuple[Entity, ...] = ()
    problems: tuple[str, ...] = ()


def _claim(item: Any, line: int) -> Claim:
    if isinstance(item, list):
        item = dict(zip(("start", "end", "label"), item, strict=False))
    mention = msgspec.convert(item, _Mention, strict=False)
    start = mention.start_offset if mention.start is None else mention.start
    end = mention.end_offset if mention.end is None else mention.end
    if start is None or end is None:
        raise msgspec.ValidationError("A mention needs `start` and `end`, or `start_offset` and `end_offset`")
    label = mention.type or "" if mention.label is None else str(mention.label)
    ids = split_ids(mention.ids) if isinstance(mention.ids, str) else tuple(map(str, mention.ids))
    return Claim(line, start, end, mention.text, label, mention.score, ids, mention.fragments)


def _claims(fields: dict[str, Any], line: int, origin: Origin) -> list[Claim]:
    claims = []
    for key in _MENTION_KEYS:
        items = fields.get(key)
        # doccano also puts a document's classes, which are strings, under `label`.
        if isinstance(items, list) and not (
            key.startswith("label") and all(type(i) is str for i in items) and items
        ):
            claims += [_claim(item, line) for item in fields.pop(key)]
        elif items and not key.startswith("label"):
            raise msgspec.ValidationError(f"`{key}` must be a list of mentions")
    distinct = list({msgspec.structs.astuple(claim): claim for claim in claims}.values())
    origin.note(line, "Repeated mentions merged", len(claims) - len(distinct))
    return distinct


def _text_document(fields: dict[str, Any], identifier: str) -> Document:
    for key in _TEXT_KEYS:
        if isinstance(fields.get(key), str):
            return Document(identifier, fields.pop(key))
    if not any(isinstance(fields.get(key), str) for key in ("title", "abstract")):
        keys = ", ".join(key[:30] for key in list(fields)[:10]) or "none"
        raise msgspec.ValidationError(
            f"There is no string under `text`, `title` or `abstract` (keys: {keys})"
        )
    return document_of(
        identifier, [(str(fields.pop(key, "") or ""), key, "") for key in ("title", "abstract")]
    )


def _document(fields: dict[str, Any], record: Record, origin: Origin) -> Document:
    key = next((key for key in _ID_KEYS if type(fields.get(key)) in (str, int)), None)
    document = _text_document(fields, str(fields.pop(key)) if key else origin.numbered_id(record))
    claims = _claims(fields, record.line, origin)
    if isinstance(fields.get("relations"), list):
        origin.note(record.line, "Relations left out", len(fields.pop("relations")))
    if isinstance(tokens := fields.get("tokens"), list) and tokens and not isinstance(tokens[0], list):
        del fields["tokens"]  # Prodigy's tokens only serve its interface; they are not the corpus's own.
    given = {name: value for name in _Structure.__struct_fields__ if (value := fields.pop(name, None))}
    for name, value in msgspec.structs.asdict(msgspec.convert(given, _Structure)).items() if given else ():
        setattr(document, name, value or getattr(document, name))
    document.entities, problems = place(document.text, claims, origin)
    document.problems += problems
    for key in ("meta", "metadata"):
        if isinstance(fields.get(key), dict):
            document.metadata |= fields.pop(key)
    document.metadata |= {key: value for key, value in fields.items() if key[:1] != "_" and value is not None}
    return document


def foreign_document(value: Any, record: Record, origin: Origin) -> Document | None:
    """The document, or None if its annotator set it aside."""
    if not isinstance(value, dict):
        raise origin.error(
            record.line, 'Expected an object such as {"id": "1", "text": "..."}. Mend the line.'
        )
    known = (*_ID_KEYS, *_TEXT_KEYS, *_MENTION_KEYS, "title", "abstract")
    fields = {
        folded if (folded := key.strip().lower()) in known and folded not in value else key: item
        for key, item in value.items()
    }
    if fields.get("answer") in ("reject", "ignore"):
        origin.note(record.line, "Documents skipped, as their annotator rejected or ignored them")
        return None
    if fields.get("answer") == "accept":
        del fields["answer"]
    try:
        return _document(fields, record, origin)
    except msgspec.ValidationError as error:
        raise origin.error(record.line, f"{error}. Mend the line.") from None
