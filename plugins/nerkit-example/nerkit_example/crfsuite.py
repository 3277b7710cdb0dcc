"""CRFsuite as a learner."""

from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite

import nerkit


class Crfsuite(nerkit.Learner):
    """A CRF trained by python-crfsuite, with the penalties `c1` and `c2`."""

    def __init__(self, c1: float = 0.0, c2: float = 0.5, iterations: int = 100) -> None:
        self._options = {"c1": c1, "c2": c2, "max_iterations": iterations}

    def _matrix(self, inputs: nerkit.Inputs) -> nerkit.Matrix:
        return self._attributes.rows(inputs).matrix(np.arange(len(inputs.batch)), np.zeros(0, np.int32))

    def fit(self, task: nerkit.Task) -> None:
        inputs, gold = task.train
        labels = len(gold.labels)
        # No history: a CRF has transitions instead.
        self._attributes = nerkit.Attributes(nerkit.Values.fit(inputs), (), labels)
        matrix = self._matrix(inputs)
        values = np.ones(len(matrix.indices)) if matrix.values is None else matrix.values
        trainer = pycrfsuite.Trainer("lbfgs", self._options, verbose=False)
        for first, last in pairwise(inputs.batch.sentence_bounds.tolist()):
            items = [
                dict(
                    zip(map(str, matrix.indices[start:end].tolist()), values[start:end].tolist(), strict=True)
                )
                for start, end in pairwise(matrix.indptr[first : last + 1].tolist())
            ]
            trainer.append(items, list(map(str, gold.ids[first:last].tolist())))
        with TemporaryDirectory() as folder, nerkit.stage("CRFsuite"):
            trainer.train(path := str(Path(folder, "model")))
            with (tagger := pycrfsuite.Tagger()).open(path):
                learned = tagger.info()
        self._weights = np.zeros((matrix.width, labels), np.float32)
        self._transitions = np.zeros((labels, labels), np.float32)
        for table, weights in (
            (self._weights, learned.state_features),
            (self._transitions, learned.transitions),
        ):
            for (row, label), weight in weights.items():
                table[int(row), int(label)] = weight

    def predict(self, inputs: nerkit.Inputs) -> nerkit.Prediction:
        scores = self._matrix(inputs).to_scipy() @ self._weights
        return nerkit.best_sequences(scores, self._transitions, inputs.batch.sentence_bounds, inputs.labels)

    def state(self) -> nerkit.State:
        return {
            "attributes": self._attributes.state(),
            "weights": self._weights,
            "transitions": self._transitions,
        }

    def restore(self, saved: nerkit.Saved) -> None:
        self._attributes = nerkit.Attributes.restored(saved.part("attributes"))
        labels = self._attributes.labels
        self._weights = saved.array("weights", np.float32, (self._attributes.width, labels))
        self._transitions = saved.array("transitions", np.float32, (labels, labels))
