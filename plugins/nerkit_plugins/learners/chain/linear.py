"""The linear-chain CRF."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.learners.chain.base import Chain, require
from nerkit_plugins.learners.chain.descent import Schedule, Trainee, columns_for, conventions_of, descend
from nerkit_plugins.learners.chain.sentences import Sentences
from nerkit_plugins.learners.chain.steps import Layout, shrink
from nerkit_plugins.learners.chain.weights import Weights, with_edges


class Crf(Chain):
    """A linear-chain CRF, with a weight for each value, offset and label, and for each pair of labels.

    It minimises the negative log likelihood plus `l1` times the weights' sizes and `l2` times their squares,
    by averaged AdaGrad at this `rate`, in at most `epochs` passes. Values that fewer than `min_count` tokens
    have are ignored. At each step `dropout` hides that share of the values, and a value that occurs in `n`
    documents is hidden `novelty / (novelty + n)` of the time, as it would be in a new name. Wrong labels get a
    head start of `margin`. With `alternatives`, any span that the corpus accepts is as good as the gold one.
    `shares` says how much an epoch takes of the corpora that have each `convention`; by default all.
    """

    weights: Weights

    def __init__(
        self,
        l1: float = 0.0,
        l2: float = 0.5,
        epochs: int = 10,
        rate: float = 0.1,
        min_count: int = 1,
        dropout: float = 0.4,
        novelty: float = 1.0,
        margin: float = 3.0,
        alternatives: bool = True,
        shares: Mapping[str, float] | None = None,
    ) -> None:
        require(min(l1, l2, novelty) >= 0 < rate, "l1, l2 and novelty cannot be negative, and rate is over 0")
        require(0 <= dropout <= 0.9, "dropout must be from 0 to 0.9")
        self.l1, self.l2, self.rate, self.min_count = l1, l2, rate, min_count
        self.dropout, self.novelty = dropout, novelty
        self.schedule = Schedule(epochs, margin, alternatives, shares or {}, l2).checked()

    def fit(self, task: nerkit.Task) -> None:
        random = np.random.default_rng(task.seed)
        descend(self, _Trainee(self, task, random), task, self.schedule, random)

    def scores(self, inputs: nerkit.Inputs, sentences: Sentences) -> Array:
        return self.weights.sums(inputs, sentences)

    def parts(self, inputs: nerkit.Inputs, token: int) -> Iterator[tuple[str, int, Array]]:
        return self.weights.parts(inputs, token)

    def state(self) -> nerkit.State:
        return {**super().state(), **self.weights.state()}

    def restore(self, saved: nerkit.Saved) -> None:
        super().restore(saved)
        self.weights = Weights.restored(saved, len(self.transitions))


class _Trainee(Trainee):
    """Where there are several conventions, each adds weights of its own to the shared ones."""

    largest_step = 128

    def __init__(self, options: Crf, task: nerkit.Task, random: np.random.Generator) -> None:
        self._options, self._random = options, random
        inputs, start = with_edges(task.train.inputs), options.weights if task.start else None
        columns = columns_for(nerkit.Values.fit(inputs, options.min_count), start)
        self._layout = Layout(columns, inputs, len(inputs.labels))
        conventions = len(conventions_of(task)[0])
        # The penalty pulls towards the earlier model, if there is one.
        self._centres = np.zeros((1 + conventions * (conventions > 1), self._layout.size), np.float32)
        self._centres[0] = self._layout.starting_from(start)
        self._weights, self._squares = self._centres.copy(), np.full_like(self._centres, 1.0)

    def forward(self, sentences: Sentences, convention: int) -> Array:
        self._drawn = self._layout.draw(sentences, self._random, self._options.dropout, self._options.novelty)
        self._active = (0, convention + 1)[: len(self._weights)]
        scores: Array = sum(self._layout.sums(self._weights[each], self._drawn) for each in self._active)  # type: ignore[assignment]
        return scores

    def backward(self, gradient: Array) -> None:
        for each in self._active:
            self._layout.step(
                self._weights[each], self._squares[each], self._drawn, gradient, self._options.rate
            )

    def round_off(self, share: float) -> Sequence[Array]:
        options = self._options
        flat, squares, centres = (each.reshape(-1) for each in (self._weights, self._squares, self._centres))
        shrink(flat, squares, centres, options.rate, options.l1 * share, options.l2 * share)
        return [self._weights[:2].sum(axis=0) if len(self._weights) > 1 else self._weights[0]]

    def settle(self, learner: Chain, weights: Sequence[Array]) -> None:
        assert isinstance(learner, Crf)
        learner.weights = Weights.rounded(
            self._layout.columns, self._layout.tables(weights[0]), self._layout.width
        )
