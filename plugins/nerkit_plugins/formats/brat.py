"""brat's standoff format: a text file, and a file of annotations beside it."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from nerkit import Document, InputError, Span
from nerkit.io import Claim, Format, Input, Notes, Origin, Record, Unit, opened, place
from nerkit_plugins.formats.common import as_field, one_line

_MENTION = re.compile(r"(T\S*)\s+(\S+) +(\d{1,12} +\d{1,12}(?: *; *\d{1,12} +\d{1,12})*)(?:[\t ](.*))?")
_REFERENCE = re.compile(r"N\S*\s+\S+ +(\S+) +(\S+)")
_OTHER = re.compile(r"[REAM#*N]\S*\s+\S+ +\S")
_SETTINGS = ("annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf")


class Brat(Format):
    """brat: `NAME.txt` with `NAME.ann`. Name either, or their folder. It is written as a folder."""

    rank = 50
    holds = frozenset({"ids", "fragments"})

    def recognises(self, source: Input) -> bool:
        path = source.path
        if path is None or path.suffix not in (".ann", ".txt"):
            return False
        if path.suffix == ".txt":
            return path.with_suffix(".ann").is_file()
        return path.with_suffix(".txt").is_file() or any(map(_MENTION.match, source.head_lines))

    def companions(self, path: Path) -> list[Path]:
        if path.suffix == ".ann":
            return [path.with_suffix(".txt"), *map(path.with_name, _SETTINGS)]
        return [path.with_suffix(".ann")] if path.suffix == ".txt" else []

    def records(self, source: Input) -> Iterator[Record]:
        if source.path is None:
            raise InputError(
                "brat is a pair of files, so it cannot come from standard input. Name one of them."
            )
        text_path, annotations_path = (source.path.with_suffix(suffix) for suffix in (".txt", ".ann"))
        with opened(text_path) as text, opened(annotations_path) as annotations:
            record = text.whole()
            with text_path.open("rb") as raw:
                has_mark = raw.read(3) == codecs.BOM_UTF8
            record.extra = text.origin.name, annotations.origin.name, list(annotations.lines()), has_mark
        yield record

    def parse(self, record: Record, origin: Origin) -> Iterator[Document]:
        text_name, annotations_name, lines, has_mark = record.extra
        text = Origin(text_name, origin.stem).decode(record)
        origin = Origin(annotations_name, origin.stem, notes=origin.notes)
        claims, named, references = list[Claim](), dict[str, Claim](), list[tuple[int, str, str]]()
        for each in lines:
            line = origin.decode(each).strip()
            if mention := _MENTION.fullmatch(line):
                numbers = list(map(int, re.findall(r"\d+", mention[3])))
                spans = _rejoined(sorted(zip(numbers[::2], numbers[1::2], strict=True)), text)
                stated = (mention[4] or "").strip() or None
                start, end = spans[0][0], max(end for _, end in spans)
                if stated == one_line(text[start:end]):
                    stated = text[start:end]
                fragments = tuple(spans) if len(spans) > 1 else ()
                claims.append(Claim(each.line, start, end, stated, mention[2], fragments=fragments))
                named[mention[1]] = claims[-1]
            elif reference := _REFERENCE.match(line):
                references.append((each.line, reference[1], reference[2]))
            elif _OTHER.match(line):
                origin.note(each.line, "Relations, events, attributes and comments left out")
            else:
                cause = f"Expected `T1<tab>label start end<tab>text`, but found {line[:60]!r}"
                raise origin.error(each.line, f"{cause}. Mend the line.")
        for number, name, identifier in references:
            if name in named:
                named[name].ids += (identifier,)
            else:
                origin.note(number, "References to no mention, left out")
        units = [Unit("count the byte-order mark", lambda offset: offset - 1)] * has_mark
        entities, problems = place(text, claims, origin, units)
        yield Document(unquote(origin.stem), text, entities, problems=problems)

    def files(self, document: Document, notes: Notes) -> dict[str, bytes]:
        text, lines, references = document.text, [], 0
        for number, entity in enumerate(document.entities, 1):
            # brat allows no line break within a fragment.
            spans = [
                (start + found.start(), start + found.end())
                for start, end in entity.fragments or [(entity.start, entity.end)]
                for found in re.finditer(r"[^\r\n]+", text[start:end])
            ]
            shown = one_line(" ".join(text[start:end] for start, end in spans))
            offsets = ";".join(f"{start} {end}" for start, end in spans)
            lines.append(f"T{number}\t{as_field(entity.label, ' ', notes)} {offsets}\t{shown}\n")
            for references, identifier in enumerate(entity.ids, references + 1):  # noqa: B020
                lines.append(
                    f"N{references}\tReference T{number} {as_field(identifier, ' ', notes)}\t{shown}\n"
                )
        return {".txt": text.encode(), ".ann": "".join(lines).encode()}


def _rejoined(spans: list[Span], text: str) -> list[Span]:
    """Fragments that only a line break divides are one."""
    joined = spans[:1]
    for start, end in spans[1:]:
        if (between := text[joined[-1][1] : start]) and not between.strip("\r\n"):
            joined[-1] = joined[-1][0], end
        else:
            joined.append((start, end))
    return joined
