"""Label schemes: mentions as a label per token, and back."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import numpy as np

from nerkit.batch import Mentions, ranges
from nerkit.kernels import Array

Scheme = Literal["io", "iob2", "iobes"]

_PREFIXES: dict[Scheme, str] = {"io": "I", "iob2": "BI", "iobes": "BIES"}


class Labels:
    """The token labels of some entity types under one scheme. Label 0 is `O`; each type's follow in turn."""

    def __init__(self, types: Sequence[str], scheme: Scheme) -> None:
        self.types = tuple(types)
        self.scheme = scheme
        prefixes = _PREFIXES[scheme]
        self.names = ("O", *(f"{prefix}-{name}" for name in types for prefix in prefixes))
        self.prefixes = np.array([name[0] for name in self.names])
        self.type_of: Array = (np.arange(len(self.names)) - 1) // len(prefixes)
        """Each label's index into `types`; -1 for `O`."""
        self._opens = (self.prefixes == "B") | (self.prefixes == "S")
        self._closes = (self.prefixes == "E") | (self.prefixes == "S")

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def allowed(self) -> Array:
        """Whether label `j` may follow label `i`, as `allowed[i, j]`. A sentence's edges count as `O`."""
        if self.scheme == "io":
            return np.ones((len(self), len(self)), bool)
        unfinished = (self.type_of >= 0) & ~self._closes
        continues = (self.type_of >= 0) & ~self._opens
        within = unfinished[:, None] & continues & (self.type_of[:, None] == self.type_of)
        may_stop = ~unfinished if self.scheme == "iobes" else np.ones(len(self), bool)
        allowed: Array = within | (may_stop[:, None] & ~continues)
        return allowed

    def encode(self, mentions: Mentions, tokens: int) -> Array:
        """The int32 label of each token, for mentions that do not overlap."""
        prefixes = _PREFIXES[self.scheme]
        starts, ends, bases = mentions.starts, mentions.ends, 1 + mentions.types * len(prefixes)
        ids = np.zeros(tokens, np.int32)
        ids[ranges(starts, ends)] = np.repeat(bases + prefixes.index("I"), ends - starts)
        if "B" in prefixes:
            ids[starts] = bases
        if "E" in prefixes:
            ids[ends - 1] = bases + np.where(ends - starts == 1, prefixes.index("S"), prefixes.index("E"))
        return ids

    def decode(self, ids: Array, scores: Array, sentence_bounds: Array) -> Mentions:
        """The mentions that labels spell out. A label that continues nothing opens a mention."""
        tokens = np.flatnonzero(ids)
        labels = ids[tokens]
        types = self.type_of[labels]
        opens = self._opens[labels] | (sentence_bounds[np.searchsorted(sentence_bounds, tokens)] == tokens)
        opens[:1] = True
        opens[1:] |= (np.diff(tokens) > 1) | (np.diff(types) != 0) | self._closes[labels[:-1]]
        firsts = np.flatnonzero(opens)
        starts = tokens[firsts]
        lowest = np.minimum.reduceat(scores[tokens].astype(np.float64), firsts)
        return Mentions(
            starts, starts + np.diff(firsts, append=len(tokens)), types[firsts], lowest, self.types
        )
