"""The two-class SVM, by coordinate descent on its dual. The bias is the kernel's constant, so is regularised.

Equal rows are merged. One with `p` positive and `n` negative copies has a signed weight from `-C n` to `C p`,
and the dual's linear term has a kink at `C (p - n)`: those are its three `limits`. So equal contexts with
opposite labels reach their bounds in one step, not in thousands.
"""

from collections.abc import Iterator

import numpy as np

from nerkit import Array
from nerkit_plugins.learners.svm.index import Index, aligned
from nerkit_plugins.learners.svm.products import Products, decide, sweep, sweep_linear, violations
from nerkit_plugins.learners.svm.rows import Rows

_FIRST_ROWS = 2048
_GROWTH = 1.5
# While rows are still arriving, a finer solution would be thrown away.
_ROUGH = 0.5
# A row this far from violated is likely to stay so, and is looked at again only in a last check.
_FAR = 0.5
_BAND = 0.1
_MOST_SWEEPS = 2_000
_MOST_ROUNDS = 200
_ROWS_AT_ONCE = 1 << 15


def merged(copies: Array, positive: Array, cost: float) -> tuple[Array, Array]:
    """The distinct rows among `copies`, and their limits."""
    members, which = np.unique(copies, return_inverse=True)
    highs, lows = cost * np.bincount(which, positive), -cost * np.bincount(which, ~positive)
    return members, np.stack((lows, lows + highs, highs), axis=1)


class Problem:
    """Finds the members' weights. A score is then the sum of each weight times its row's kernel."""

    def __init__(
        self, rows: Rows, members: Array, limits: Array, degree: int, random: np.random.Generator
    ) -> None:
        self._rows, self._members, self._limits = rows, members, limits
        self._degree, self._random = degree, random
        self.weights = np.zeros(len(members))
        self._scores = np.zeros(len(members), np.float32)

    def solve(self, tolerance: float) -> bool:
        """Whether it ended with no row violated by more than the tolerance."""
        return self._solve_linear(tolerance) if self._degree == 1 else self._solve_kernel(tolerance)

    def _solve_kernel(self, tolerance: float) -> bool:
        """Few rows matter, so steps are taken in a working set, and the other rows scored now and then."""
        rough = max(_ROUGH, tolerance)
        working = np.zeros(0, np.int64)
        for newcomers in self._arrivals():
            self._score(newcomers)
            working = self._descend(np.concatenate((working, newcomers)), rough)
        everyone, doubtful, goal = np.arange(len(self.weights)), None, rough
        for _ in range(_MOST_ROUNDS):
            looked_at = everyone if doubtful is None else doubtful
            self._score(np.setdiff1d(looked_at, working, assume_unique=True))
            found = self._violations(looked_at)
            if found.max(initial=0) <= tolerance:
                if doubtful is None:
                    return True
                doubtful = None
                continue
            doubtful = looked_at[(found > -_FAR) | (self.weights[looked_at] != 0)]
            goal = max(goal / 3, 0.8 * tolerance)
            working = self._descend(doubtful, goal)
        return False

    def _arrivals(self) -> Iterator[Array]:
        """The rows in random lots that grow, so that most meet a model that already has them right."""
        order, done = self._random.permutation(len(self.weights)), 0
        while done < len(order):
            yield order[done : (done := max(_FIRST_ROWS, int(done * _GROWTH)))]

    def _violations(self, places: Array) -> Array:
        return violations(self.weights[places], self._scores[places], self._limits[places])

    def _score(self, places: Array) -> None:
        support = np.flatnonzero(self.weights)
        if not len(support):
            return
        index = Index.of(self._rows, self._members[support])
        products, weights = Products.of(index), aligned(len(support), np.float32)
        weights[:] = self.weights[support]
        places, bounds = np.sort(places), np.array([0, len(support)])
        for first in range(0, len(places), _ROWS_AT_ONCE):  # In pieces, so that Ctrl-C is heard.
            some = places[first : first + _ROWS_AT_ONCE]
            out = np.empty((len(some), 1), np.float32)
            decide(self._rows, self._members[some], index, products, self._degree, weights, bounds, out)
            self._scores[some] = out[:, 0]

    def _descend(self, candidates: Array, goal: float) -> Array:
        """Solve for those of the candidates that matter, whose scores are current, and return them."""
        near = self._violations(candidates) > -_BAND * goal
        working = np.sort(candidates[near | (self.weights[candidates] != 0)])
        members, limits, weights = self._members[working], self._limits[working], self.weights[working]
        index = Index.of(self._rows, members)
        products, scores = Products.of(index), aligned(len(working), np.float32)
        scores[:] = self._scores[working]
        for _ in range(_MOST_SWEEPS):
            found = violations(weights, scores, limits)
            if found.max(initial=0) <= goal:
                break
            # The worst first: a step gains the square of its violation, and all steps cost the same.
            least = max(goal, 0.8 * np.median(found[found > goal]))
            order = self._random.permutation(len(working))
            sweep(self._rows, members, index, products, self._degree, limits, weights, scores, order, least)
        self.weights[working], self._scores[working] = weights, scores
        return working

    def _solve_linear(self, tolerance: float) -> bool:
        plane, found = np.zeros(self._rows.width + 1), np.zeros(len(self.weights), np.float32)
        for _ in range(_MOST_ROUNDS):
            active, effort = np.arange(len(found)), 0
            while effort < 8 * len(found):
                order = self._random.permutation(active)
                sweep_linear(self._rows, self._members, self._limits, self.weights, plane, order, found)
                worst = found[active].max(initial=0)
                if worst <= tolerance:
                    if not effort:
                        return True
                    break
                effort += len(active)
                active = active[found[active] > -min(worst, _FAR)]
        return False
