"""From the annotations that a file claims to mentions that truly lie in its text."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct, structs

from nerkit.document import Entity, Span
from nerkit.io.origin import Origin
from nerkit.io.spelling import respelt

_GAP_MARK = re.compile(r"\[\.\.\.\]|\.\.\.|…")


class Claim(Struct, gc=False):
    """An annotation as its file gives it."""

    line: int
    start: int
    end: int
    text: str | None
    """What the file says is there, if it says."""
    label: str
    score: float | None = None
    ids: tuple[str, ...] = ()
    fragments: tuple[Span, ...] = ()


class Unit(NamedTuple):
    """Another way in which a file may have counted its offsets."""

    name: str
    """Completes `Documents whose offsets were repaired, because they ...`."""
    convert: Callable[[int], int]
    """From such an offset to a true one."""

    @classmethod
    def counting(cls, name: str, text: str, odd: str, width: Callable[[str], int]) -> "Unit":
        """The unit in which each match of `odd`, a regular expression, is `width` long."""
        ends, excesses = [], [0]
        for found in re.finditer(odd, text):
            excesses.append(excesses[-1] + width(found[0]) - len(found[0]))
            ends.append(found.end() + excesses[-1])
        return cls(name, lambda offset: offset - excesses[bisect_right(ends, offset)])


def _usual_units(text: str) -> Iterator[Unit]:
    if crlf := "\r\n" in text:
        yield Unit.counting("count CRLF as one character", text, "\r\n", lambda _: 1)
    elif "\n" in text:
        yield Unit.counting("count each line's end as CRLF", text, "\n", lambda _: 2)
    if not text.isascii():
        astral = "[\U00010000-\U0010ffff]"
        yield Unit.counting("count UTF-16 units", text, astral, lambda _: 2)
        yield Unit.counting("count UTF-8 bytes", text, "[^\0-\x7f]", lambda found: len(found.encode()))
        if crlf:
            name = "count UTF-16 units, and CRLF as one"
            yield Unit.counting(name, text, f"\r\n|{astral}", lambda found: 3 - len(found))


def _inside(text: str, claim: Claim) -> bool:
    if not 0 <= claim.start < claim.end <= len(text):
        return False
    return all(claim.start <= start < end <= claim.end for start, end in claim.fragments)


def _agrees(text: str, claim: Claim, same: Callable[[str, str], bool] = str.__eq__) -> bool:
    assert claim.text is not None
    if same(text[claim.start : claim.end].strip(), claim.text.strip()):
        return True
    if not claim.fragments:
        return False
    pieces = "".join(text[start:end] for start, end in claim.fragments)
    return same(*("".join(_GAP_MARK.sub("", each).split()) for each in (pieces, claim.text)))


def _fits(text: str, claim: Claim) -> bool:
    """Without a stated text, the only evidence is whether the span starts and ends where words do."""
    if not _inside(text, claim):
        return False
    if claim.text is not None:
        return _agrees(text, claim) or _agrees(text, claim, respelt)
    edges = (text[at - 1 : at + 1] for at in (claim.start, claim.end) if 0 < at < len(text))
    return not (text[claim.start].isspace() or text[claim.end - 1].isspace() or any(map(str.isalnum, edges)))


def _converted(claim: Claim, unit: Unit) -> Claim:
    fragments = tuple((unit.convert(start), unit.convert(end)) for start, end in claim.fragments)
    start, end = unit.convert(claim.start), unit.convert(claim.end)
    return structs.replace(claim, start=start, end=end, fragments=fragments)


def _in_best_unit(
    text: str, claims: Sequence[Claim], origin: Origin, units: Sequence[Unit]
) -> Sequence[Claim]:
    fitted = [_fits(text, claim) for claim in claims]
    best, most, cause = claims, sum(fitted), ""
    for unit in () if all(fitted) else (*units, *_usual_units(text)):
        converted = [_converted(claim, unit) for claim in claims]
        fitting = [_fits(text, claim) for claim in converted]
        # Word bounds are weak evidence, so they must all speak for the unit.
        unrefuted = all(fits or claim.text is not None for fits, claim in zip(fitting, claims, strict=True))
        if unrefuted and sum(fitting) > most:
            best, most, cause = converted, sum(fitting), unit.name
    if cause:
        origin.note(claims[0].line, f"Documents whose offsets were repaired, because they {cause}")
    return best


def _fault(text: str, claim: Claim) -> str:
    span, found = f"{claim.start}-{claim.end}", text[claim.start : claim.end]
    if not _inside(text, claim):
        return f"{span} is not a span of the text, which has {len(text):,} characters"
    if claim.text is not None and not _fits(text, claim):
        return f"the text at {span} is {found[:60]!r}, not {claim.text[:60]!r}"
    if found.isspace():
        return f"the text at {span} is only white space"
    return "" if claim.label else f"the mention at {span} has no label"


def place(
    text: str, claims: Sequence[Claim], origin: Origin, units: Sequence[Unit] = ()
) -> tuple[list[Entity], tuple[str, ...]]:
    """A document's `entities` and `problems`.

    Offsets that count bytes, UTF-16 units, other line endings or one of `units` are repaired, stray spaces are
    trimmed, and a stated text may differ in case or ASCII spelling. Each repair is counted.
    """
    entities = [
        Entity(claim.start, claim.end, stated, claim.label, claim.score, claim.ids)
        for claim in claims
        if (stated := claim.text)
        and stated == text[claim.start : claim.end].strip()
        and len(stated) == claim.end - claim.start
        and claim.start >= 0
        and claim.label
        and not claim.fragments
    ]
    if len(entities) == len(claims):
        return entities, ()
    entities, problems = [], []
    for claim in _in_best_unit(text, claims, origin, units):
        if fault := _fault(text, claim):
            problems.append(f"{origin.name}:{claim.line}: {fault}")
            continue
        if claim.text is not None and not _agrees(text, claim):
            origin.note(claim.line, "Mentions whose stated text differs in case or spelling; offsets kept")
        found = text[claim.start : claim.end]
        start, end = claim.end - len(found.lstrip()), claim.start + len(found.rstrip())
        if end - start != len(found):
            origin.note(claim.line, "Mentions trimmed of stray spaces")
        pieces = sorted((max(a, start), min(b, end)) for a, b in claim.fragments if a < end and b > start)
        fragments = tuple(pieces) if len(pieces) > 1 else ()
        entities.append(Entity(start, end, text[start:end], claim.label, claim.score, claim.ids, fragments))
    return entities, tuple(problems)
