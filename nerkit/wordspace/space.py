"""A word file: what was learned about each word, and what can be guessed about the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self
from weakref import WeakKeyDictionary
from zipfile import ZIP_STORED, BadZipFile, ZipFile

import numpy as np

from nerkit.errors import InputError, ModelError
from nerkit.files import FilePath, atomic_write
from nerkit.kernels import Array
from nerkit.keys import Substrings
from nerkit.state import Saved, State
from nerkit.wordspace.forms import as_slices
from nerkit.wordspace.statistics import STATISTICS
from nerkit.wordspace.vectors import DIMENSIONS, Table, find_words, nearest, subwords, unit

BUNDLED = Path(__file__).with_name("pubmed.words")
CLUSTER_COUNTS = (64, 256, 1024)

_FORMAT = 1


class _Lookup:
    def __init__(self, space: "WordSpace", words: Substrings, place: tuple[int, ...]) -> None:
        self.place = place
        self.rows = find_words(space.words.keys, words)
        self.unknown = np.flatnonzero(self.rows < 0)
        self._space, self._unknown_words = space, words[self.unknown]

    @cached_property
    def guessed(self) -> Array:
        """The sum of each unknown word's pieces."""
        keys, bounds = subwords(self._unknown_words)
        return self._space.pieces.sums(self._space.pieces.keys.find(keys), bounds)


_lookups: WeakKeyDictionary[Substrings, _Lookup] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class WordSpace:
    """Vectors, clusters and statistics of words. It holds hashes, never text."""

    words: Table
    pieces: Table
    """Character n-grams, whose sum stands in for the vector of an unknown word."""
    centres: Mapping[int, Array]
    """int8, for each of `CLUSTER_COUNTS`."""
    cluster_table: Array
    """uint16: a row for each word and a column for each of `CLUSTER_COUNTS`."""
    statistic_table: Array
    """uint16: a row for each word and a column for each of `STATISTICS`."""

    def vectors(self, words: Sequence[str]) -> Array:
        """A float32 row of length 1 for each word; zeros where not even a piece of it is known."""
        found = self._look_up(words)
        sums = self.words.sums(found.rows, np.arange(len(words) + 1))
        sums[found.unknown] = found.guessed
        return unit(sums)

    def clusters(self, words: Sequence[str], counts: Sequence[int] = CLUSTER_COUNTS) -> dict[int, Array]:
        """For each of these numbers of clusters, each word's cluster; that number itself means none."""
        found = self._look_up(words)
        known, placed = self.cluster_table.take(found.rows, axis=0), found.guessed.any(axis=1)
        clusters = {count: known[:, CLUSTER_COUNTS.index(count)] for count in counts}
        for count, column in clusters.items():
            column[found.unknown] = np.where(placed, nearest(found.guessed, self.centres[count]), count)
        return clusters

    def statistics(self, words: Sequence[str]) -> dict[str, Array]:
        """For each of `STATISTICS`, each word's code. An unknown word's is 0."""
        found = self._look_up(words)
        codes = self.statistic_table.take(found.rows, axis=0)
        codes[found.unknown] = 0
        return dict(zip(STATISTICS, codes.T, strict=True))

    def _look_up(self, words: Sequence[str]) -> _Lookup:
        """A model's features ask about the same words in turn, each through its own view of one table."""
        slices = as_slices(words)
        place = tuple(table.packed.__array_interface__["data"][0] for table in (self.words, self.pieces))
        lookup = _lookups.get(slices)
        if lookup is None or lookup.place != place:
            lookup = _lookups[slices] = _Lookup(self, slices, place)
        return lookup

    def state(self) -> State:
        """All of it as named arrays, for a component to save."""
        return {
            "format": np.array([_FORMAT], np.int64),
            **self.words.state("word"),
            **self.pieces.state("piece"),
            **{f"centres_{count}": centres for count, centres in self.centres.items()},
            "clusters": self.cluster_table,
            "statistics": self.statistic_table,
        }

    @classmethod
    def restored(cls, saved: Saved) -> Self:
        """The word space that gave this `state`."""
        saved.require(
            saved.array("format", np.int64, (1,))[0] == _FORMAT, "another version of nerkit made it"
        )
        words = Table.restored(saved, "word")

        def codes(name: str, limits: Sequence[int]) -> Array:
            table = saved.array(name, np.uint16, (len(words.keys), len(limits)))
            inside = all(int(column.max()) < limit for column, limit in zip(table.T, limits, strict=True))
            saved.require(inside, f"{name} has a code out of range")
            return table

        return cls(
            words,
            Table.restored(saved, "piece"),
            {
                count: saved.array(f"centres_{count}", np.int8, (count, DIMENSIONS))
                for count in CLUSTER_COUNTS
            },
            codes("clusters", CLUSTER_COUNTS),
            codes("statistics", [len(names) or 1 << 16 for names in STATISTICS.values()]),
        )

    def save(self, path: FilePath) -> None:
        """Write a word file."""
        with atomic_write(path) as file:
            np.savez(file, **self.state())

    @classmethod
    def load(cls, path: FilePath = BUNDLED) -> Self:
        """Read a word file; by default the one that comes with nerkit."""
        try:
            with ZipFile(path) as archive:
                if any(member.compress_type != ZIP_STORED for member in archive.infolist()):
                    raise BadZipFile("it is compressed")
                arrays = {
                    name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name))
                    for name in archive.namelist()
                }
            return cls.restored(Saved(arrays, "words"))
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror or error}. Check the path.") from None
        except (BadZipFile, EOFError, MemoryError, ModelError, RuntimeError, ValueError) as error:
            raise InputError(
                f"{path} is not a word file, or is damaged ({error}). Make one with `nerkit learn-words`."
            ) from None
