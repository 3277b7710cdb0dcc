"""Skip-gram with negative sampling, in which a word's nearest neighbours keep their positions.

The neighbours at fixed offsets teach what part a word plays; those drawn from further off, what it is about.
"""

import numpy as np

from nerkit.kernels import Array, kernel
from nerkit.wordspace.vectors import DIMENSIONS

_OFFSETS = (-3, -2, -1, 1, 2, 3)
_FAR, _REACH = 3, 10
_TRUE = len(_OFFSETS) + _FAR
_NEGATIVES = 2
_CONTEXT_WORDS = 20_000
_RATE = 0.05
# A word that makes up more of the text than this is often passed over.
_COMMON_SHARE = 3e-5
_LEAST_COMMON_COUNT = 100
_AT_ONCE = 1 << 15


class SkipGram:
    """Learns a vector for each word, given how often each occurs."""

    def __init__(self, counts: Array, random: np.random.Generator) -> None:
        self._random = random
        self.vectors = (random.random((len(counts), DIMENSIONS), np.float32) - 0.5) / DIMENSIONS
        common = max(_COMMON_SHARE * counts.sum(), _LEAST_COMMON_COUNT)
        chances = np.minimum(np.sqrt(common / np.maximum(counts, 1)), 1)
        self._chances = np.append(chances, 0)  # The last is for row -1, a word without an entry.

        # All the rare words are one context, the last.
        ranks = np.argsort(np.argsort(-counts, kind="stable"))
        self._context_of = np.minimum(np.append(ranks, _CONTEXT_WORDS), _CONTEXT_WORDS).astype(np.int32)
        self._tables = np.minimum(np.arange(_TRUE, dtype=np.int32), len(_OFFSETS)) * (_CONTEXT_WORDS + 1)
        self._contexts = np.zeros(((len(_OFFSETS) + 1) * (_CONTEXT_WORDS + 1), DIMENSIONS), np.float32)
        noise = np.concatenate(
            (self._noise(counts, len(_OFFSETS)), self._noise(counts * chances, _FAR)), axis=2
        )
        self._negatives = (noise + self._tables).reshape(len(noise), -1)

    def _noise(self, counts: Array, width: int) -> Array:
        weights = np.bincount(self._context_of[:-1], counts**0.75)
        shape = 3 * _AT_ONCE, _NEGATIVES, width
        return self._random.choice(len(weights), shape, p=weights / weights.sum()).astype(np.int32)

    def learn(self, rows: Array, progress: float) -> None:
        """Take in running text as its words' rows. The steps shrink as `progress` goes from 0 to 1."""
        random = self._random
        for first in range(0, len(rows), _AT_ONCE):
            some = rows[first : first + _AT_ONCE]
            contexts = self._context_of[some]
            kept = np.flatnonzero(random.random(len(some)) < self._chances[some])
            if not len(kept):
                continue
            steps = random.integers(-_REACH, _REACH, (len(kept), _FAR))
            far = kept.take(np.arange(len(kept))[:, None] + steps + (steps >= 0), mode="clip")
            true = contexts.take(np.hstack((kept[:, None] + _OFFSETS, far)), mode="clip") + self._tables
            false = self._negatives[random.integers(2 * _AT_ONCE) :][: len(kept)]
            rate = np.float32(_RATE * (1 - progress))
            _descend(some[kept], np.hstack((true, false)), self.vectors, self._contexts, rate)


@kernel(fastmath=True)
def _descend(words: Array, targets: Array, vectors: Array, contexts: Array, rate: np.float32) -> None:
    vector, change = np.zeros(DIMENSIONS, np.float32), np.zeros(DIMENSIONS, np.float32)
    errors = np.zeros(targets.shape[1], np.float32)
    for token in range(len(words)):
        word = np.uint32(words[token])
        for index in range(DIMENSIONS):
            vector[index], change[index] = vectors[word, index], 0
        # Three separate loops, so that no target waits for the one before it.
        for target in range(len(errors)):
            context, product = np.uint32(targets[token, target]), np.float32(0)
            for index in range(DIMENSIONS):
                product += contexts[context, index] * vector[index]
            errors[target] = product
        for target in range(len(errors)):
            half = min(max(errors[target] / 2, -3.0), 3.0)
            tanh = half * (27 + half * half) / (27 + 9 * half * half)
            errors[target] = rate * ((target < _TRUE) - (1 + tanh) / 2)
        for target in range(len(errors)):
            context, error = np.uint32(targets[token, target]), errors[target]
            for index in range(DIMENSIONS):
                change[index] += error * contexts[context, index]
                contexts[context, index] += error * vector[index]
        for index in range(DIMENSIONS):
            vectors[word, index] += change[index]
