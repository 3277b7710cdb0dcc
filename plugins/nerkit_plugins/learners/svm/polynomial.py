"""The polynomial SVM of Mitsumori et al. 2005."""

from itertools import combinations
from typing import Literal

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.learners.svm.products import Products, decide
from nerkit_plugins.learners.svm.rows import Rows
from nerkit_plugins.learners.svm.solver import Problem, merged
from nerkit_plugins.learners.svm.support import KernelSvm, Support
from nerkit_plugins.learners.svm.voting import REST, Contests


class PolySvm(KernelSvm):
    """The soft-margin SVM with the exact kernel (x.y + 1) ** degree.

    `C` is the cost of an error. `multiclass` is `pairwise`, by vote with ties settled by margin, or
    `one_vs_rest`. Training ends when no token's margin is further than `tolerance` from the optimum's rule.
    """

    def __init__(
        self,
        degree: Literal[1, 2, 3] = 2,
        C: float = 1.0,
        multiclass: Literal["pairwise", "one_vs_rest"] = "pairwise",
        direction: Literal["forward", "backward"] = "forward",
        tolerance: float = 0.1,
    ) -> None:
        super().__init__(direction)
        if not 0 < C <= 1e12 or not 1e-4 <= tolerance < 1:
            raise ValueError("C must be above 0 and at most 1e12, and tolerance from 0.0001 to under 1")
        self._degree, self._cost, self._multiclass, self._tolerance = degree, C, multiclass, tolerance

    def fit_rows(self, matrix: nerkit.Matrix, ids: Array, task: nerkit.Task) -> None:
        rows, random, present = Rows.of(matrix), np.random.default_rng(task.seed), np.unique(ids).tolist()
        pairwise = self._multiclass == "pairwise" and len(present) > 1
        sides = list(combinations(present, 2)) if pairwise else [(label, REST) for label in present]
        copies, members, weights = rows.first_copies(), [], []
        with nerkit.stage("Solving", len(sides)) as progress:
            for first, second in sides:
                taken = (ids == first) | (ids == second) | (second == REST)
                distinct, limits = merged(copies[taken], ids[taken] == first, self._cost)
                problem = Problem(rows, distinct, limits, self._degree, random)
                if not problem.solve(self._tolerance):
                    nerkit.log.warning("The SVM stopped short of its tolerance. A lower C converges sooner.")
                members.append(distinct[problem.weights != 0])
                weights.append(problem.weights[problem.weights != 0])
                progress.advance()
        self.support = Support.among(rows, np.concatenate(members))
        self.contests = Contests(np.array(sides), self.attributes.labels)
        self._weights = np.concatenate(weights).astype(np.float32)
        self._bounds = nerkit.bounds_of([len(each) for each in members])

    def decision_values(self, rows: Rows) -> Array:
        index, values = self.support.index, np.zeros((rows.height, len(self._bounds) - 1), np.float32)
        everyone, products = np.arange(rows.height), Products.of(index)
        decide(rows, everyone, index, products, self._degree, self._weights, self._bounds, values)
        return values

    def state(self) -> nerkit.State:
        return {**super().state(), "weights": self._weights, "bounds": self._bounds}

    def restore(self, saved: nerkit.Saved) -> None:
        super().restore(saved)
        self._weights = saved.array("weights", np.float32, (len(self.support.members),))
        self._bounds = saved.bounds("bounds", len(self._weights), len(self.contests.sides))
