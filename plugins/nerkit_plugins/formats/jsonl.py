"""JSON lines: nerkit's own, and the exports of annotation tools."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import le, lt
from typing import Any

import msgspec
from msgspec import structs

from nerkit import Document, Entity, OutputError
from nerkit.io import EVERYTHING, MAX_NESTING, Claim, Format, Input, Notes, Origin, Record, place
from nerkit_plugins.formats.common import mostly
from nerkit_plugins.formats.json_dialects import foreign_document
from nerkit_plugins.formats.json_stream import decode, objects


class _Native(Document, forbid_unknown_fields=True):
    """Another key may hold mentions, so it calls for the slower way."""


_NATIVE = msgspec.json.Decoder(_Native)
_OPENING = re.compile(r'\s*\{\s*"')


def _plain(value: Any) -> Any:
    """NumPy's scalars and arrays, paths and the like, which users put in metadata."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


class JsonLines(Format):
    """JSON lines: nerkit's own, which loses nothing. Also reads doccano's and Prodigy's, and a JSON array."""

    extensions = (".jsonl", ".ndjson")
    rank = 10
    holds = EVERYTHING

    def recognises(self, source: Input) -> bool:
        return bool(re.match(r'\s*(?:\[\s*)?\{\s*"', source.head)) or mostly(
            source.head_lines, _OPENING.match
        )

    def records(self, source: Input) -> Iterator[Record]:
        if source.head.lstrip().startswith("["):
            return objects(source, depth=2)
        return objects(source, depth=1) if re.match(r"\s*\{\s*\n", source.head) else source.lines()

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        try:
            document = Document(*structs.astuple(_NATIVE.decode(record.data)))
        except (msgspec.DecodeError, UnicodeDecodeError):
            if (foreign := foreign_document(decode(record, origin), record, origin)) is None:
                return
            document = foreign
        else:
            if not _all_in_place(document.entities, document.text):
                claims = [Claim(record.line, *structs.astuple(each)) for each in document.entities]
                document.entities, problems = place(document.text, claims, origin)
                document.problems += problems
        if fault := _structural_fault(document):
            raise origin.error(record.line, f"{fault}. Mend or remove that key.")
        yield document

    def render(self, documents: Sequence[Document], notes: Notes) -> Iterator[bytes]:
        encode = msgspec.json.Encoder(enc_hook=_plain).encode
        for document in documents:
            try:
                line = encode(document)
            except TypeError as error:
                raise OutputError(f"The metadata of {document.id!r} cannot be JSON: {error}.") from None
            if not line.isascii():  # Valid as they are, but many programs split lines at these.
                for character in "\x85\u2028\u2029":
                    line = line.replace(character.encode(), b"\\u%04x" % ord(character))
            yield line + b"\n" if document.entities else line[:-1] + b',"entities":[]}\n'


def _all_in_place(entities: Sequence[Entity], text: str) -> bool:
    for entity in entities:
        start, stated = entity.start, entity.text
        if stated != text[start : entity.end].strip() or len(stated) != entity.end - start:
            return False
        if start < 0 or entity.fragments or not (stated and entity.label):
            return False
    return True


def _ordered(bounds: list[int], length: int) -> bool:
    return all(map(le, [0, *bounds], [*bounds, length]))


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [*chain.from_iterable(each.values() if isinstance(each, dict) else each for each in level)]
    return depth


def _structural_fault(document: Document) -> str:
    length = len(document.text)
    for name, spans in (("tokens", document.tokens), ("sentences", document.sentences)):
        if spans:
            bounds = list(chain.from_iterable(spans))
            if not _ordered(bounds, length) or not all(map(lt, bounds[::2], bounds[1::2])):
                return f"The {name} must lie in the text, in order, and neither overlap nor be empty"
    end = 0
    for passage in document.passages:
        if not end <= passage.start <= passage.end <= length:
            return "The passages must lie in the text, in order, and not overlap"
        end = passage.end
    if document.columns and any(len(column) != len(document.tokens) for column in document.columns):
        return "Each of the columns must have a value for each token"
    if document.alternatives and not _all_in_place(document.alternatives, document.text):
        return "The text of each of the alternatives must be the text at its offsets"
    if document.metadata and _depth(document.metadata) > MAX_NESTING:
        return f"The metadata is nested past the limit of {MAX_NESTING} levels"
    return ""
