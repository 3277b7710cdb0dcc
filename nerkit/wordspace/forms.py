"""Other spellings of many words at once: lower case, digits folded, or any character-for-character change."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from nerkit.batch import bounds_of, ranges
from nerkit.kernels import Array
from nerkit.keys import Substrings

Spelling = Callable[[str], str]
"""Maps one character to one character."""

_ASCII = 128


def from_codes(codes: Array, bounds: Array) -> Substrings:
    """The words that these uint32 code points spell; word `i` is `codes[bounds[i]:bounds[i + 1]]`."""
    data = codes.tobytes()
    text = data.decode("utf-32-le", "surrogatepass")
    return Substrings(text, bounds[:-1], bounds[1:], np.frombuffer(data, np.uint32))


def as_slices(words: Sequence[str]) -> Substrings:
    """The words as `Substrings`, which they may be already."""
    return words if isinstance(words, Substrings) else Substrings.joining(words)


def end_to_end(words: Sequence[str]) -> tuple[Array, Array]:
    """The words' code points with nothing between them, and their bounds: the reverse of `from_codes`."""
    slices = as_slices(words)
    bounds = bounds_of(slices.ends - slices.starts)
    if np.array_equal(bounds[:-1], slices.starts):
        return slices.codes[: bounds[-1]], bounds
    return slices.codes[ranges(slices.starts, slices.ends)], bounds


@cache
def _ascii_table(spelling: Spelling) -> Array:
    return np.array([ord(spelling(chr(code))) for code in range(_ASCII)], np.uint32)


def respelled(words: Sequence[str], spelling: Spelling) -> Substrings:
    """The words with each character replaced. `spelling` is called once per distinct character."""
    codes, bounds = end_to_end(words)
    new = _ascii_table(spelling).take(codes, mode="clip")
    if len(wide := np.flatnonzero(codes >= _ASCII)):
        distinct, which = np.unique(codes[wide], return_inverse=True)
        new[wide] = np.array([ord(spelling(chr(code))) for code in distinct.tolist()], np.uint32)[which]
    return from_codes(new, bounds)


def squeezed(words: Sequence[str], longest: int = 1, only: str = "") -> Substrings:
    """The words with each run of one character cut to `longest`; with `only`, just that character's runs."""
    codes, bounds = end_to_end(words)
    repeats = np.zeros(len(codes) + 1, bool)
    repeats[1:-1] = codes[1:] == codes[:-1]
    repeats[bounds] = False
    surplus = repeats[:-1] & (codes == ord(only)) if only else repeats[:-1]
    for _ in range(longest - 1):
        surplus[1:] = surplus[1:] & surplus[:-1]
    kept = np.flatnonzero(~surplus)
    return from_codes(codes[kept], np.searchsorted(kept, bounds))


def _lower(character: str) -> str:
    return character.lower()[0]


def _lower_or_zero(character: str) -> str:
    return "0" if character.isdigit() else _lower(character)


def lowered(words: Sequence[str]) -> Substrings:
    """The words in lower case, each as long as it was."""
    return respelled(words, _lower)


def folded(words: Sequence[str]) -> Substrings:
    """The words in lower case, with each run of digits as one `0`."""
    return squeezed(respelled(words, _lower_or_zero), only="0")
