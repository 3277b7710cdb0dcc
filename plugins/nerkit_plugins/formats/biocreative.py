"""The corpora of the BioCreAtIvE gene mention tasks, and their files of `id|first last|text` lines."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from pathlib import Path

from msgspec import structs

from nerkit import Document, Entity, InputError, Span, spans_of_words
from nerkit.io import Claim, Format, Input, Notes, Origin, Record, opened, place
from nerkit_plugins.formats.common import as_field, mostly, one_line

LABEL = "Gene"

_MENTION = re.compile(r"\s*([^|\s]+)\s*\|\s*(\d{1,9})\s+(\d{1,9})\s*(?:\|(.*))?$")
_TAGGED = re.compile(r"\s*@@\S+\s+\S+/|\S+(?:\s+\S+/[A-Z.,:(][^/\s]*+)*?\s+\S+/NEWGENE")
_SENTENCE = re.compile(r"\s*(?:BC2GM\d+|P\d{8}[A-Z]\d{4})\s")

_OTHER_TEXT = "Listed spans whose stated text differs; as in the official scorer, their offsets count"

_Listed = tuple[int, int, int, str]
"""A line's number, and its first and last unit and text."""


def _listed(source: Input) -> dict[str, list[_Listed]]:
    mentions = defaultdict(list)
    for record in source.lines():
        if not (found := _MENTION.match(line := source.origin.decode(record))):
            message = f"Expected `id|first last|text` but found {line[:60]!r}. Mend the line."
            raise source.origin.error(record.line, message)
        mentions[found[1]].append((record.line, int(found[2]), int(found[3]), found[4] or ""))
    return mentions


def _words(document: Document) -> Sequence[Span]:
    return document.tokens or [found.span() for found in re.finditer(r"\S+", document.text)]


def _characters(document: Document) -> Sequence[Span]:
    return [(at, at + 1) for at, character in enumerate(document.text) if not character.isspace()]


def _placed(
    text: str, units: Sequence[Span], listed: Iterable[_Listed], origin: Origin, gold: bool
) -> tuple[list[Entity], tuple[str, ...]]:
    claims, problems = [], []
    for line, first, last, stated in listed:
        if first <= last < len(units):
            start, end = units[first][0], units[last][1]
            # The official scorer goes by offsets alone, so some systems leave out the text, or its spaces.
            agrees = "".join(stated.split()) in ("", "".join(text[start:end].split()))
            if not agrees and not gold:
                origin.note(line, _OTHER_TEXT)
            claims.append(Claim(line, start, end, stated if gold and not agrees else text[start:end], LABEL))
        else:
            problems.append(f"{origin.name}:{line}: {first} {last} is not a span of its sentence")
    entities, faults = place(text, claims, origin)
    return sorted(entities, key=lambda entity: (entity.start, entity.end)), (*problems, *faults)


