"""What a dictionary says about words that are no names: how names use them, and whose stem they have."""

import re
from collections.abc import Sequence

import numpy as np

import nerkit
from nerkit_plugins.dictionaries.bulk import NameColumn, lines_of
from nerkit_plugins.dictionaries.name_set import NameSet
from nerkit_plugins.dictionaries.spelling import ENDS_IN_S, Spelled, singular

_COUNTS = (2, 5, 20, 100, 1000)
_PLACES = ("first", "inside", "last")
_SEPARATORS = str.maketrans(dict.fromkeys(" -/,()[]:", "\t"))

VALUES = {
    "word": ("", *(f"{place} in {count}+ names" for count in _COUNTS for place in _PLACES)),
    "stem": ("", *(f"{part} {count}+ symbols" for count in _COUNTS for part in ("starts", "is the stem of"))),
}
"""The values of the two columns."""


class _Counted:
    """A small number for each of some strings, and zero for all others."""

    def __init__(self, members: NameSet, values: nerkit.Array) -> None:
        self.members = members
        self.values = values

    @classmethod
    def of(cls, hashes: nerkit.Array, places: nerkit.Array, ways: int) -> "_Counted":
        """From 1 up: how often each string occurs, in steps of `ways`, and in which place most often."""
        members = NameSet.of(hashes)
        cells = (members.numbers(hashes) + 1) * ways + places
        counts = np.bincount(cells, minlength=(len(members) + 1) * ways).reshape(-1, ways)
        steps = np.digitize(counts.sum(axis=1), _COUNTS)
        values = np.where(steps > 0, (steps - 1) * ways + counts.argmax(axis=1) + 1, 0)[cells // ways]
        common = (values > 0) & (hashes != 0)
        members = NameSet.of(hashes[common])
        table = np.zeros(len(members) + 1, np.uint8)
        table[members.numbers(hashes[common])] = values[common]
        return cls(members, table)

    def __getitem__(self, hashes: nerkit.Array) -> nerkit.Array:
        values: nerkit.Array = self.values[self.members.numbers(hashes)]
        return values


class NameWords:
    """Two statistics of a word, which speak for a name that is in no dictionary."""

    def __init__(self, words: _Counted, stems: _Counted) -> None:
        self._tables = {"word": words, "stem": stems}

    @classmethod
    def of(cls, full_names: Sequence[str], symbol_stems: nerkit.Array) -> "NameWords":
        """Count over distinct full names, and over the `Spelled.stems` of distinct numbered symbols."""
        words = NameColumn(re.sub(r"\t+(?=[\t\n])", "", lines_of(full_names).translate(_SEPARATORS)), ())
        places = np.where(words.lasts, 2, np.where(words.firsts, 0, 1))
        return cls(
            _Counted.of(Spelled(words.lines, "variants").hashes, places, len(_PLACES)),
            _Counted.of(symbol_stems, np.zeros(len(symbol_stems), np.int64), 1),
        )

    def describe(self, words: Sequence[str]) -> nerkit.Array:
        """For each word, an index into each of `VALUES`."""
        spelled = Spelled(lines_of(words), "variants")
        stems = spelled.stems()
        whole = stems == spelled.hashes
        uses, families = self._tables["word"][spelled.hashes], self._tables["stem"][stems]
        plurals = np.flatnonzero(whole & (spelled.cases() & ENDS_IN_S != 0) & (spelled.lengths > 3))
        for values, table in zip((uses, families), self._tables.values(), strict=True):
            values[plurals] = np.maximum(values[plurals], table[singular(stems[plurals])])
        return np.stack([uses, np.where(families > 0, 2 * families - 1 + whole, 0)], axis=1).astype(np.uint8)

    def state(self) -> nerkit.State:
        return {
            name: {"members": table.members.packed(), "values": table.values}
            for name, table in self._tables.items()
        }

    @classmethod
    def restored(cls, saved: nerkit.Saved) -> "NameWords":
        tables = []
        for name, limit in (("word", len(VALUES["word"])), ("stem", len(_COUNTS) + 1)):
            members = NameSet.restored(saved.part(name), "members")
            values = saved.part(name).array("values", np.uint8, (len(members) + 1,), range(limit))
            tables.append(_Counted(members, values))
        return cls(*tables)
