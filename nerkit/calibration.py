"""Making a mention's score the share of such mentions that are right, by Platt's method."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nerkit.batch import Batch, Mentions
from nerkit.document import Document
from nerkit.kernels import Array
from nerkit.spans import place

_NEAREST = 1e-9
FEWEST_MENTIONS = 30


def _logits(scores: Array) -> Array:
    inside = scores.clip(_NEAREST, 1 - _NEAREST)
    logits: Array = np.log(inside / (1 - inside))
    return logits


class Scale(NamedTuple):
    """A rising line from a score's log odds to the true ones."""

    slope: float
    shift: float

    def __call__(self, scores: Array) -> Array:
        scaled: Array = 0.5 + 0.5 * np.tanh((self.slope * _logits(scores) + self.shift) / 2)
        return scaled

    @classmethod
    def fitted(cls, scores: Array, right: Array) -> "Scale | None":
        """The likeliest line for mentions that the model did not learn from; None if they are too few."""
        if len(scores) < FEWEST_MENTIONS:
            return None
        inputs = np.column_stack((_logits(scores), np.ones(len(scores))))
        targets, line = right.clip(1 / (len(right) + 2), 1 - 1 / (len(right) + 2)), np.zeros(2)
        for _ in range(30):  # Newton's method. The small penalty keeps it finite when all scores are equal.
            chances = 0.5 + 0.5 * np.tanh(inputs @ line / 2)
            curvature = (inputs.T * (chances * (1 - chances))) @ inputs + 0.1 * np.eye(2)
            line -= np.linalg.solve(curvature, inputs.T @ (chances - targets) + 0.1 * line)
        return cls(round(float(line[0]), 4), round(float(line[1]), 4)) if line[0] > 0.01 else None


def outcomes(gold: Sequence[Document], batch: Batch, found: Mentions, as_one: bool) -> Array:
    """For each mention found in the gold documents' batch, 1 if they have it or accept it, else 0."""
    accepted, exact = place([(*each.entities, *each.alternatives) for each in gold], batch, found.labels)
    right = {each[: 3 - as_one] for each in accepted.select(exact)}
    return np.array([each[: 3 - as_one] in right for each in found], np.float64)
