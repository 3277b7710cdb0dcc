"""What in a corpus would spoil a training run."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from nerkit.document import Document, Entity
from nerkit.errors import InputError
from nerkit.io import Notes, read
from nerkit.io.finding import Plugins
from nerkit.io.reading import UNPLACED
from nerkit.spans import place
from nerkit.tokenizing import batch_of

UNREADABLE = "Records that cannot be read"
SHARED = "Documents that are also in another of the files"
ERRORS = (UNREADABLE, UNPLACED, SHARED)
"""The findings that make a result wrong. Training copes with the others."""

RARE = 10
_DOCUMENTS_AT_ONCE = 500


@dataclass
class Contents:
    """What one file holds."""

    documents: int = 0
    sentences: int = 0
    tokens: int = 0
    mentions: Counter[str] = field(default_factory=Counter)


@dataclass
class Inspection:
    """Each file's contents, and every finding with its count and its first places."""

    files: dict[str, Contents] = field(default_factory=dict)
    findings: Notes = field(default_factory=Notes)


def inspect_files(groups: dict[str, Sequence[Path]], format: str | None, plugins: Plugins) -> Inspection:
    """Inspect files, in groups by the name that the user gave: a folder is one corpus."""
    inspection, first_seen = Inspection(), dict[bytes, str]()
    findings = inspection.findings

    def unreadable(error: InputError) -> None:
        findings.add(UNREADABLE, str(error))

    for name, files in groups.items():
        contents, ids = inspection.files.setdefault(name, Contents()), set[str]()
        documents = read(files, format, on_error=unreadable, notes=findings, plugins=plugins)
        while some := list(islice(documents, _DOCUMENTS_AT_ONCE)):
            _inspect_mentions(some, name, contents, findings)
            for document in some:
                findings.add("Documents that repeat an id", f"{name}: {document.id}", document.id in ids)
                ids.add(document.id)
                if squeezed := "".join(document.text.split()):  # However each file was tokenised.
                    key = hashlib.blake2b(squeezed.encode(errors="replace"), digest_size=12).digest()
                    if (other := first_seen.setdefault(key, name)) != name:
                        findings.add(SHARED, f"{name}: {document.id} is in {other}")
        findings.add("Files without mentions", name, not contents.mentions)
    labels = sum((each.mentions for each in inspection.files.values()), Counter[str]())
    spellings = Counter(map(str.casefold, labels))
    for label, count in labels.items():
        findings.add(f"Rare labels, with under {RARE} mentions", f"{label}: {count}", count < RARE)
        findings.add("Labels that differ only in case", label, spellings[label.casefold()] > 1)
    return inspection


def _inspect_mentions(documents: list[Document], name: str, contents: Contents, findings: Notes) -> None:
    batch = batch_of(documents)
    contents.documents += len(documents)
    contents.sentences += len(batch.sentence_bounds) - 1
    contents.tokens += len(batch)
    exact = iter(place([each.entities for each in documents], batch, ())[1].tolist())
    for document in documents:
        contents.mentions.update(entity.label for entity in document.entities)
        found = [
            *(("Mentions that cut a token", each) for each in document.entities if not next(exact)),
            *(("Discontinuous mentions", each) for each in document.entities if each.fragments),
            *(("Mentions that overlap another", each) for each in _overlapping(document.entities)),
        ]
        for what, entity in found:
            findings.add(what, f"{name}: {document.id} {entity.start}-{entity.end} {entity.text[:40]!r}")


def _overlapping(entities: Sequence[Entity]) -> Iterator[Entity]:
    reach = 0
    for entity in sorted(entities, key=lambda each: (each.start, -each.end)):
        if entity.start < reach:
            yield entity
        reach = max(reach, entity.end)
