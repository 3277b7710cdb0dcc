"""Sums and searches over the label sequences of sentences.

`scores` has a row for each token, `bounds` divides the tokens into sentences, and `moves[i, j]` is the
exponential of the score of label `j` after label `i`, or 0 where that is invalid. A sentence's edges count as
label 0.
"""

from math import exp

import numpy as np

from nerkit.kernels import Array, kernel
from nerkit.labels import Labels
from nerkit.learning import Prediction

_FAST = {"reassoc", "contract", "nsz", "arcp"}
# No label is less likely than this exponential, so some valid sequence always has weight.
_FLOOR = -80.0
# Beyond this a transition's exponential could overflow a sum.
_STRONGEST_TRANSITION = 60


def moves_of(transitions: Array, labels: Labels) -> Array:
    """Transition scores as the lattice takes them."""
    bounded = transitions.astype(np.float64).clip(-_STRONGEST_TRANSITION, _STRONGEST_TRANSITION)
    moves: Array = np.exp(bounded) * labels.allowed
    return moves


def spellings_of(labels: Labels) -> Array:
    """For each type, the label of a one-token mention, and of a longer one's first, inner and last token."""
    places = {"io": (0, 0, 0, 0), "iob2": (0, 0, 1, 1), "iobes": (3, 0, 1, 2)}[labels.scheme]
    spellings: Array = 1 + (max(places) + 1) * np.arange(len(labels.types))[:, None] + np.array(places)
    return spellings


def best_sequences(scores: Array, transitions: Array, sentence_bounds: Array, labels: Labels) -> Prediction:
    """Each sentence's likeliest valid labels under a linear-chain CRF, with each mention's probability."""
    if scores.shape != (sentence_bounds[-1], len(labels)) or transitions.shape != (len(labels),) * 2:
        raise ValueError("there must be a score for each token and label, and for each pair of labels")
    ids, sure = np.zeros(len(scores), np.int32), np.ones(len(scores))
    scores = np.ascontiguousarray(scores, np.float32)
    moves = moves_of(transitions, labels)
    # The most that a token can gain over O from its transition in, and from a transition out to O.
    most_gained = np.log(moves.max(axis=0) / moves[0, 0] * np.maximum(moves[:, 0] / moves[0, 0], 1))
    _best_paths(scores, sentence_bounds, moves, most_gained, spellings_of(labels), ids, sure)
    return Prediction(ids, sure)


@kernel(fastmath=_FAST)
def _sweep(scores: Array, moves: Array, odds: Array, forward: Array, backward: Array) -> None:
    """The forward and backward sums of one sentence, scaled so that their product is a label's probability.

    `odds` gets the exponentials of the scores, scaled so that no step of a path needs another factor.
    """
    tokens, labels = scores.shape
    for token in range(tokens):
        best = scores[token, 0]
        for j in range(1, labels):
            best = max(best, scores[token, j])
        total = 0.0
        for j in range(labels):
            arriving = moves[0, j]
            if token:
                arriving = 0.0
                for i in range(labels):
                    arriving += forward[token - 1, i] * moves[i, j]
            odds[token, j] = exp(max(np.float64(scores[token, j] - best), _FLOOR))
            forward[token, j] = arriving * odds[token, j]
            total += forward[token, j] * (moves[j, 0] if token == tokens - 1 else 1.0)
        for j in range(labels):
            forward[token, j] /= total
            odds[token, j] /= total
    for j in range(labels):
        backward[tokens - 1, j] = moves[j, 0]
    for token in range(tokens - 1, 0, -1):
        for i in range(labels):
            leaving = 0.0
            for j in range(labels):
                leaving += moves[i, j] * odds[token, j] * backward[token, j]
            backward[token - 1, i] = leaving


@kernel
def _workspace(bounds: Array, labels: int) -> Array:
    longest = 0
    for sentence in range(len(bounds) - 1):
        longest = max(longest, bounds[sentence + 1] - bounds[sentence])
    return np.empty((3, longest, labels), np.float64)


@kernel(fastmath=_FAST)
def gradients(
    scores: Array, bounds: Array, moves: Array, gold: Array, by_score: Array, by_move: Array
) -> None:
    """The gradient of the gold labels' negative log likelihood: set in `by_score`, added to `by_move`."""
    labels = scores.shape[1]
    space = _workspace(bounds, labels)
    odds, forward, backward = space[0], space[1], space[2]
    for sentence in range(len(bounds) - 1):
        first, last = bounds[sentence], bounds[sentence + 1]
        _sweep(scores[first:last], moves, odds, forward, backward)
        for token in range(last - first):
            for j in range(labels):
                by_score[first + token, j] = forward[token, j] * backward[token, j]
                odds[token, j] *= backward[token, j]
            by_score[first + token, gold[first + token]] -= 1
            if token:
                for i in range(labels):
                    for j in range(labels):
                        by_move[i, j] += forward[token - 1, i] * moves[i, j] * odds[token, j]
                by_move[gold[first + token - 1], gold[first + token]] -= 1
        for j in range(labels):
            by_move[0, j] += by_score[first, j]
            by_move[j, 0] += by_score[last - 1, j]


