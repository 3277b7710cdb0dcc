"""What all chain learners share in training: passes over shuffled sentences, averaging, stopping early."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

import numpy as np

import nerkit
from nerkit import Array, lattice
from nerkit_plugins.learners.chain.alternatives import Alternatives
from nerkit_plugins.learners.chain.base import Chain, require
from nerkit_plugins.learners.chain.sentences import Sentences
from nerkit_plugins.learners.chain.weights import Weights

_ROUNDS_PER_EPOCH = 6
_PATIENCE = 3
_TRANSITION_RATE = 0.3
# The average leans on about the last quarter of the rounds.
_RECENCY = 4


class Schedule(NamedTuple):
    """The options of the descent itself."""

    epochs: int
    margin: float
    alternatives: bool
    shares: Mapping[str, float]
    l2: float = 0.0
    """The penalty on transitions."""

    def checked(self) -> "Schedule":
        require(self.epochs >= 1 and 0 <= self.margin <= 20, "epochs is at least 1, and margin from 0 to 20")
        require(all(0 < each <= 1 for each in self.shares.values()), "shares must be over 0 and at most 1")
        return self


class Trainee(ABC):
    """A learner's weights while they change. Convention 0 is the model's own."""

    largest_step: int
    """How many tokens a step may take."""

    @abstractmethod
    def forward(self, sentences: Sentences, convention: int) -> Array:
        """The scores of each token's labels."""

    @abstractmethod
    def backward(self, gradient: Array) -> None:
        """Take a step against the gradient of the scores that `forward` last gave."""

    @abstractmethod
    def round_off(self, share: float) -> Sequence[Array]:
        """Apply the penalty for this share of an epoch, and give the weights for the model's own convention."""

    @abstractmethod
    def settle(self, learner: Chain, weights: Sequence[Array]) -> None:
        """Give the learner weights such as `round_off` gives."""


def columns_for(fitted: Sequence[nerkit.Values], start: Weights | None) -> list[nerkit.Values]:
    """The columns of the training data, with all the values of an earlier model too."""
    columns = {each.name: each for each in fitted}
    for old in start.columns if start else ():
        columns[old.name] = old.including(columns.get(old.name, old))[0]
    return list(columns.values())


def conventions_of(task: nerkit.Task) -> tuple[list[str], Array]:
    """The conventions' names, the model's own first, and the number of each training sentence's."""
    inputs, gold = task.train
    names = np.array([str(document.metadata.get("convention", "")) for document in gold.documents])
    owners = inputs.batch.document_of(inputs.batch.sentence_bounds[:-1])
    distinct, numbers = np.unique(names[owners], return_inverse=True)
    return distinct.tolist(), numbers


def descend(
    learner: Chain, trainee: Trainee, task: nerkit.Task, schedule: Schedule, random: np.random.Generator
) -> None:
    """Train, and leave the learner with the averaged weights of the last epoch, or of the best on `dev`."""
    inputs, gold = task.train
    labels, (names, conventions) = len(gold.labels), conventions_of(task)
    shares = [schedule.shares.get(name, 1.0) for name in names]
    transitions = np.zeros((len(names), labels, labels), np.float32)
    if task.start:
        transitions[:, : len(task.start), : len(task.start)] = learner.transitions
    squares = np.full(transitions.shape, 100.0 if task.start else 1.0)
    alternatives = Alternatives(gold, inputs.batch) if schedule.alternatives else None
    average: list[Array] = []
    best, best_score, waited, rounds = learner, -1.0, 0, 0

    with nerkit.stage("Epochs", schedule.epochs) as progress:
        for epoch in range(schedule.epochs):
            steps = _shuffled(inputs.batch, conventions, shares, trainee.largest_step, random)
            for part in np.array_split(np.arange(len(steps)), min(len(steps), _ROUNDS_PER_EPOCH)):
                for convention, sentences in map(steps.__getitem__, part):
                    scores, ids = trainee.forward(sentences, convention), gold.ids[sentences.tokens]
                    if alternatives:
                        alternatives.choose(sentences, scores, transitions[convention], ids, random)
                    scores[np.arange(len(ids)), ids] -= schedule.margin
                    by_score, by_move = np.empty_like(scores), np.zeros((labels, labels))
                    moves = lattice.moves_of(transitions[convention], gold.labels)
                    lattice.gradients(scores, sentences.bounds, moves, ids, by_score, by_move)
                    trainee.backward(by_score)
                    squares[convention] += by_move**2
                    transitions[convention] -= _TRANSITION_RATE * by_move / np.sqrt(squares[convention])
                share = len(part) / len(steps)
                if not task.start:
                    transitions /= 1 + 2 * schedule.l2 * share * _TRANSITION_RATE / np.sqrt(squares)
                now = [transitions[0], *trainee.round_off(share)]
                average = average or [each.copy() for each in now]
                for mean, weights in zip(average, now, strict=True):
                    _approach(
                        mean.reshape(-1), weights.reshape(-1), np.float32(_RECENCY / (rounds + _RECENCY))
                    )
                rounds += 1
                progress.advance(share)
            if task.dev or epoch == schedule.epochs - 1:
                candidate = copy(learner)
                candidate.transitions = average[0].copy()
                trainee.settle(candidate, average[1:])
                score = _f_score(candidate, task.dev) if task.dev else 0.0
                waited = 0 if score > best_score or not score else waited + 1
                if score >= best_score:
                    best, best_score = candidate, score
                if waited == _PATIENCE:
                    break
    if not all(np.isfinite(each).all() for each in average):
        raise nerkit.RecipeError(
            "Training diverged. Lower the learner's rate, or scale features' numbers down."
        )
    vars(learner).update(vars(best))


def _shuffled(
    batch: nerkit.Batch,
    conventions: Array,
    shares: Sequence[float],
    largest: int,
    random: np.random.Generator,
) -> list[tuple[int, Sentences]]:
    """One epoch's steps, each of one convention. A small corpus takes small steps, so that it takes enough."""
    size = int(np.clip(len(batch) // 400, 16, largest))
    steps = []
    for convention, share in enumerate(shares):
        numbers = random.permutation(np.flatnonzero(conventions == convention))
        taken = numbers[: max(1, round(len(numbers) * share))]
        steps += [(convention, each) for each in Sentences.of(batch, taken).split(size)]
    return [steps[index] for index in random.permutation(len(steps))]


def _f_score(learner: Chain, dev: nerkit.Examples) -> float:
    inputs, gold = dev
    batch = replace(inputs.batch, vocabulary=inputs.batch.vocabulary.twin())  # Sums cached here go with it.
    found = gold.labels.decode(*learner.predict(replace(inputs, batch=batch)), batch.sentence_bounds)
    right, others, given = ({each[:3] for each in side} for side in (gold.mentions, gold.alternatives, found))
    return 2 * len(given & (right | others)) / (len(given) + len(right))


@nerkit.kernel
def _approach(mean: Array, weights: Array, share: np.float32) -> None:
    for index in range(len(mean)):
        mean[index] += share * (weights[index] - mean[index])
