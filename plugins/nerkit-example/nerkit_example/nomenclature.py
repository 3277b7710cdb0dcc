"""Naming conventions that say what a word is, even if training never saw it."""

import re

import nerkit

_AMINO_ACID = "Ala|Arg|Asn|Asp|Cys|Gln|Glu|Gly|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val"
_CONVENTIONS = {
    "sequence": r"[ACGTU]{6,}",
    "variant": r"rs\d{3,}",
    "band": r"(?:\d\d?|X|Y)[pq]\d+(?:\.\d+)?",
    "residue": rf"(?:{_AMINO_ACID})\d+(?:{_AMINO_ACID})?",
    "mutation": r"[ACDEFGHIKLMNPQRSTVWY]\d{2,4}[ACDEFGHIKLMNPQRSTVWY]",
    "yeast_orf": r"Y[A-P][LR]\d{3}[WCwc]",
    "yeast_protein": r"[A-Z][a-z]{2}\d+p",
    "plant_locus": r"A[Tt][1-5][Gg]\d{5}",
    "open_reading_frame": r"C(?:\d\d?|X|Y)orf\d+",
    "microrna": r"mi[Rr](?:NA)?\d*[a-z]?",
    "bacterial_gene": r"[a-z]{3}[A-Z]{1,4}\d?",
    "by_weight": r"g?p\d{2,3}",
    "enzyme": r"[a-z]{3,}ases?",
}
_ANY = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _CONVENTIONS.items()))


@nerkit.word_feature
def nomenclature(word: str) -> str | None:
    """The naming convention that the word follows, if any: recA is a bacterial gene, V600E a mutation."""
    found = _ANY.fullmatch(word)
    return found.lastgroup if found else None
