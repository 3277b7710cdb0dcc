"""What unlabelled text says about words: vectors, clusters, statistics and abbreviations."""

from nerkit.wordspace import traits
from nerkit.wordspace.definitions import Definitions, find_definitions
from nerkit.wordspace.forms import end_to_end, folded, from_codes, lowered, respelled, squeezed

__all__ = [
    "Definitions",
    "end_to_end",
    "find_definitions",
    "folded",
    "from_codes",
    "lowered",
    "respelled",
    "squeezed",
    "traits",
]
