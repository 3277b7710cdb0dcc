"""Whole documents as flat arrays: what every component works on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from nerkit.document import Document
from nerkit.kernels import Array
from nerkit.vocabulary import Vocabulary


def bounds_of(lengths: Array | Sequence[int]) -> Array:
    """The int64 bounds of consecutive runs with these lengths: run `i` is `bounds[i]:bounds[i + 1]`."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=bounds[1:])
    return bounds


def ranges(starts: Array, ends: Array) -> Array:
    """All of `range(start, end)` for each pair, in one array."""
    lengths = ends - starts
    bounds = bounds_of(lengths)
    indices: Array = np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])
    return indices


@dataclass(frozen=True, eq=False)
class Batch:
    """The tokens of some documents, in order. It never holds gold labels."""

    documents: Sequence[Document]
    vocabulary: Vocabulary
    word_ids: Array
    """int32: each token's index into `vocabulary.words`."""
    starts: Array
    """int64: where each token starts in its own document's text."""
    ends: Array
    sentence_bounds: Array
    """int64: sentence `i` is tokens `sentence_bounds[i]:sentence_bounds[i + 1]`. None is empty."""
    document_bounds: Array
    """int64: likewise for documents, which may be empty."""

    def __len__(self) -> int:
        return len(self.word_ids)

    def words(self, start: int = 0, end: int | None = None) -> list[str]:
        """The tokens `start:end` as strings. For speed, prefer `vocabulary.per_word(...)[word_ids]`."""
        return [self.vocabulary.words[word] for word in self.word_ids[start:end].tolist()]

    @cached_property
    def before(self) -> Array:
        """How many tokens precede each token in its sentence."""
        firsts = np.repeat(self.sentence_bounds[:-1], np.diff(self.sentence_bounds))
        before: Array = np.arange(len(self)) - firsts
        return before

    @cached_property
    def after(self) -> Array:
        """How many tokens follow each token in its sentence."""
        lasts = np.repeat(self.sentence_bounds[1:] - 1, np.diff(self.sentence_bounds))
        after: Array = lasts - np.arange(len(self))
        return after

    def shifted(self, values: Array, offset: int, outside: Any) -> Array:
        """For each token, the value of the token `offset` places on, or `outside` past its sentence."""
        moved = np.roll(values, -offset, axis=0)
        moved[(self.before < -offset) if offset < 0 else (self.after < offset)] = outside
        return moved

    def document_of(self, tokens: Array) -> Array:
        """The index of the document that holds each of these tokens."""
        return np.searchsorted(self.document_bounds, tokens, side="right") - 1

    def select(self, documents: Array) -> tuple["Batch", Array]:
        """A batch of some of the documents, and the indices that its tokens have in this one."""
        firsts, lasts = self.document_bounds[documents], self.document_bounds[documents + 1]
        tokens = ranges(firsts, lasts)
        batch = Batch(
            [self.documents[index] for index in documents.tolist()],
            self.vocabulary,
            self.word_ids[tokens],
            self.starts[tokens],
            self.ends[tokens],
            np.append(np.flatnonzero(self.before[tokens] == 0), len(tokens)),
            bounds_of(lasts - firsts),
        )
        return batch, tokens


class Mention(NamedTuple):
    """One row of `Mentions`."""

    start: int
    end: int
    type: int
    score: float


@dataclass(frozen=True, eq=False)
class Mentions:
    """Mentions in a batch as token ranges, in order of their start. Iterate to get each as a `Mention`."""

    starts: Array
    """int64: the first token."""
    ends: Array
    """int64: one past the last token."""
    types: Array
    """int64: an index into `labels`."""
    scores: Array
    """float64, from 0 to 1."""
    labels: Sequence[str]
    """The model's entity types."""
    ids: Sequence[tuple[str, ...]] | None = None
    """Database identifiers of each mention, once something has linked them."""

    @classmethod
    def of(cls, mentions: Iterable[tuple[int, int, int, float]], labels: Sequence[str]) -> "Mentions":
        """Gather `(start, end, type, score)` rows, in any order."""
        table = np.array(sorted(mentions), np.float64).reshape(-1, 4)
        starts, ends, types = np.ascontiguousarray(table[:, :3].T, np.int64)
        return cls(starts, ends, types, table[:, 3].copy(), labels)

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Mention]:
        return map(Mention, *(part.tolist() for part in (self.starts, self.ends, self.types, self.scores)))

    def checked(self, batch: Batch) -> "Mentions":
        """These mentions, or a `ValueError` if a plugin has made ones that the batch cannot have."""
        starts, ends = self.starts, self.ends
        if not len(starts) == len(ends) == len(self.types) == len(self.scores) == len(self.ids or starts):
            raise ValueError("mentions need a start, an end, a type and a score each")
        if len(starts):
            if starts[0] < 0 or (starts[1:] < starts[:-1]).any() or (ends <= starts).any():
                raise ValueError("mentions must be in order of their start, and none empty")
            if ends.max() > len(batch) or (batch.document_of(starts) != batch.document_of(ends - 1)).any():
                raise ValueError("a mention must lie within one document")
            if not 0 <= self.types.min() <= self.types.max() < len(self.labels):
                raise ValueError("a mention's type must be an index into its labels")
            if not 0 <= self.scores.min() <= self.scores.max() <= 1:
                raise ValueError("scores must be from 0 to 1")
        return self

    def select(self, wanted: Array) -> "Mentions":
        """The mentions that a boolean mask or an index array picks."""
        kept = np.arange(len(self))[wanted]
        ids = None if self.ids is None else [self.ids[index] for index in kept.tolist()]
        return Mentions(
            self.starts[kept], self.ends[kept], self.types[kept], self.scores[kept], self.labels, ids
        )
