"""A CRF whose scores come from a small convolutional network."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.learners.chain.base import Chain, require
from nerkit_plugins.learners.chain.descent import Schedule, descend
from nerkit_plugins.learners.chain.layers import neighbours_of, product, with_neighbours
from nerkit_plugins.learners.chain.sentences import Sentences
from nerkit_plugins.learners.chain.weights import Weights

_EXPLAINED_REACH = 2


class NeuralCrf(Chain):
    """A CRF over a small convolutional network, which learns for itself how features and neighbours combine.

    A token starts as the sum of a vector of `width` numbers for each of its own values; windows and
    conjunctions are not used. Each layer adds what it makes of the token and of the two that are one of the
    `distances` away. `inner_dropout` hides that share of a layer's numbers in training. The other options are as
    for `crf`.
    """

    weights: Weights
    layers: Array
    """For each layer, a row for each number of the three tokens, and one for the bias."""
    output: Array

    def __init__(
        self,
        width: int = 32,
        distances: Sequence[int] = (1, 2),
        epochs: int = 10,
        rate: float = 0.1,
        min_count: int = 2,
        dropout: float = 0.3,
        novelty: float = 1.0,
        margin: float = 3.0,
        alternatives: bool = True,
        shares: Mapping[str, float] | None = None,
        inner_dropout: float = 0.1,
    ) -> None:
        require(
            1 <= width <= 1024 and novelty >= 0 < rate, "width is from 1 to 1024, novelty from 0, rate over 0"
        )
        require(all(1 <= each <= 64 for each in distances), "distances must be from 1 to 64")
        require(
            0 <= dropout <= 0.9 and 0 <= inner_dropout <= 0.9,
            "dropout and inner_dropout must be from 0 to 0.9",
        )
        self.width, self.distances, self.rate, self.min_count = width, tuple(distances), rate, min_count
        self.dropout, self.novelty = dropout, novelty
        self.inner_dropout = inner_dropout
        self.schedule = Schedule(epochs, margin, alternatives, shares or {}).checked()

    def fit(self, task: nerkit.Task) -> None:
        from threadpoolctl import threadpool_limits

        from nerkit_plugins.learners.chain.backpropagation import NetworkTrainee

        random = np.random.default_rng(task.seed)
        with threadpool_limits(1):  # The products are too small to share out, and threads would change sums.
            descend(self, NetworkTrainee(self, task, random), task, self.schedule, random)

    def scores(self, inputs: nerkit.Inputs, sentences: Sentences) -> Array:
        return self._through_layers(self.weights.sums(inputs, sentences), sentences)

    def _through_layers(self, state: Array, sentences: Sentences) -> Array:
        for distance, layer in zip(self.distances, self.layers, strict=True):
            added = product(with_neighbours(state, neighbours_of(sentences, distance)), layer[:-1])
            added += layer[-1]
            state += np.maximum(added, 0, out=added)[: len(state)]
        return product(state, self.output)[: len(state)]

    def parts(self, inputs: nerkit.Inputs, token: int) -> Iterator[tuple[str, int, Array]]:
        """A network is no sum, so a part is what the scores lose without it."""
        batch = inputs.batch
        sentence = Sentences.of(batch, np.searchsorted(batch.sentence_bounds, [token], side="right") - 1)
        start, place = self.weights.sums(inputs, sentence), batch.before[token]
        whole = self._through_layers(start.copy(), sentence)[place]
        for offset in range(-min(place, _EXPLAINED_REACH), min(batch.after[token], _EXPLAINED_REACH) + 1):
            for column, _, vector in self.weights.parts(inputs, token + offset):
                without = start.copy()
                without[place + offset] -= vector
                yield column, offset, whole - self._through_layers(without, sentence)[place]

    def state(self) -> nerkit.State:
        return {**super().state(), **self.weights.state(), "layers": self.layers, "output": self.output}

    def restore(self, saved: nerkit.Saved) -> None:
        super().restore(saved)
        self.weights = Weights.restored(saved, self.width)
        self.layers = saved.array("layers", np.float32, (len(self.distances), 3 * self.width + 1, self.width))
        self.output = saved.array("output", np.float32, (self.width, len(self.transitions)))
