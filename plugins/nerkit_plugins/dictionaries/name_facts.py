"""What several dictionaries together say about each of their names."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

import nerkit
from nerkit_plugins.dictionaries.bulk import NameColumn, columns_of
from nerkit_plugins.dictionaries.matcher import Matcher
from nerkit_plugins.dictionaries.name_words import NameWords
from nerkit_plugins.dictionaries.spelling import CAPITALISED, CASE_OF, LOWER, Spelled

KINDS = ("symbol", "full name", "synonym", "other full name", "term")
"""A name of several kinds counts as the first of them."""
LENGTHS = ("1-2 characters", "3 characters", "4 characters", "5-7 characters", "8-15 characters", "longer")
AMBIGUITIES = ("1 record", "2 records", "3-5 records", "6+ records")
"""In the dictionary where the name has the fewest."""

_SYMBOL, _FULL_NAME, _SYNONYM, _OTHER_FULL_NAME, _TERM = range(5)
_LENGTH_STEPS = (3, 4, 5, 8, 16)
_AMBIGUITY_STEPS = (2, 3, 6)
_LIMITS = {"sources": 1 << 16, "cases": 16, "kinds": len(KINDS), "lengths": len(LENGTHS), "ambiguities": 4}


def _kinds_in(column: NameColumn) -> nerkit.Array:
    official, other = {"gene": (_SYMBOL, _SYNONYM), "protein": (_FULL_NAME, _OTHER_FULL_NAME)}.get(
        column.kind, (_TERM, _TERM)
    )
    return np.where(column.firsts & column.official, official, other).astype(np.uint8)


def _record_counts(columns: Sequence[NameColumn], numbers: nerkit.Array, names: int) -> nerkit.Array:
    """How many of one dictionary's records have each name."""
    pairs = np.sort(numbers.astype(np.int64) << 32 | np.concatenate([column.records for column in columns]))
    distinct = pairs[(np.diff(pairs, prepend=-1) != 0) & (pairs >= 0)]
    return np.bincount(distinct >> 32, minlength=names)


class NameFacts(NamedTuple):
    """Names that agree in every fact share a profile. All arrays but the first have an item per profile."""

    profiles: nerkit.Array
    """The profile of each of the matcher's names."""
    sources: nerkit.Array
    """A bit for each dictionary that has the name."""
    cases: nerkit.Array
    """A bit of `CASE_OF` for each way in which it is written."""
    kinds: nerkit.Array
    lengths: nerkit.Array
    ambiguities: nerkit.Array

    @classmethod
    def learned(
        cls, dictionaries: Sequence[nerkit.Dictionary], matcher: Matcher
    ) -> tuple["NameFacts", NameWords]:
        """Read the dictionaries, and teach the matcher their names."""
        by_source = [columns_of(dictionary) for dictionary in dictionaries]
        columns = [column for source in by_source for column in source]
        text = "".join(column.lines for column in columns)
        spelled = Spelled(text, matcher.matching)
        numbers = matcher.learn(spelled)
        size = len(matcher.names) + 1  # The last item takes what is no name.

        kinds = np.concatenate([_kinds_in(column) for column in columns])
        is_full_name = (kinds == _FULL_NAME) | (kinds == _OTHER_FULL_NAME)
        cases = CASE_OF[spelled.cases() & 7]
        # Whether a full name starts with a capital is only its dictionary's style.
        cases[(kinds != _SYMBOL) & (kinds != _SYNONYM) & (cases <= CAPITALISED)] = LOWER | CAPITALISED
        facts = np.zeros((5, size), np.int64)
        facts[2], facts[4] = _TERM, len(AMBIGUITIES) - 1
        np.bitwise_or.at(facts[1], numbers, cases.astype(np.int64))
        np.minimum.at(facts[2], numbers, kinds.astype(np.int64))
        facts[3, numbers] = np.digitize(spelled.lengths, _LENGTH_STEPS)
        parts = np.split(numbers, np.cumsum([sum(map(len, source)) for source in by_source]))
        for bit, (source, part) in enumerate(zip(by_source, parts, strict=False)):
            counts = _record_counts(source, part, size)
            has = np.flatnonzero(counts)
            facts[0, has] |= 1 << bit
            facts[4, has] = np.minimum(facts[4, has], np.digitize(counts[has], _AMBIGUITY_STEPS))

        shape = tuple(_LIMITS.values())
        distinct, profiles = np.unique(np.ravel_multi_index(tuple(facts[:, :-1]), shape), return_inverse=True)
        stems = spelled.stems()
        is_numbered = (kinds != _TERM) & ~is_full_name & (stems != spelled.hashes)
        full_names = compress(text.split("\n"), _one_of_each(numbers, is_full_name).tolist())
        words = NameWords.of(list(full_names), stems[_one_of_each(numbers, is_numbered)])
        return cls(profiles.astype(_index_type(len(distinct))), *np.unravel_index(distinct, shape)), words

    def state(self) -> nerkit.State:
        facts = {name: getattr(self, name).astype(np.int32) for name in _LIMITS}
        return {"profiles": self.profiles, **facts}

    @classmethod
    def restored(cls, saved: nerkit.Saved, names: int) -> "NameFacts":
        count = len(saved.array("sources", np.int32, (None,)))
        facts = [saved.array(name, np.int32, (count,), range(limit)) for name, limit in _LIMITS.items()]
        return cls(saved.array("profiles", _index_type(count), (names,), range(count)), *facts)


def _index_type(count: int) -> type[np.integer]:
    return np.uint16 if count <= 1 << 16 else np.uint32


def _one_of_each(numbers: nerkit.Array, wanted: nerkit.Array) -> nerkit.Array:
    """A mask that keeps, of the wanted lines, the last that has each name."""
    last = np.full(numbers.max(initial=0) + 2, -1)
    np.maximum.at(last, numbers[wanted], np.flatnonzero(wanted))
    mask = np.zeros(len(numbers) + 1, bool)
    mask[last[:-1]] = True
    return mask[:-1]
