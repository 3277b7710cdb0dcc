"""Learners that label one token at a time, and the greedy decoder that they share."""

from abc import ABC, abstractmethod
from typing import Literal

import numpy as np

from nerkit.attributes import Attributes, Matrix, Rows
from nerkit.errors import ModelError
from nerkit.kernels import Array
from nerkit.learning import Explanation, Inputs, Learner, Prediction, Task
from nerkit.progress import stage
from nerkit.state import Saved, State

Direction = Literal["forward", "backward"]

_MOST_ROWS = 32_768
# A sentence is decoded this many tokens at a time, so that the time is linear in a huge one.
_STRIDE = 256


class TokenClassifier(Learner, ABC):
    """Classifies each token from its attributes and the earlier labels: gold in training, its own in tagging.

    A subclass writes `fit_rows` and `score_rows`, and extends `state` and `restore` through `super()`.
    """

    attributes: Attributes

    def __init__(self, direction: Direction = "forward") -> None:
        self.direction = direction

    @abstractmethod
    def fit_rows(self, matrix: Matrix, ids: Array, task: Task) -> None:
        """Learn to give each row its label id. Some of the task's labels may not occur."""

    @abstractmethod
    def score_rows(self, matrix: Matrix) -> Array:
        """A score for each row and each of the `attributes.labels` labels. The highest wins."""

    def confidence(self, scores: Array) -> Array:
        """How sure each row's winner is, from 0 to 1. By default scores are read as log odds."""
        sure: Array = 1 / np.exp(scores - scores.max(axis=1, keepdims=True)).sum(axis=1)
        return sure

    def fit(self, task: Task) -> None:
        inputs, gold = task.train
        with stage("Numbering attributes"):
            self.attributes = Attributes.fit(inputs)
            tokens = np.arange(len(inputs.batch)) if task.sample is None else task.sample
            matrix = self.rows(inputs).matrix(tokens, gold.ids)
        self.fit_rows(matrix, gold.ids[tokens], task)

    def rows(self, inputs: Inputs) -> Rows:
        """What gives a batch's matrices."""
        if len(inputs.labels) != self.attributes.labels:
            raise ModelError("The model is damaged: its learner and its labels do not match.")
        return self.attributes.rows(inputs, self.direction == "backward")

    def predict(self, inputs: Inputs) -> Prediction:
        """Guess that every earlier label is `O`, then score again just the tokens for which that was wrong.

        This ends with the labels that going token by token would give, in a few large steps.
        """
        batch, rows = inputs.batch, self.rows(inputs)
        ids, scores = np.zeros(len(batch), np.int32), np.ones(len(batch))
        backward = self.direction == "backward"
        done, left, step = (batch.after, batch.before, -1) if backward else (batch.before, batch.after, 1)
        strides = done // _STRIDE
        order = np.argsort(strides, kind="stable")
        for stale in np.split(order, np.flatnonzero(np.diff(strides[order])) + 1):
            while len(stale):
                old = ids[stale]
                for first in range(0, len(stale), _MOST_ROWS):
                    tokens = stale[first : first + _MOST_ROWS]
                    found = self.score_rows(rows.matrix(tokens, ids))
                    ids[tokens], scores[tokens] = found.argmax(axis=1), self.confidence(found)
                changed = stale[ids[stale] != old]
                reach = np.minimum(left[changed], _STRIDE - 1 - done[changed] % _STRIDE)
                readers = [changed[reach >= -offset] - step * offset for offset in self.attributes.history]
                stale = np.unique(np.concatenate([changed[:0], *readers]))
        return Prediction(ids, scores)

    def explain(self, inputs: Inputs, token: int) -> list[Explanation]:
        """How much the winner's lead over the runner-up falls when each slot is left out."""
        row = self.rows(inputs).matrix(np.array([token]), self.predict(inputs).ids)
        owners = self.attributes.slot_of(row.indices)
        slots = np.unique(owners)
        kept = owners != np.append(-1, slots)[:, None]
        cells = np.nonzero(kept)[1]
        indptr = np.append(0, kept.sum(axis=1).cumsum())
        values = None if row.values is None else row.values[cells]
        scores = self.score_rows(Matrix(indptr, row.indices[cells], values, row.width))
        runner_up, winner = np.argsort(scores[0], kind="stable")[-2:]
        leads = scores[:, winner] - scores[:, runner_up]
        return [
            Explanation(column, offset, float(leads[0] - lead))
            for (column, offset), lead in zip(
                (self.attributes.slots[s] for s in slots), leads[1:], strict=True
            )
        ]

    def state(self) -> State:
        return {"attributes": self.attributes.state()}

    def restore(self, saved: Saved) -> None:
        self.attributes = Attributes.restored(saved.part("attributes"))
