"""Training the network: AdaGrad for the vectors of values, Adam for the layers."""

from collections.abc import Sequence

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.learners.chain.base import Chain
from nerkit_plugins.learners.chain.descent import Trainee, columns_for, conventions_of
from nerkit_plugins.learners.chain.layers import neighbours_of, with_neighbours
from nerkit_plugins.learners.chain.network import NeuralCrf
from nerkit_plugins.learners.chain.sentences import Sentences
from nerkit_plugins.learners.chain.steps import Layout
from nerkit_plugins.learners.chain.weights import Weights, with_edges

_MASK_POOL = 1 << 18
_LAYER_RATE = 0.002


class _Adam:
    """One array of weights, with its running moments."""

    def __init__(self, weights: Array) -> None:
        self.weights = weights.astype(np.float32)
        self._moments = np.zeros((2, weights.size), np.float32)
        self._steps = 0

    def step(self, gradient: Array, rate: float) -> None:
        self._steps += 1
        corrected = rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps) * min(1, self._steps / 50)
        _adam(
            self.weights.reshape(-1),
            gradient.reshape(-1),
            self._moments[0],
            self._moments[1],
            np.float32(corrected),
        )


class NetworkTrainee(Trainee):
    """All conventions share the layers. Each adds an output of its own to a shared one."""

    largest_step = 384

    def __init__(self, options: NeuralCrf, task: nerkit.Task, random: np.random.Generator) -> None:
        self._options, self._random = options, random
        inputs, start, width = (
            with_edges(task.train.inputs),
            options.weights if task.start else None,
            options.width,
        )
        fitted = nerkit.Values.fit(inputs, options.min_count)
        own = [nerkit.Values(each.name, range(1), each.known) for each in fitted if "[" not in each.name]
        self._layout = Layout(columns_for(own, start), inputs, width)
        self._vectors = self._layout.starting_from(start)
        self._squares = np.full_like(self._vectors, 1.0)
        shape, labels = (len(options.distances), 3 * width + 1, width), len(inputs.labels)
        self._layers = _Adam(options.layers if start else random.normal(0, (6 * width) ** -0.5, shape))
        output = random.normal(0, width**-0.5, (width, labels))
        if task.start:
            output[:, : len(task.start)] = options.output
        self._output = _Adam(output)
        self._own_outputs = [_Adam(0 * output) for _ in conventions_of(task)[0]]
        self._rate = _LAYER_RATE * (0.3 if start else 1)
        # Drawing fresh masks would cost more than the layers do, so each is a random stretch of these.
        self._masks = (random.random(_MASK_POOL) >= options.inner_dropout) / np.float32(
            1 - options.inner_dropout
        )

    def _mask(self, like: Array) -> Array:
        if 2 * like.size > len(self._masks):
            self._masks = np.resize(self._masks, 2 * like.size)
        first = self._random.integers(len(self._masks) - like.size)
        return self._masks[first : first + like.size].reshape(like.shape)

    def forward(self, sentences: Sentences, convention: int) -> Array:
        options = self._options
        self._drawn = self._layout.draw(sentences, self._random, options.dropout, options.novelty)
        state = self._layout.sums(self._vectors, self._drawn)
        self._first_mask = self._mask(state)
        state *= self._first_mask
        neighbours = {distance: neighbours_of(sentences, distance) for distance in set(options.distances)}
        self._tape = []
        for distance, layer in zip(options.distances, self._layers.weights, strict=True):
            wide = with_neighbours(state, neighbours[distance])
            gates = wide @ layer[:-1]
            _activate(gates, layer[-1], self._mask(state), state)
            self._tape.append((wide, gates, neighbours[distance]))
        self._last_mask = self._mask(state)
        self._last, self._own = state * self._last_mask, self._own_outputs[convention]
        scores: Array = self._last @ (self._output.weights + self._own.weights)
        return scores

    def backward(self, gradient: Array) -> None:
        by_state = (gradient @ (self._output.weights + self._own.weights).T) * self._last_mask
        by_layers = np.empty_like(self._layers.weights)
        for index, (wide, gates, neighbours) in reversed(list(enumerate(self._tape))):
            gates *= by_state
            np.matmul(wide.T, gates, out=by_layers[index, :-1])
            gates.sum(axis=0, out=by_layers[index, -1])
            _scatter(gates @ self._layers.weights[index, :-1].T, neighbours, by_state)
        by_output = self._last.T @ gradient
        for weights, slope in ((self._layers, by_layers), (self._output, by_output), (self._own, by_output)):
            weights.step(slope, self._rate)
        by_state *= self._first_mask
        self._layout.step(self._vectors, self._squares, self._drawn, by_state, self._options.rate)

    def round_off(self, share: float) -> Sequence[Array]:
        return [self._vectors, self._layers.weights, self._output.weights + self._own_outputs[0].weights]

    def settle(self, learner: Chain, weights: Sequence[Array]) -> None:
        assert isinstance(learner, NeuralCrf)
        learner.weights = Weights.rounded(
            self._layout.columns, self._layout.tables(weights[0]), learner.width
        )
        learner.layers, learner.output = weights[1].copy(), weights[2].copy()


@nerkit.kernel
def _activate(gates: Array, bias: Array, mask: Array, state: Array) -> None:
    """Add the rectified sums in `gates` to the state, and leave their slopes in their place."""
    for token in range(len(gates)):
        for unit in range(gates.shape[1]):
            total = gates[token, unit] + bias[unit]
            slope = mask[token, unit] * np.float32(total > 0)
            state[token, unit] += slope * total
            gates[token, unit] = slope


@nerkit.kernel
def _scatter(by_wide: Array, neighbours: Array, by_state: Array) -> None:
    width = by_state.shape[1]
    for token in range(len(neighbours)):
        for side in range(3):
            if neighbours[token, side] >= 0:
                source, target = by_wide[token, side * width :], by_state[neighbours[token, side]]
                for unit in range(width):
                    target[unit] += source[unit]


@nerkit.kernel(fastmath=True)
def _adam(weights: Array, gradient: Array, mean: Array, square: Array, rate: np.float32) -> None:
    for index in range(len(weights)):
        # The tiny terms keep a dead unit's moments from becoming denormal, which is very slow.
        slope = gradient[index] + np.float32(1e-15)
        mean[index] += np.float32(0.1) * (slope - mean[index])
        square[index] += np.float32(0.001) * (slope * slope - square[index])
        weights[index] -= rate * mean[index] / (np.sqrt(square[index]) + np.float32(1e-6))
