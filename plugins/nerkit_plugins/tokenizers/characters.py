"""Classes of characters, and the tokens that runs of them make."""

import unicodedata

import numpy as np

import nerkit
from nerkit import Array

# Every class from PLAIN on belongs to a word.
SPACE, SYMBOL, PLAIN, EXOTIC, UPPER, DIGIT = range(6)


def _class_of(character: str) -> int:
    category = unicodedata.category(character)
    if category[0] == "M" or character == "\xad":  # An accent or a soft hyphen stays in its word.
        return PLAIN
    if character.isspace() or category in ("Cc", "Cf"):
        return SPACE
    if character.isalpha():
        return UPPER if character.isupper() else EXOTIC if character >= "\u0370" else PLAIN
    return DIGIT if character.isalnum() else SYMBOL


_LATIN_CLASSES = bytes(_class_of(chr(code)) for code in range(256))


def classify(text: nerkit.Substrings) -> Array:
    """The uint8 class of each character of the whole text. A decimal point counts as a digit."""
    classes = np.frombuffer(bytearray(text.text, "latin-1", "replace").translate(_LATIN_CLASSES), np.uint8)
    if not text.text.isascii():
        wide = np.flatnonzero(text.codes > 255)
        distinct, which = np.unique(text.codes[wide], return_inverse=True)
        classes[wide] = np.array([_class_of(chr(code)) for code in distinct.tolist()], np.uint8)[which]
    points = np.flatnonzero(text.codes[1:-1] == ord(".")) + 1
    classes[points[(classes[points - 1] == DIGIT) & (classes[points + 1] == DIGIT)]] = DIGIT
    return classes


def split(pieces: nerkit.Substrings, classes: Array) -> nerkit.Substrings:
    """Each run of word characters in the pieces, and each symbol alone."""
    starts, ends = np.empty(len(classes) + 1, np.int64), np.empty(len(classes) + 1, np.int64)
    count = _split(classes, pieces.starts, pieces.ends, starts, ends)
    return pieces.slices(starts[:count], ends[:count])


@nerkit.kernel
def _split(classes: Array, firsts: Array, lasts: Array, starts: Array, ends: Array) -> int:
    opened = closed = np.uint64(0)
    for piece in range(len(firsts)):
        previous = np.uint8(SPACE)
        # No branch on the text: a wrong guess at each token's end would cost more than all the rest.
        for position in range(firsts[piece], lasts[piece]):
            current = classes[np.uint64(position)]
            edge = (previous < PLAIN) | (current < PLAIN)
            starts[opened] = ends[closed] = position
            opened += np.uint64(edge & (current != SPACE))
            closed += np.uint64(edge & (previous != SPACE))
            previous = current
        ends[closed] = lasts[piece]
        closed = opened
    return int(opened)
