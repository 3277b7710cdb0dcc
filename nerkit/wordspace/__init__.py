"""What unlabelled text says about words: vectors, clusters and statistics."""

from nerkit.wordspace.forms import end_to_end, folded, from_codes, lowered, respelled, squeezed

__all__ = ["end_to_end", "folded", "from_codes", "lowered", "respelled", "squeezed"]
