"""What all chain learners share in tagging: from scores of labels to mentions and their probabilities."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.learners.chain.sentences import Sentences
from nerkit_plugins.learners.chain.weights import with_edges

# Sentences are scored this many tokens at a time, so that the work stays in the processor's cache.
GROUP = 8192


class Chain(nerkit.Learner, ABC):
    """Scores a sequence of labels as the sum of a score for each token's label and for each transition."""

    can_resume = True
    transitions: Array
    """float32: the score of label `j` after label `i`."""

    @abstractmethod
    def scores(self, inputs: nerkit.Inputs, sentences: Sentences) -> Array:
        """A float32 score for each token of these sentences and each label. `inputs` are `with_edges`."""

    @abstractmethod
    def parts(self, inputs: nerkit.Inputs, token: int) -> Iterator[tuple[str, int, Array]]:
        """What each column at each offset adds to one token's scores."""

    def predict(self, inputs: nerkit.Inputs) -> nerkit.Prediction:
        inputs, labels = self.checked(inputs), inputs.labels
        parts = [
            nerkit.best_sequences(self.scores(inputs, group), self.transitions, group.bounds, labels)
            for group in Sentences.of(inputs.batch).split(GROUP)
        ]
        return nerkit.Prediction(*map(np.concatenate, zip(*parts, strict=True)))

    def checked(self, inputs: nerkit.Inputs) -> nerkit.Inputs:
        """The inputs as `scores` takes them."""
        if len(inputs.labels) != len(self.transitions):
            raise nerkit.ModelError("The model is damaged: its learner and its labels do not match.")
        return with_edges(inputs)

    def explain(self, inputs: nerkit.Inputs, token: int) -> list[nerkit.Explanation]:
        winner = self.predict(inputs).ids[token]
        parts = list(self.parts(self.checked(inputs), token))
        totals = np.sum([scores for _, _, scores in parts], axis=0)
        runner_up = next(label for label in np.argsort(-totals, kind="stable") if label != winner)
        leads: dict[tuple[str, int], float] = {}
        for column, offset, scores in parts:
            leads[column, offset] = leads.get((column, offset), 0.0) + float(
                scores[winner] - scores[runner_up]
            )
        return [nerkit.Explanation(*slot, lead) for slot, lead in leads.items() if lead]

    def state(self) -> nerkit.State:
        return {"transitions": self.transitions}

    def restore(self, saved: nerkit.Saved) -> None:
        self.transitions = saved.array("transitions", np.float32, (None, None))
        saved.require(len(self.transitions) == self.transitions.shape[1] > 1, "transitions are not square")


def require(condition: bool, problem: str) -> None:
    """Refuse an option."""
    if not condition:
        raise ValueError(problem)
