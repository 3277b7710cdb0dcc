"""Substrings that tell the types of entity apart, after Lee et al. (2004)."""

from collections.abc import Sequence

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.features.collocates import MOST_REACH, window_sums
from nerkit_plugins.features.common_substrings import common_substrings

_LONGEST = 64


class Patterns(nerkit.ContextFeature):
    """A number per entity type, and one for O, from the substrings of this word and of those around it.

    Each type's `max_words` commonest words are clustered until their mean edit distance, as a share of their
    length, passes `cutoff`. What a cluster's words share is a pattern, if it has `min_length` characters. For
    each type, a pattern has a distribution over the offsets within `reach` at which it occurs; it is kept if
    the mean KL divergence between these is at least `min_divergence`. A type's number is the sum, over the
    patterns in the words around the token, of the probability of their offset. Give it `window: [0, 0]`.
    """

    def __init__(
        self,
        reach: int = 3,
        cutoff: float = 0.5,
        min_length: int = 3,
        min_divergence: float = 0.2,
        max_words: int = 4_000,
    ) -> None:
        if not 1 <= reach <= MOST_REACH or not 1 <= min_length <= _LONGEST:
            raise ValueError(f"reach must be from 1 to {MOST_REACH}, and min_length from 1 to {_LONGEST}")
        if not 0 <= cutoff <= 1 or not min_divergence >= 0:
            raise ValueError("cutoff must be from 0 to 1, and min_divergence at least 0")
        if not 1 <= max_words <= 10_000:
            raise ValueError("max_words must be from 1 to 10,000: clustering compares every pair of words")
        self.offsets = range(-reach, reach + 1)
        self.cutoff, self.min_length, self.min_divergence = cutoff, min_length, min_divergence
        self.max_words = max_words

    def fit(self, batch: nerkit.Batch, columns: nerkit.Columns, gold: nerkit.Gold) -> None:
        self.types = ["O", *gold.labels.types]
        type_ids = gold.labels.type_of[gold.ids] + 1
        present, word_ids = np.unique(batch.word_ids, return_inverse=True)
        words = [batch.vocabulary.words[word] for word in present.tolist()]
        # The extra row takes what lies beyond a sentence's edge.
        word_counts = np.zeros((len(words) + 1, len(self.offsets), len(self.types)), np.int32)
        for index, offset in enumerate(self.offsets):
            np.add.at(word_counts[:, index], (batch.shifted(word_ids, offset, -1), type_ids), np.int32(1))

        found: set[str] = set()
        with nerkit.stage("Clustering words into patterns", len(self.types) - 1) as stage:
            for counts in word_counts[:-1, self.offsets.index(0), 1:].T:
                found |= common_substrings(self._commonest(words, counts), self.cutoff)
                stage.advance()
        patterns = nerkit.KeySet.of(nerkit.hash_strings([p for p in found if len(p) >= self.min_length]))
        self.longest = max(map(len, found), default=0)
        owners, matches = self._matches(patterns, words)
        # Counts start at one, so that a pattern never seen near a type says nothing of where it would be.
        counts = np.ones((len(patterns), *word_counts.shape[1:]))
        np.add.at(counts, matches, word_counts[owners])
        probabilities = counts / counts.sum(axis=1, keepdims=True)
        kept = mean_divergence(probabilities) >= self.min_divergence
        self.patterns = nerkit.KeySet(patterns.keys[kept])
        self.probabilities = probabilities[kept].astype(np.float32)

    def _commonest(self, words: Sequence[str], counts: Array) -> list[str]:
        ranked = sorted((-counts[word], words[word]) for word in np.flatnonzero(counts).tolist())
        return [word for _, word in ranked if self.min_length <= len(word) <= _LONGEST][: self.max_words]

    def _matches(self, patterns: nerkit.KeySet, words: Sequence[str]) -> tuple[Array, Array]:
        """Each pair of a word and a pattern that it contains, once."""
        joined = nerkit.Substrings.joining(words)
        starts = np.arange(len(joined.text))
        owners = np.repeat(np.arange(len(words)), joined.ends - joined.starts)
        pairs = [np.zeros(0, np.int64)]
        for size in range(self.min_length, self.longest + 1):
            starts = starts[starts + size <= joined.ends[owners[starts]]]
            found = patterns.find(nerkit.hash_strings(joined.slices(starts, starts + size)))
            pairs.append((owners[starts] * len(patterns) + found)[found >= 0])
        return np.divmod(np.unique(np.concatenate(pairs)), len(patterns))

    def transform(self, batch: nerkit.Batch, columns: nerkit.Columns) -> nerkit.Columns:
        by_word = batch.vocabulary.per_word(self.patterns, self._word_sums)
        sums = window_sums(batch, self.offsets, by_word, batch.word_ids)
        return {name: nerkit.Numbers.of(sums[:, index]) for index, name in enumerate(self.types)}

    def _word_sums(self, words: Sequence[str]) -> Array:
        owners, matches = self._matches(self.patterns, words)
        sums = np.zeros((len(words), *self.probabilities.shape[1:]), np.float32)
        np.add.at(sums, owners, self.probabilities[matches])
        return sums

    def state(self) -> nerkit.State:
        return {
            "types": self.types,
            "patterns": self.patterns.keys,
            "longest": self.longest,
            "probabilities": self.probabilities,
        }

    def restore(self, saved: nerkit.Saved) -> None:
        self.types, self.patterns = saved.value("types", list[str]), saved.key_set("patterns")
        self.longest = saved.value("longest", int)
        saved.require(0 <= self.longest <= _LONGEST, "longest is out of range")
        shape = (len(self.patterns), len(self.offsets), len(self.types))
        self.probabilities = saved.array("probabilities", np.float32, shape)


def mean_divergence(probabilities: Array) -> Array:
    """For each pattern, the mean KL divergence between its distributions over all ordered pairs of types."""
    types = probabilities.shape[2]
    logs = np.log(probabilities)
    total: Array = (probabilities * (types * logs - logs.sum(axis=2, keepdims=True))).sum(axis=(1, 2))
    return total / max(types * (types - 1), 1)
