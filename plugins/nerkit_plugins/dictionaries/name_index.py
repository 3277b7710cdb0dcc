"""From a name, however it is spelled, to the ids of the records that have it."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

import nerkit
from nerkit_plugins.dictionaries.bulk import NameColumn, columns_of, lines_of
from nerkit_plugins.dictionaries.name_set import NameSet
from nerkit_plugins.dictionaries.rewordings import rewordings
from nerkit_plugins.dictionaries.spelling import Spelled

# For less text than this, loading numba takes longer than doing without it.
_SHORT_LIST = 20_000


def _record_ids(column: NameColumn) -> list[str]:
    """Each record's ids, or else its first name."""
    records = column.text.split("\n")[:-1]
    return [ids or names.partition("\t")[0] for ids, names in zip(column.ids, records, strict=False)]


class NameIndex:
    """Name `i` of `names` belongs to `ids[j]` for each `j` in `owners[bounds[i]:bounds[i + 1]]`."""

    def __init__(self, names: NameSet, bounds: nerkit.Array, owners: nerkit.Array, ids: list[str]) -> None:
        self._names, self._bounds, self._owners, self._ids = names, bounds, owners, ids

    @classmethod
    def of(cls, dictionary: nerkit.Dictionary) -> "NameIndex":
        columns = columns_of(dictionary)
        lines = "".join(column.lines for column in columns)
        with nerkit.uncompiled(len(lines) < _SHORT_LIST):
            hashes = Spelled(lines, "variants").hashes
            names = NameSet.of(hashes)
            numbers = names.numbers(hashes)
        ids: dict[str, int] = {}
        owners = np.concatenate(
            [
                np.array([ids.setdefault(each, len(ids)) for each in _record_ids(column)], np.int32)[
                    column.records
                ]
                for column in columns
            ]
        )
        unofficial = np.concatenate([~(column.firsts & column.official) for column in columns])
        order = np.argsort(2 * numbers.astype(np.int64) + unofficial, kind="stable")
        order = order[numbers[order] >= 0]
        bounds = nerkit.bounds_of(np.bincount(numbers[order], minlength=len(names)))
        return cls(names, bounds, owners[order], list(ids))

    def look_up(self, texts: Iterable[str]) -> dict[str, tuple[str, ...]]:
        """The ids of each text, official names first; where it has none, those of its nearest rewording."""
        distinct = list(dict.fromkeys(texts))
        numbers = dict(zip(distinct, self._numbers(distinct), strict=True))
        tries = {text: rewordings(text) for text, number in numbers.items() if number < 0}
        answers = iter(self._numbers(list(chain.from_iterable(tries.values()))))
        for text, others in tries.items():
            known = [number for _, number in zip(others, answers, strict=False) if number >= 0]
            numbers[text] = known[0] if known else -1
        return {text: self._ids_of(number) if number >= 0 else () for text, number in numbers.items()}

    def _numbers(self, texts: list[str]) -> list[int]:
        numbers: list[int] = self._names.numbers(Spelled(lines_of(texts), "variants").hashes).tolist()
        return numbers

    def _ids_of(self, name: int) -> tuple[str, ...]:
        owners = self._owners[self._bounds[name] : self._bounds[name + 1]].tolist()
        return tuple(dict.fromkeys(each for owner in owners for each in self._ids[owner].split("|") if each))

    def state(self) -> nerkit.State:
        return {
            "names": self._names.packed(),
            "bounds": self._bounds,
            "owners": self._owners,
            "ids": self._ids,
        }

    @classmethod
    def restored(cls, saved: nerkit.Saved) -> "NameIndex":
        names, ids = NameSet.restored(saved, "names"), saved.value("ids", list[str])
        owners = saved.array("owners", np.int32, (None,), range(len(ids)))
        return cls(names, saved.bounds("bounds", len(owners), len(names)), owners, ids)
