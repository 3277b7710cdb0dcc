"""The array operations of a convolution over sentences."""

import numpy as np

from nerkit import Array
from nerkit_plugins.learners.chain.sentences import Sentences

_BLOCK = 32


def neighbours_of(sentences: Sentences, distance: int) -> Array:
    """For each token, the token this far before it, itself, and the one this far after; -1 past its sentence."""
    lengths, own = np.diff(sentences.bounds), np.arange(len(sentences.tokens))
    neighbours: Array = own[:, None] + np.array([-distance, 0, distance])
    neighbours[neighbours[:, 0] < np.repeat(sentences.bounds[:-1], lengths), 0] = -1
    neighbours[neighbours[:, 2] >= np.repeat(sentences.bounds[1:], lengths), 2] = -1
    return neighbours


def with_neighbours(state: Array, neighbours: Array) -> Array:
    """The rows of each token's three neighbours side by side, with zeros for those that are not there."""
    wide = state.take(neighbours.reshape(-1), axis=0)
    wide[neighbours.reshape(-1) < 0] = 0
    return wide.reshape(len(neighbours), -1)


def product(rows: Array, matrix: Array) -> Array:
    """`rows @ matrix`, in blocks of one size: BLAS rounds differently for others, and batching must not show."""
    result = np.empty((len(rows) + _BLOCK, matrix.shape[1]), np.float32)
    whole = len(rows) // _BLOCK * _BLOCK
    blocks = result[:whole].reshape(-1, _BLOCK, matrix.shape[1])
    np.matmul(rows[:whole].reshape(-1, _BLOCK, len(matrix)), matrix, out=blocks)
    last = np.zeros((_BLOCK, len(matrix)), np.float32)
    last[: len(rows) - whole] = rows[whole:]
    np.matmul(last, matrix, out=result[whole : whole + _BLOCK])
    return result[: len(rows)]
