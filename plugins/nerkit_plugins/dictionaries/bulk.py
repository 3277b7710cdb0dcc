"""Dictionaries as whole columns of names, so that a million entries cost no million objects."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter

import numpy as np

import nerkit


def lines_of(strings: Sequence[str]) -> str:
    """The strings as lines, each ended by a line feed. Tabs and line feeds inside one become spaces."""
    text = "\n".join([*strings, ""])
    if text.count("\n") != len(strings):
        text = "".join([string.replace("\n", " ") + "\n" for string in strings])
    return text.replace("\t", " ")


@dataclass(frozen=True)
class NameColumn:
    """Names of one sort."""

    text: str
    """A line for each of the source's records, with tabs between its names. A name may be empty."""
    ids: Sequence[str]
    """Each record's identifiers, with `|` between them."""
    kind: str = ""
    official: bool = True
    """Whether a record's first name is its preferred one. The others never are."""

    @property
    def lines(self) -> str:
        """A line for each name."""
        return self.text.replace("\t", "\n")

    @property
    def names(self) -> list[str]:
        return self.lines.split("\n")[:-1]

    @cached_property
    def lasts(self) -> nerkit.Array:
        """Whether each name is its record's last."""
        codes = np.frombuffer(self.text.encode(errors="surrogatepass"), np.uint8)
        lasts: nerkit.Array = codes[np.flatnonzero((codes == 9) | (codes == 10))] == 10
        return lasts

    @property
    def firsts(self) -> nerkit.Array:
        """Whether each name is its record's first."""
        return np.roll(self.lasts, 1)

    @property
    def records(self) -> nerkit.Array:
        """The record that each name comes from."""
        owners: nerkit.Array = np.cumsum(self.firsts) - 1
        return owners

    def __len__(self) -> int:
        return len(self.lasts)


class BulkDictionary(nerkit.Dictionary, ABC):
    """A dictionary that is read a column at a time."""

    @abstractmethod
    def columns(self) -> list[NameColumn]:
        """All the names."""

    def entries(self) -> Iterator[nerkit.Entry]:
        for column in self.columns():
            for name, record in zip(column.names, column.records.tolist(), strict=True):
                if name:
                    yield nerkit.Entry(name, column.kind, tuple(filter(None, column.ids[record].split("|"))))


def columns_of(dictionary: nerkit.Dictionary) -> list[NameColumn]:
    """The names of any dictionary, a third party's too."""
    if isinstance(dictionary, BulkDictionary):
        return dictionary.columns()
    columns = []
    for kind, group in groupby(sorted(dictionary.entries(), key=attrgetter("kind")), attrgetter("kind")):
        entries = list(group)
        names = lines_of([" ".join(entry.name.split()) for entry in entries])
        columns.append(NameColumn(names, ["|".join(entry.ids) for entry in entries], kind))
    return columns or [NameColumn("", [])]
