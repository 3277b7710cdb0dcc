"""From the decisions of two-class SVMs to a score for each label."""

import numpy as np

import nerkit
from nerkit import Array

REST = -1
_NEVER = -1e9
# A margin of 1 is about as sure as log odds of 4.
_LOG_ODDS_A_MARGIN = 4.0


class Contests:
    """Classifier `i` sets the label `sides[i, 0]` against the label `sides[i, 1]`, or against the `REST`."""

    def __init__(self, sides: Array, labels: int) -> None:
        self.sides, self._labels = sides, labels

    @classmethod
    def restored(cls, saved: nerkit.Saved, labels: int) -> "Contests":
        sides = saved.array("sides", np.int64, (None, 2), range(REST, labels))
        saved.require(len(sides) and sides[:, 0].min() >= 0, "it has no classifiers")
        return cls(sides, labels)

    def scores(self, values: Array) -> Array:
        """Log odds whose highest is the label with the most votes and, of those, the greatest total margin."""
        votes, totals = np.zeros((2, self._labels, len(values)))
        worst = np.full(votes.shape, np.inf)
        for (first, second), value in zip(self.sides.tolist(), np.nan_to_num(values.T), strict=True):
            for label, margin in ((first, value), (second, -value))[: 1 + (second != REST)]:
                votes[label] += margin > 0
                totals[label] += margin
                np.minimum(worst[label], margin, out=worst[label])
        scores = np.where(np.isinf(worst), _NEVER, worst * (_LOG_ODDS_A_MARGIN / 2))
        leading = (votes == votes.max(axis=0)) & ~np.isinf(worst)
        winners, tokens = np.where(leading, totals, -np.inf).argmax(axis=0), np.arange(len(values))
        # Where no label wins all its contests, the winner need not have the best of the worst margins.
        best = scores.max(axis=0)
        scores[winners, tokens] = np.nextafter(best, np.inf)
        return np.ascontiguousarray(scores.T)
