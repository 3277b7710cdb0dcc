"""Showing a document to a person. Its text is never read as markup or as an escape code."""

import itertools
import re
from collections.abc import Iterator, Sequence
from zlib import crc32

from nerkit.document import Document, Entity

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_BACKGROUNDS = ("#c8f0c8", "#f3d1f4", "#c6ecf5", "#fbeab0", "#d3dcff", "#ffd2cc")


def printable(text: str) -> str:
    """The text with every control character but tab and newline written out, as in `\\x1b`."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def is_formula(text: str) -> bool:
    """Whether a spreadsheet might run a cell that holds this text."""
    return text.lstrip().startswith(_FORMULA_STARTS)


def label_number(label: str) -> int:
    """A number for choosing a label's colour, the same in every document."""
    return crc32(label.encode(errors="replace"))


def stretches(document: Document) -> Iterator[tuple[str, str, Sequence[Entity]]]:
    """The text cut at each mention's edges: a piece, the label of the mention it is in, those that end it."""
    opening, closing = dict[int, list[int]](), dict[int, list[int]]()
    entities = document.entities
    for number, entity in enumerate(entities):
        for start, end in entity.fragments or [(entity.start, entity.end)]:
            opening.setdefault(start, []).append(number)
            closing.setdefault(end, []).append(number)
    cuts = sorted({0, len(document.text), *opening, *closing})
    within: dict[int, str] = {}
    for start, end in itertools.pairwise(cuts):
        within.update((number, entities[number].label) for number in opening.get(start, ()))
        ending = closing.get(end, ())
        yield (
            document.text[start:end],
            next(reversed(within.values()), ""),
            [entities[each] for each in ending],
        )
        for number in ending:
            within.pop(number, None)


def as_html(document: Document) -> str:
    """The document as an HTML fragment that needs no style sheet."""
    from html import escape

    parts = [f'<p style="line-height:1.9;white-space:pre-wrap"><b>{escape(printable(document.id))}</b>  ']
    for text, label, ending in stretches(document):
        shown = escape(printable(text.replace("\r", "")))
        if label:
            facts = [f"{each.label} {each.score or ''} {' '.join(each.ids)}".strip() for each in ending]
            tags = "".join(
                f'<small style="opacity:.65"> {escape(printable(each.label))}</small>' for each in ending
            )
            colour = _BACKGROUNDS[label_number(label) % len(_BACKGROUNDS)]
            style = f"background:{colour};color:#000;padding:.1em .2em;border-radius:.25em"
            shown = (
                f'<mark style="{style}" title="{escape(printable("; ".join(facts)))}">{shown}{tags}</mark>'
            )
        parts.append(shown)
    return f"{''.join(parts)}</p>"