@kernel(fastmath=_FAST)
def _span_probability(
    space: Array, tokens: int, moves: Array, spelling: Array, start: int, end: int
) -> float:
    """That a mention is exactly these tokens. `spelling` is its type's single, first, inner and last label."""
    odds, forward, backward = space[0], space[1], space[2]
    single, first, inner, last = spelling[0], spelling[1], spelling[2], spelling[3]
    label = single if end - start == 1 else first
    weight = forward[start, label]
    if start and first == inner:  # Without B labels, the same label before it would be the same mention.
        weight -= forward[start - 1, label] * moves[label, label] * odds[start, label]
    for token in range(start + 1, end):
        following = last if token == end - 1 else inner
        weight *= moves[label, following] * odds[token, following]
        label = following
    leaving = backward[end - 1, label]
    if end < tokens and last == inner:  # Likewise after it, without E labels.
        leaving -= moves[label, inner] * odds[end, inner] * backward[end, inner]
    probability: float = min(1.0, max(0.0, weight * leaving))
    return probability


@kernel
def _viterbi(space: Array, tokens: int, moves: Array, path: Array) -> None:
    """The likeliest valid labels of the sentence just swept."""
    odds, labels = space[0], len(moves)
    best = np.zeros((2, labels), np.float64)
    origins = np.zeros((tokens, labels), np.int32)
    best[1, 0] = 1.0
    for token in range(tokens):
        now, total = token % 2, 0.0
        for j in range(labels):
            arriving = 0.0
            for i in range(labels):
                if best[1 - now, i] * moves[i, j] > arriving:
                    arriving, origins[token, j] = best[1 - now, i] * moves[i, j], i
            best[now, j] = arriving * odds[token, j]
            total += best[now, j]
        for j in range(labels):
            best[now, j] /= total
    label, now = 0, (tokens - 1) % 2
    for j in range(labels):
        if best[now, j] * moves[j, 0] > best[now, label] * moves[label, 0]:
            label = j
    for token in range(tokens - 1, -1, -1):
        path[token] = label
        label = origins[token, label]


@kernel
def _is_plainly_outside(scores: Array, most_gained: Array) -> bool:
    """Whether O leads at every token by more than any transitions could make up. Most sentences are such."""
    for token in range(len(scores)):
        for label in range(1, len(most_gained)):
            if scores[token, label] + most_gained[label] >= scores[token, 0]:
                return False
    return True


@kernel
def _best_paths(
    scores: Array, bounds: Array, moves: Array, most_gained: Array, spellings: Array, ids: Array, sure: Array
) -> None:
    """Set `ids`, all O so far, to the likeliest valid labels, and `sure` to their mentions' probabilities."""
    labels = scores.shape[1]
    space = _workspace(bounds, labels)
    for sentence in range(len(bounds) - 1):
        first, tokens = bounds[sentence], bounds[sentence + 1] - bounds[sentence]
        if _is_plainly_outside(scores[first : first + tokens], most_gained):
            continue
        _sweep(scores[first : first + tokens], moves, space[0], space[1], space[2])
        path = ids[first : first + tokens]
        _viterbi(space, tokens, moves, path)
        start = 0
        while start < tokens:
            end = start + 1
            if path[start]:
                spelling = spellings[(path[start] - 1) * len(spellings) // (labels - 1)]
                while end < tokens and (path[end] == spelling[2] or path[end] == spelling[3]):
                    end += 1
                probability = _span_probability(space, tokens, moves, spelling, start, end)
                for token in range(start, end):
                    sure[first + token] = probability
            start = end


@kernel
def likely_spans(
    scores: Array, bounds: Array, moves: Array, spellings: Array, least: float, pooled: bool, found: Array
) -> int:
    """Fill rows of `found` with the start, end, type and probability of every span that is this likely.

    If `pooled`, a span's probability is that of its having any type. Returns how many there are, which may be
    more than `found` has room for.
    """
    space = _workspace(bounds, scores.shape[1])
    count = 0
    for sentence in range(len(bounds) - 1):
        first, tokens = bounds[sentence], bounds[sentence + 1] - bounds[sentence]
        _sweep(scores[first : first + tokens], moves, space[0], space[1], space[2])
        for start in range(tokens):
            opening = 0.0
            for kind in range(len(spellings)):
                for label in (spellings[kind, 0], spellings[kind, 1]):
                    opening += space[1, start, label] * space[2, start, label]
            end = start
            while opening >= least and end < min(tokens, start + 64):
                if 1 - space[1, end, 0] * space[2, end, 0] < least:
                    break
                end += 1
                total, best, winner = 0.0, 0.0, 0
                for kind in range(len(spellings)):
                    probability = _span_probability(space, tokens, moves, spellings[kind], start, end)
                    total += probability
                    if probability > best:
                        best, winner = probability, kind
                probability = min(1.0, total) if pooled else best
                if probability >= least:
                    if count < len(found):
                        found[count, 0], found[count, 1] = first + start, first + end
                        found[count, 2], found[count, 3] = winner, probability
                    count += 1
    return count
