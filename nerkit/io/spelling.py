"""Whether a mention's stated text is the text at its offsets, spelt more plainly."""

import unicodedata
from collections.abc import Callable

_PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("‘’′`", "'")
    | dict.fromkeys("“”", '"')
    | {"±": "+/-", "×": "x", "⁄": "/", "ø": "o", "Ø": "o", "æ": "ae", "ł": "l", "\xad": "", "\u200b": ""}
)
_GREEK_INITIALS = str.maketrans("αβγδεζηθικλμνξοπρστυφχψω", "abgdezhqiklmnxoprstufcyw")


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).translate(_PUNCTUATION).casefold()
    return "".join(each for each in letters if not unicodedata.combining(each))


def _greek_name(character: str) -> str:
    name = unicodedata.name(character, "")
    return name.split()[-1].lower().replace("lamda", "lambda") if name.startswith("GREEK") else character


_SPELLINGS: tuple[Callable[[str], str], ...] = (
    lambda text: "".join(map(_greek_name, _plain(text))),
    lambda text: _plain(text).translate(_GREEK_INITIALS),
    lambda text: _plain(text).replace("μ", "u"),
    lambda text: text.encode("ascii", "replace").decode().lower(),
    lambda text: "".join(each if each.isascii() else " " for each in text).lower(),
)


def respelt(found: str, stated: str) -> bool:
    """Whether the two differ only in case, in the kind of space or in ASCII spelling, as `β` and `beta` do."""
    if found.isascii() and stated.isascii():
        return found.lower().split() == stated.lower().split()
    return any((words := spell(found).split()) and words == spell(stated).split() for spell in _SPELLINGS)