class _BioCreative(Format):
    rank = 20
    beside: tuple[str, ...]
    """The names of the companion files."""

    def units(self, document: Document) -> Sequence[Span]:
        """What the task's offsets count."""
        raise NotImplementedError

    def records(self, source: Input) -> Iterator[Record]:
        if mostly(source.head_lines, _MENTION.match):
            raise InputError(
                f"{source.origin.name} lists mentions but has no text. Name the file of sentences beside it, "
                "or score it with `nerkit eval --gold SENTENCES --pred` (in Python, `onto=`)."
            )
        files: dict[str, tuple[str, dict[str, list[_Listed]]]] = {}
        for name in self.beside:
            if source.path and (path := source.path.with_name(name)).is_file():
                with opened(path) as companion:
                    files[name] = companion.origin.name, _listed(companion)
        source.origin.layout = {name: full_name for name, (full_name, _) in files.items()}
        seen = set()
        for record in source.lines():
            if files:
                seen.add(identifier := record.data.split(maxsplit=1)[0].decode(errors="replace"))
                record.extra = {name: listed.get(identifier) for name, (_, listed) in files.items()}
            yield record
        for full_name, listed in files.values():
            unused = sum(len(listed[identifier]) for identifier in listed.keys() - seen)
            source.origin.notes.add("Listed mentions whose sentence is not in the corpus", full_name, unused)

    def add_listed(self, document: Document, record: Record, origin: Origin) -> None:
        """The last companion lists the alternatives; one before it, the gold mentions."""
        lists = {name: listed for name, listed in (record.extra or {}).items() if listed}
        units = self.units(document) if lists else ()
        for name, listed in lists.items():
            companion = Origin(origin.layout[name], name, notes=origin.notes)
            gold = name != self.beside[-1]
            entities, problems = _placed(document.text, units, listed, companion, gold)
            if gold:
                document.entities, document.problems = entities, problems
                continue
            document.alternatives = tuple(entities)
            for problem in problems:  # Training never sees alternatives, so a bad one need not stop it.
                origin.notes.add("Alternatives left out, as they cannot be placed", problem)

    def annotate(self, source: Input, documents: list[Document]) -> list[Document] | None:
        if not mostly(source.head_lines, _MENTION.match):
            return None
        listed = _listed(source)
        known = {document.id for document in documents}
        if strangers := [identifier for identifier in listed if identifier not in known]:
            cause = f"The gold data lacks {len(strangers):,} of this file's sentences, first {strangers[0]!r}"
            raise source.origin.error(
                listed[strangers[0]][0][0], f"{cause}. Name the corpus that was tagged."
            )
        readings = []
        # Nothing in such a file says which task's units it counts, but its texts fit only one.
        for units in (self.units, _words, _characters):
            origin = Origin(source.origin.name, source.origin.stem)
            annotated = [structs.replace(document) for document in documents]
            for each in annotated:
                if each.id in listed:
                    each.entities, each.problems = _placed(
                        each.text, units(each), listed[each.id], origin, False
                    )
            misfits = origin.notes.counts[_OTHER_TEXT] + sum(len(each.problems) for each in annotated)
            readings.append((misfits, annotated, origin.notes))
            if not misfits:
                break
        _, annotated, notes = min(readings, key=itemgetter(0))
        source.origin.notes.update(notes)
        return annotated

    def render(self, documents: Sequence[Document], notes: Notes) -> Iterator[bytes]:
        notes.add("Documents that lose their text, as a submission lists only mentions", count=len(documents))
        for document in documents:
            units = self.units(document) if document.entities else ()
            identifier, lines = as_field(document.id, "| ", notes), []
            for entity in document.entities:
                first = bisect_right(units, entity.start, key=itemgetter(1))
                last = bisect_left(units, entity.end, key=itemgetter(0)) - 1
                if first > last:
                    notes.add("Mentions left out, as they hold no token")
                    continue
                start, end = units[first][0], units[last][1]
                notes.add(
                    "Mentions widened to whole tokens", count=(start, end) != (entity.start, entity.end)
                )
                notes.add(f"Mentions that lose a label other than {LABEL}", count=entity.label != LABEL)
                lines.append(f"{identifier}|{first} {last}|{one_line(document.text[start:end])}\n")
            yield "".join(lines).encode()


class BioCreative1(_BioCreative):
    """BioCreAtIvE I: reads `word/TAG` sentences, with `Correct.Data` beside them; writes a submission."""

    extensions = (".format",)
    beside = ("Correct.Data",)

    def recognises(self, source: Input) -> bool:
        lines = [line[:2000] for line in source.head_lines[:50]]
        return mostly(lines, lambda line: _TAGGED.match(line) or (line[:2] == "@@" and _MENTION.match(line)))

    def companions(self, path: Path) -> list[Path]:
        return [path.with_name(self.beside[0])] if "CORPUS" in path.name else []

    def units(self, document: Document) -> Sequence[Span]:
        return _words(document)

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        identifier, *pairs = origin.decode(record).split() or [""]
        split = [pair.rpartition("/") for pair in pairs]
        words = [word for word, _, _ in split]
        if not words or not all(words):
            found = pairs[words.index("")] if words else identifier
            raise origin.error(record.line, f"Expected `word/TAG` but found {found[:60]!r}. Mend the line.")
        text, tokens = " ".join(words), spans_of_words(words)
        # The tags are dropped: the gene tag takes the place of a part of speech, so they give the answer away.
        spans, previous = list[Span](), ""
        for (_, _, tag), (start, end) in zip(split, tokens, strict=True):
            if tag.startswith("NEWGENE"):
                spans.append((spans.pop()[0] if tag == previous else start, end))
            previous = tag
        entities = [Entity(start, end, text[start:end], LABEL) for start, end in spans]
        document = Document(identifier, text, entities, tokens=tokens, sentences=((0, len(text)),))
        self.add_listed(document, record, origin)
        yield document


class BioCreative2(_BioCreative):
    """BioCreative II: reads sentences, with `GENE.eval` and `ALTGENE.eval` beside them; writes a submission."""

    extensions = (".eval",)
    beside = ("GENE.eval", "ALTGENE.eval")
    rank = 19

    def recognises(self, source: Input) -> bool:
        if mostly(source.head_lines, lambda line: _SENTENCE.match(line) or _MENTION.match(line)):
            return True
        return source.path is not None and any(map(Path.is_file, self.companions(source.path)))

    def companions(self, path: Path) -> list[Path]:
        return [path.with_name(name) for name in self.beside] if path.name.endswith((".in", ".in.gz")) else []

    def units(self, document: Document) -> Sequence[Span]:
        return _characters(document)

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        identifier, text, *_ = [*origin.decode(record).strip().split(maxsplit=1), "", ""]
        document = Document(identifier, text, sentences=((0, len(text)),) if text else ())
        self.add_listed(document, record, origin)
        yield document
