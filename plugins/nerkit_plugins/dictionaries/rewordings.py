"""Other ways to put a name, to try where a dictionary lacks it as it is written."""

import re

_ROMAN = {
    numeral: str(value) for value, numeral in enumerate("I II III IV V VI VII VIII IX X XI XII".split(), 1)
}
_STEPS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\s*\([^()]*\)$", ""),
        (r"(?i)\s+(?:gene|protein|mrna)s?$", ""),
        (r"^(?:[hmr](?=[A-Z])|p-|(?i:phospho-|pro-?(?=[A-Z])|human |hsa-))", ""),
        (r"^(?i:micro ?rna)", "mir"),
        (r"(?<=\w)-[35]p$", ""),
        (r"(?<=\w\w)s$", ""),
        (r"(?i)\b(?:type|isoform|subunit)[ -]", ""),
    )
)
_NUMERAL = re.compile(r"(?<=[\sa-z-])[IVX]{1,4}\b")


def rewordings(name: str) -> list[str]:
    """Ever freer ones: hTERT as TERT, p-AKT1 as AKT1, `collagen type IV genes` as `collagen 4`."""
    found = [name]
    for pattern, replacement in _STEPS:
        found.append(pattern.sub(replacement, found[-1]))
    found += [_NUMERAL.sub(lambda numeral: _ROMAN.get(numeral[0], numeral[0]), each) for each in found]
    return [each for each in dict.fromkeys(found) if each != name and len(each) > 1]
