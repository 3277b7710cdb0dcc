"""The 23 orthographic classes of Table 2 in Mitsumori et al. (2005)."""

import re

import nerkit

_WHOLE_WORDS = {
    **dict.fromkeys("-‐‑–−", "Hyphen"),
    "/": "Backslash",
    "[": "OpenSquare",
    "]": "CloseSquare",
    ":": "Colon",
    ";": "SemiColon",
    "%": "Percent",
    "(": "OpenParen",
    ")": "CloseParen",
    ",": "Comma",
    ".": "FullStop",
    # The table lists these two after Lowercase, where no word would ever reach them.
    **dict.fromkeys(("the", "a", "an"), "Determiner"),
    **dict.fromkeys(("and", "or", "but", "nor"), "Conjunction"),
}

_LONG_NAMES = "alpha|beta|gamma|delta|epsilon|zeta|theta|iota|kappa|lambda|omicron|sigma|upsilon|omega"
_SHORT_NAMES = "eta|mu|nu|xi|pi|rho|tau|phi|chi|psi"
_GREEK = re.compile(
    rf"""[Α-Ωα-ω]
    | (?<![a-z]) (?:{_LONG_NAMES})+ (?![a-z])
    | (?<![a-z]) (?<!\b[A-Z]) (?:{_SHORT_NAMES}) (?![a-z])  # PKCmu, but not Epi or Meta
    | (?:{_LONG_NAMES.title()}|{_SHORT_NAMES.title()}) (?![a-z])
    | (?<![A-Z]) (?:{_LONG_NAMES.upper()}) (?![A-Za-z])  # TNF-ALPHA, but not the abbreviation PI
    """,
    re.VERBOSE,
)
# The table's own example of LowCaps is kappaB, while the paper calls NF-kappaB Greek.
_LOW_CAPS = re.compile("[a-z]+[A-Z]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_DIGIT = re.compile(r"\d")


@nerkit.word_feature
def orthography(word: str) -> str:
    """One of 23 classes of spelling, such as Greek, TwoCaps or Comma; the first that fits."""
    if word in _WHOLE_WORDS:
        return _WHOLE_WORDS[word]
    if _NUMBER.fullmatch(word):
        return "DigitNumber"
    if _GREEK.search(word) and not _LOW_CAPS.fullmatch(word):
        return "Greek"
    has_small = word != word.upper()
    has_digit = _DIGIT.search(word)
    capitals = 0 if word.islower() else sum(map(str.isupper, word))
    if capitals and len(word) == 1:
        return "SingleCap"
    if capitals and has_digit and not has_small:
        return "CapsAndDigits"
    if capitals > 1:
        return "TwoCaps"
    if has_digit and (capitals or has_small):
        return "LettersAndDigits"
    if capitals:
        return "InitCaps" if word[0].isupper() else "LowCaps"
    return "Lowercase" if has_small else "Other"
