"""What the linear classifiers share: whichever library fits them, tagging needs only their weights."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

import nerkit

_NEVER = -1e9


class Hyperplanes(NamedTuple):
    """A solver's answer. For two classes it may give one plane, which is positive for the second."""

    classes: nerkit.Array
    """The label id of each plane."""
    weights: nerkit.Array
    """An attribute by a plane."""
    biases: nerkit.Array


class LinearClassifier(nerkit.TokenClassifier, ABC):
    """Scores each label by a weighted sum of a token's attributes."""

    @abstractmethod
    def solve(self, matrix: nerkit.Matrix, ids: nerkit.Array, task: nerkit.Task) -> Hyperplanes:
        """Fit rows that have at least two different labels."""

    def fit_rows(self, matrix: nerkit.Matrix, ids: nerkit.Array, task: nerkit.Task) -> None:
        self._weights = np.zeros((matrix.width, self.attributes.labels), np.float32)
        self._biases = np.full(self.attributes.labels, _NEVER, np.float32)
        self._biases[ids] = 0
        if ids.min() < ids.max():
            with nerkit.stage("Solving"):
                classes, weights, biases = self.solve(matrix, ids, task)
            scored = classes[-len(biases) :]
            self._weights[:, scored] = np.clip(np.nan_to_num(weights), _NEVER, -_NEVER)
            self._biases[scored] = np.clip(np.nan_to_num(biases), _NEVER, -_NEVER)

    def score_rows(self, matrix: nerkit.Matrix) -> nerkit.Array:
        scores = np.tile(self._biases, (matrix.height, 1))
        values = np.zeros(0, np.float32) if matrix.values is None else matrix.values
        _add_weights(matrix.indptr, matrix.indices, values, self._weights, scores)
        return scores

    def state(self) -> nerkit.State:
        return {**super().state(), "weights": self._weights, "biases": self._biases}

    def restore(self, saved: nerkit.Saved) -> None:
        super().restore(saved)
        self._weights = saved.array("weights", np.float32, (self.attributes.width, self.attributes.labels))
        self._biases = saved.array("biases", np.float32, (self.attributes.labels,))
        largest = max(np.abs(part).max(initial=0) for part in (self._weights, self._biases))
        saved.require(largest <= -_NEVER, "a weight is too large")


@nerkit.kernel
def _add_weights(
    indptr: nerkit.Array,
    indices: nerkit.Array,
    values: nerkit.Array,
    weights: nerkit.Array,
    scores: nerkit.Array,
) -> None:
    for row in range(len(scores)):
        for label in range(scores.shape[1]):
            total = scores[row, label]
            for cell in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
                weight = weights[np.uint32(indices[cell]), label]
                total += weight * values[cell] if len(values) else weight
            scores[row, label] = total
