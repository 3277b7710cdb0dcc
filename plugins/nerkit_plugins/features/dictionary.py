"""The four dictionary flags of Mitsumori et al. 2005."""

from typing import Literal

import numpy as np

import nerkit
from nerkit_plugins.dictionaries.bulk import columns_of
from nerkit_plugins.dictionaries.matcher import Matcher
from nerkit_plugins.dictionaries.spelling import Spelled

_PROTEIN, _GENE = 1, 2
_FLAGS = {
    "protein1": (_PROTEIN, 1),
    "protein2": (_PROTEIN, 2),
    "protein3": (_PROTEIN, 3),
    "gene1": (_GENE, 1),
}


class DictionaryFlags(nerkit.ContextFeature):
    """Whether the 1, 2 or 3 tokens from here on are a protein name, and whether this token is a gene name.

    `exact` matching ignores case; `loose` also ignores all but letters and digits. With `stop_words`, no
    match is or starts with one of PubMed's stop words. A name from a plain list or an ontology counts as both
    a protein's and a gene's.
    """

    def __init__(
        self,
        dictionary: nerkit.Dictionary = nerkit.default("gpd1"),
        matching: Literal["exact", "loose"] = "exact",
        stop_words: bool = True,
    ) -> None:
        self._dictionary = dictionary
        self._matcher = Matcher(matching, "any_case" if stop_words else "none", longest=3)
        self._kinds = np.zeros(0, np.uint8)

    def prepare(self) -> None:
        columns = columns_of(self._dictionary)
        numbers = self._matcher.learn(
            Spelled("".join(part.lines for part in columns), self._matcher.matching)
        )
        kinds = np.zeros(len(self._matcher.names) + 1, np.uint8)  # The last takes what is no name.
        parts = np.split(numbers, np.cumsum([len(column) for column in columns]))
        for column, part in zip(columns, parts, strict=False):
            kinds[part] |= {"protein": _PROTEIN, "gene": _GENE}.get(column.kind, _PROTEIN | _GENE)
        self._kinds = kinds[:-1]

    def state(self) -> nerkit.State:
        return {"matcher": self._matcher.state(), "kinds": self._kinds}

    def restore(self, saved: nerkit.Saved) -> None:
        self._matcher.restore(saved.part("matcher"))
        self._kinds = saved.array("kinds", np.uint8, (len(self._matcher.names),))

    def transform(self, batch: nerkit.Batch, columns: nerkit.Columns) -> nerkit.Columns:
        matches = self._matcher.find(batch)
        kinds, lengths = self._kinds[matches.names], matches.ends - matches.starts
        flags = {}
        for name, (kind, length) in _FLAGS.items():
            rows = np.zeros(len(batch), np.int32)
            rows[matches.starts[(kinds & kind != 0) & (lengths == length)]] = 1
            flags[name] = nerkit.Categorical.of(("N", "Y"), rows)
        return flags
