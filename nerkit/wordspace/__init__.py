"""What unlabelled text says about words: vectors, clusters, statistics and abbreviations."""

from nerkit.wordspace import traits
from nerkit.wordspace.definitions import Definitions, find_definitions
from nerkit.wordspace.forms import end_to_end, folded, from_codes, lowered, respelled, squeezed
from nerkit.wordspace.learning import learn_words
from nerkit.wordspace.ngrams import character_ngrams
from nerkit.wordspace.space import CLUSTER_COUNTS, WordSpace
from nerkit.wordspace.statistics import STATISTICS

__all__ = [
    "CLUSTER_COUNTS",
    "STATISTICS",
    "Definitions",
    "WordSpace",
    "character_ngrams",
    "end_to_end",
    "find_definitions",
    "folded",
    "from_codes",
    "learn_words",
    "lowered",
    "respelled",
    "squeezed",
    "traits",
]
