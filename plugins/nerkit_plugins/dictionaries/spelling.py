"""Names as hashes that ignore spelling differences, and that add up.

The hash is a polynomial in the normalised bytes, so that of a phrase follows from those of its words,
however it was cut into them. Many strings are normalised as one text, which keeps the work out of Python.
"""

import re
import string
import unicodedata
from functools import lru_cache
from typing import Literal

import numpy as np

import nerkit

Matching = Literal["exact", "loose", "variants"]
"""`exact` ignores case. `loose` also ignores all but letters and digits, and spells Greek letters out.
`variants` also takes a Greek letter for the Latin one that stands for it in symbols: TGF-beta1 is TGFB1."""

BASE = np.uint64(0x9E3779B97F4A7C15)
_INVERSE = np.uint64(pow(int(BASE), -1, 1 << 64))

HAS_LOWER, FIRST_UPPER, LATER_UPPER, ENDS_IN_S = 1, 2, 4, 8

LOWER, CAPITALISED, UPPER, MIXED = 1, 2, 4, 8
CASE_OF = np.array([LOWER, LOWER, UPPER, CAPITALISED, UPPER, MIXED, UPPER, MIXED, *[0] * 8], np.uint8)
"""The way of writing, as a bit, for each combination of the case bits. A plural has none."""

_LATIN = dict(
    zip(b"alpha beta gamma delta epsilon zeta theta kappa".split(), b"a b g d e z q k".split(), strict=True)
)
_LOOK_ALIKES = {"ß": "β", "ɑ": "α", "ɛ": "ε", "ɣ": "γ", "ĸ": "κ", "∆": "Δ", "К": "Κ", "к": "κ"}
_PUNCTUATION = bytes(set(range(128)) - set(f"{string.ascii_letters}{string.digits}\n".encode()))
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    """The character without accents, a Greek letter as its name, and nothing for a sign."""
    parts = []
    for part in filter(str.isalnum, unicodedata.normalize("NFKD", _LOOK_ALIKES.get(character, character))):
        name = unicodedata.name(part, "")
        if name.startswith("GREEK"):
            spelled = name.split()[-1].replace("LAMDA", "LAMBDA")
            parts.append(spelled.title() if part.isupper() else spelled.lower())
        else:
            parts.append(part if part.isascii() else part.lower())
    return "".join(parts)


class Spelled:
    """The lines of a text, each normalised."""

    def __init__(self, text: str, matching: Matching) -> None:
        if matching == "exact":
            self._cased = lines = text.casefold().encode(errors="surrogatepass")
        else:
            if not text.isascii():
                text = _NOT_ASCII.sub(lambda found: _plain(found[0]), text)
            self._cased = text.encode()
            lines = self._cased.lower()
            if matching == "variants":
                for greek, latin in _LATIN.items():
                    lines = lines.replace(greek, latin)
            lines = lines.translate(None, _PUNCTUATION)
        self.lines = np.frombuffer(lines, np.uint8)
        """The normalised bytes, each string's ended by a line feed."""
        self.hashes = np.zeros(lines.count(b"\n"), np.uint64)
        self.lengths = np.zeros(len(self.hashes), np.int64)
        _hash_lines(self.lines, self.hashes, self.lengths)

    def cases(self) -> nerkit.Array:
        """The case bits of each string as it was written, with `ENDS_IN_S` for what may be a plural."""
        bits = np.zeros(len(self.hashes), np.uint8)
        _case_bits(np.frombuffer(self._cased, np.uint8), bits)
        return bits

    def stems(self) -> nerkit.Array:
        """The hash of each line up to its first digit: what the symbols CYP2D6 and CYP3A4 share."""
        hashes = np.zeros(len(self.hashes), np.uint64)
        _hash_stems(self.lines, self.lengths, hashes)
        return hashes


def singular(hashes: nerkit.Array) -> nerkit.Array:
    """The hashes of strings that end in "s", without it."""
    shorter: nerkit.Array = (hashes - np.uint64(ord("s"))) * _INVERSE
    return shorter


@nerkit.kernel
def _hash_lines(lines: nerkit.Array, hashes: nerkit.Array, lengths: nerkit.Array) -> None:
    line = 0
    start = 0
    value = np.uint64(0)
    for place in range(len(lines)):
        if lines[place] == 10:
            hashes[line], lengths[line] = value, place - start
            line, start, value = line + 1, place + 1, np.uint64(0)
        else:
            value = value * BASE + np.uint64(lines[place])


@nerkit.kernel
def _hash_stems(lines: nerkit.Array, lengths: nerkit.Array, hashes: nerkit.Array) -> None:
    start = 0
    for line in range(len(lengths)):
        value = np.uint64(0)
        for place in range(start, start + lengths[line]):
            if lines[place] <= 57:
                break
            value = value * BASE + np.uint64(lines[place])
        hashes[line] = value
        start += lengths[line] + 1


@nerkit.kernel
def _case_bits(lines: nerkit.Array, bits: nerkit.Array) -> None:
    line = 0
    found = 0
    for place in range(len(lines)):
        byte = lines[place]
        if byte == 10:
            bits[line] = found | (ENDS_IN_S if found and lines[place - 1] == 115 else 0)
            line, found = line + 1, 0
        elif 97 <= byte <= 122:
            found |= HAS_LOWER
        elif 65 <= byte <= 90:
            found |= LATER_UPPER if found else FIRST_UPPER
