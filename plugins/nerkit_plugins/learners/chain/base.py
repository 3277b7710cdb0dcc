"""What all chain learners share in tagging: from scores of labels to mentions and their probabilities."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.learners.chain import lattice
from nerkit_plugins.learners.chain.sentences import Sentences
from nerkit_plugins.learners.chain.weights import with_edges

# Beyond this a transition's exponential could overflow a sum.
_STRONGEST_TRANSITION = 60
# Sentences are scored this many tokens at a time, so that the work stays in the processor's cache.
GROUP = 8192


def moves_of(transitions: Array, labels: nerkit.Labels) -> Array:
    """Transition scores as the lattice takes them."""
    bounded = transitions.astype(np.float64).clip(-_STRONGEST_TRANSITION, _STRONGEST_TRANSITION)
    moves: Array = np.exp(bounded) * labels.allowed
    return moves


def spellings_of(labels: nerkit.Labels) -> Array:
    """For each type, the label of a one-token mention, and of a longer one's first, inner and last token."""
    places = {"io": (0, 0, 0, 0), "iob2": (0, 0, 1, 1), "iobes": (3, 0, 1, 2)}[labels.scheme]
    return 1 + (max(places) + 1) * np.arange(len(labels.types))[:, None] + np.array(places)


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
        moves, spellings = moves_of(self.transitions, labels), spellings_of(labels)
        ids, sure = np.zeros(len(inputs.batch), np.int32), np.ones(len(inputs.batch))
        for group in Sentences.of(inputs.batch).split(GROUP):
            own = slice(group.tokens[0], group.tokens[-1] + 1)
            lattice.best_paths(
                self.scores(inputs, group), group.bounds, moves, spellings, ids[own], sure[own]
            )
        return nerkit.Prediction(ids, sure)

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
