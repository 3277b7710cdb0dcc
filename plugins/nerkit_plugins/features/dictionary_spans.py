"""Matches in several dictionaries at once, as a few columns with small tables."""

from collections.abc import Sequence
from itertools import product

import numpy as np

import nerkit
from nerkit_plugins.dictionaries import name_words
from nerkit_plugins.dictionaries.matcher import Matcher
from nerkit_plugins.dictionaries.name_facts import AMBIGUITIES, KINDS, LENGTHS, NameFacts
from nerkit_plugins.dictionaries.name_words import NameWords
from nerkit_plugins.dictionaries.spelling import CASE_OF

_GENES_SPECIES_AND_TISSUES = [
    "gpd1",
    "hgnc",
    *(
        {"name": "gene_info", "source": f"ncbi_gene/{name}"}
        for name in ("human", "mouse", "fly", "zebrafish")
    ),
    *({"name": "list", "source": f"lexicons/{name}"} for name in ("species", "tissue")),
]
_POSITIONS = "IBES"
_FITS = ("other case", "same case", "plural")


def _values(*parts: Sequence[str]) -> list[str]:
    return ["", *(f"{position} {', '.join(rest)}" for *rest, position in product(*parts, _POSITIONS))]


class DictionarySpans(nerkit.ContextFeature):
    """The longest names from several dictionaries, whatever their case, hyphens, spaces and Greek letters.

    Three columns give a token's place in the match (B, I, E or S) with: `sources`, the numbers of the
    dictionaries that have the name; `kind`, whether it is a symbol, a synonym or a full name, and whether it is
    written in that case; `size`, its length and how many genes share it. Two more describe any word: `word`,
    how often and where it stands in full names; `stem`, how many symbols start with its letters.
    """

    def __init__(
        self, dictionaries: list[nerkit.Dictionary] = nerkit.default(_GENES_SPECIES_AND_TISSUES)
    ) -> None:
        if not 1 <= len(dictionaries) <= 16:
            raise ValueError("dictionaries must list from 1 to 16")
        self._dictionaries = dictionaries
        self._matcher = Matcher("variants", "ordinary")

    def prepare(self) -> None:
        self._facts, self._words = NameFacts.learned(self._dictionaries, self._matcher)
        self._tabulate()

    def state(self) -> nerkit.State:
        return {"matcher": self._matcher.state(), "facts": self._facts.state(), "words": self._words.state()}

    def restore(self, saved: nerkit.Saved) -> None:
        self._matcher.restore(saved.part("matcher"))
        self._facts = NameFacts.restored(saved.part("facts"), len(self._matcher.names))
        self._words = NameWords.restored(saved.part("words"))
        self._tabulate()

    def _tabulate(self) -> None:
        """Work out the columns' tables, and each profile's first row in each for each way of writing."""
        facts = self._facts
        sets, set_of = np.unique(facts.sources, return_inverse=True)
        sources = ["+".join(str(bit + 1) for bit in range(16) if bits >> bit & 1) for bits in sets.tolist()]
        values = {
            "sources": _values(sources),
            "kind": _values(KINDS, _FITS),
            "size": _values(LENGTHS, AMBIGUITIES),
            **name_words.VALUES,
        }
        self._tables = {name: (nerkit.hash_strings(texts), texts) for name, texts in values.items()}
        fits = np.where(CASE_OF == 0, 2, facts.cases[:, None] & CASE_OF != 0)
        groups = np.broadcast_arrays(
            set_of[:, None],
            facts.kinds[:, None] * len(_FITS) + fits,
            (facts.lengths * len(AMBIGUITIES) + facts.ambiguities)[:, None],
        )
        self._first_rows = (1 + len(_POSITIONS) * np.stack(groups, axis=2)).astype(np.int32)

    def transform(self, batch: nerkit.Batch, columns: nerkit.Columns) -> nerkit.Columns:
        starts, ends, names, cases = self._matcher.find(batch).leftmost_longest(len(batch))
        rows = np.zeros((3, len(batch)), np.int32)
        _paint(starts, ends, self._facts.profiles.take(names), cases, self._first_rows, rows)
        words = batch.vocabulary.per_word(self, self._words.describe).take(batch.word_ids, axis=0)
        all_rows = (*rows, *np.ascontiguousarray(words.T, np.int32))
        return {
            name: nerkit.Categorical(rows, *table)
            for (name, table), rows in zip(self._tables.items(), all_rows, strict=True)
        }


@nerkit.kernel
def _paint(
    starts: nerkit.Array,
    ends: nerkit.Array,
    profiles: nerkit.Array,
    cases: nerkit.Array,
    first_rows: nerkit.Array,
    rows: nerkit.Array,
) -> None:
    for match in range(len(starts)):
        start, end = starts[match], ends[match]
        for token in range(start, end):
            position = int(token == start) + 2 * int(token == end - 1)
            for column in range(3):
                rows[column, token] = first_rows[profiles[match], cases[match], column] + position
