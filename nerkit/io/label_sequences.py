"""Mentions from a label for each token, in any of the usual schemes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

Scheme = Literal["plain", "io", "iob1", "iob2", "iobes"]
"""`plain` labels are types without prefixes. `iobes` covers BILOU."""

UNTYPED = "entity"

_PREFIXED = re.compile(r"([BIESLUM])(?:[-_](.+))?|([biesul])-(.+)")
_SYNONYMS = {"L": "E", "U": "S", "M": "I"}


class Run(NamedTuple):
    """The tokens of one mention."""

    first: int
    last: int
    type: str
    well_formed: bool


@lru_cache(4096)
def split_label(label: str) -> tuple[str, str] | None:
    """A label's prefix, one of B, I, E, S and O, and its type."""
    if label in ("O", "o"):
        return "O", ""
    if not (found := _PREFIXED.fullmatch(label)):
        return None
    prefix = (found[1] or found[3]).upper()
    return _SYNONYMS.get(prefix, prefix), found[2] or found[4] or UNTYPED


def scheme_of(labels: Iterable[str]) -> Scheme:
    """The scheme that some labels show."""
    parsed = list(map(split_label, labels))
    known = [each or ("O", "") for each in parsed]
    prefixes = {prefix for prefix, _ in known}
    if prefixes & {"E", "S"}:
        return "iobes"
    if "B" not in prefixes:
        plain = parsed.count(None) > 1 or (None in parsed[1:])
        return "io" if "I" in prefixes else "plain" if plain else "iob2"
    openers = {
        label[0] for before, label in zip([("O", ""), *known], known, strict=False) if before[1] != label[1]
    }
    return "iob2" if "B" in openers else "iob1"


def runs(labels: Sequence[str], scheme: Scheme) -> Iterator[Run]:
    """The mentions of one sentence, as conlleval reads them: a label that continues nothing opens one."""
    first = last = -1
    kind, prefix, opener = "", "", ""
    for index in [index for index, label in enumerate(labels) if label != "O"]:
        label = labels[index]
        next_prefix, next_kind = split_label(label) or ("I", label)
        if next_prefix == "O":
            continue
        if not (index == last + 1 and next_kind == kind and next_prefix in "IE" and prefix in "BI"):
            if kind:
                yield Run(first, last, kind, _well_formed(opener, prefix, scheme))
            first, kind, opener = index, next_kind, next_prefix
        last, prefix = index, next_prefix
    if kind:
        yield Run(first, last, kind, _well_formed(opener, prefix, scheme))


def _well_formed(opener: str, closer: str, scheme: Scheme) -> bool:
    if scheme == "iobes":
        return opener + closer in ("SS", "BE")
    return scheme != "iob2" or opener in "BS"
