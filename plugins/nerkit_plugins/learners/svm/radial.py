"""The RBF SVM of Lee et al. 2004. LIBSVM fits it, through scikit-learn, which tagging never imports."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, Literal

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.learners.interrupts import interruptibly
from nerkit_plugins.learners.svm.products import Products, dot_products
from nerkit_plugins.learners.svm.rows import Rows
from nerkit_plugins.learners.svm.support import KernelSvm, Support
from nerkit_plugins.learners.svm.voting import REST, Contests

_FOLDS = 3
_CACHE_MEGABYTES = 1000
_KERNELS_AT_ONCE = 1 << 18


class RbfSvm(KernelSvm):
    """LIBSVM's SVM with the kernel exp(-gamma |x - y|^2), pair-wise.

    Where `C` or `gamma` lists several values, the best pair is found by cross-validation on `search_tokens`.
    LIBSVM's time is quadratic, so it learns from at most `max_tokens` unless the recipe does its own
    `sampling`. Both samples are stratified: they keep the labels' proportions.
    """

    def __init__(
        self,
        C: Sequence[float] = (2.0, 8.0, 32.0),
        gamma: Sequence[float] = (0.004, 0.016, 0.064),
        max_tokens: int = 30_000,
        search_tokens: int = 4_000,
        direction: Literal["forward", "backward"] = "forward",
    ) -> None:
        super().__init__(direction)
        if not (C and gamma and all(0 < each <= 1e12 for each in (*C, *gamma))):
            raise ValueError("C and gamma must each be one or more numbers above 0")
        if min(max_tokens, search_tokens) < 100:
            raise ValueError("max_tokens and search_tokens must be at least 100")
        self._grid = {"C": list(C), "gamma": list(gamma)}
        self._most, self._searched = max_tokens, search_tokens

    def fit_rows(self, matrix: nerkit.Matrix, ids: Array, task: nerkit.Task) -> None:
        from sklearn.svm import SVC

        random, rows = np.random.default_rng(task.seed), Rows.of(matrix)
        taken = stratified(ids, self._most if task.sample is None else len(ids), random)
        if len(taken) < len(ids):
            nerkit.log.info(
                "rbf_svm learns from %d of %d tokens; max_tokens sets that.", len(taken), len(ids)
            )
        rows, ids, present = rows.select(taken), ids[taken], np.unique(ids).tolist()
        if len(present) == 1:
            self.support, self.gamma = Support.among(rows, np.zeros(1, np.int64)), 1.0
            self.contests = Contests(np.array([[present[0], REST]]), self.attributes.labels)
            self._weights, self._biases = np.zeros((1, 1)), np.ones(1)
            return
        options = self._best_options(rows, ids, random)
        with nerkit.stage("LIBSVM"):
            svc = SVC(**options, cache_size=_CACHE_MEGABYTES)
            interruptibly(lambda: svc.fit(_for_libsvm(rows), ids))
        self.support, self.gamma = Support.among(rows, svc.support_.astype(np.int64)), options["gamma"]
        self.contests = Contests(np.array(list(combinations(present, 2))), self.attributes.labels)
        # A vector has a coefficient for each other class. With two classes, scikit-learn turns the signs.
        sign, owners = -1 if len(present) == 2 else 1, np.repeat(np.arange(len(present)), svc.n_support_)
        coefficients = sign * svc.dual_coef_.toarray()
        self._weights = np.stack(
            [
                coefficients[second - 1] * (owners == first) + coefficients[first] * (owners == second)
                for first, second in combinations(range(len(present)), 2)
            ],
            axis=1,
        )
        self._biases = sign * svc.intercept_

    def _best_options(self, rows: Rows, ids: Array, random: np.random.Generator) -> dict[str, float]:
        from sklearn.model_selection import GridSearchCV, StratifiedKFold
        from sklearn.svm import SVC

        taken = stratified(ids, self._searched, random)
        taken = taken[np.bincount(ids[taken])[ids[taken]] >= _FOLDS]
        if max(map(len, self._grid.values())) == 1 or len(np.unique(ids[taken])) < 2:
            return {name: values[len(values) // 2] for name, values in self._grid.items()}
        folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=int(random.integers(1 << 31)))
        with nerkit.stage("Searching for C and gamma"):
            search = GridSearchCV(SVC(), self._grid, cv=folds, refit=False)
            best: dict[str, float] = search.fit(_for_libsvm(rows.select(taken)), ids[taken]).best_params_
        nerkit.log.info("rbf_svm chose C = %g and gamma = %g.", best["C"], best["gamma"])
        return best

    def decision_values(self, rows: Rows) -> Array:
        index, gamma = self.support.index, np.float32(self.gamma)
        products, others = Products.of(index), gamma * self.support.rows.squares()[self.support.members]
        values, squares = np.empty((rows.height, len(self._biases))), gamma * rows.squares()
        step = max(1, _KERNELS_AT_ONCE // max(1, index.size))
        for first in range(0, rows.height, step):
            chosen = np.arange(first, min(rows.height, first + step))
            kernels = np.empty((len(chosen), index.size), np.float32)
            dot_products(rows, chosen, index, products, kernels)
            kernels *= 2 * gamma
            kernels -= others
            kernels -= squares[chosen, None]
            values[chosen] = np.exp(np.minimum(kernels, 0, out=kernels), out=kernels) @ self._weights
        return values + self._biases

    def state(self) -> nerkit.State:
        return {**super().state(), "gamma": self.gamma, "weights": self._weights, "biases": self._biases}

    def restore(self, saved: nerkit.Saved) -> None:
        super().restore(saved)
        self.gamma, contests = saved.value("gamma", float), len(self.contests.sides)
        saved.require(0 < self.gamma <= 1e12, "gamma is out of range")
        self._weights = saved.array("weights", np.float64, (len(self.support.members), contests))
        self._biases = saved.array("biases", np.float64, (contests,))


def stratified(ids: Array, most: int, random: np.random.Generator) -> Array:
    """The indices of about `most` of the ids, in order, with each id's share and at least one of each."""
    share = min(1.0, most / len(ids))
    groups = (np.flatnonzero(ids == each) for each in np.unique(ids))
    return np.sort(
        np.concatenate([random.permutation(each)[: max(1, round(share * len(each)))] for each in groups])
    )


def _for_libsvm(rows: Rows) -> Any:
    return nerkit.Matrix(
        rows.indptr, rows.indices, rows.values if len(rows.values) else None, rows.width
    ).to_scipy()
