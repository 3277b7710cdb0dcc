"""scikit-learn's linear classifiers. Only their weights are saved, so tagging never imports it."""

import importlib
import warnings
from typing import Any, Literal

import numpy as np

import nerkit
from nerkit_plugins.learners.linear import Hyperplanes, LinearClassifier

_CLASSES = {
    "logistic_regression": "linear_model.LogisticRegression",
    "sgd": "linear_model.SGDClassifier",
    "perceptron": "linear_model.Perceptron",
    "ridge": "linear_model.RidgeClassifier",
    "linear_svc": "svm.LinearSVC",
    "naive_bayes": "naive_bayes.MultinomialNB",
    "bernoulli_nb": "naive_bayes.BernoulliNB",
    "complement_nb": "naive_bayes.ComplementNB",
}
_BY_ANY_NAME = {
    name.replace("_", "").lower(): path
    for short, path in _CLASSES.items()
    for name in (short, path.split(".")[1])
}


class Sklearn(LinearClassifier):
    """One of scikit-learn's linear classifiers, with its own options.

    `classifier` is `logistic_regression`, `sgd`, `perceptron`, `ridge`, `linear_svc`, `naive_bayes`
    (multinomial), `bernoulli_nb` or `complement_nb`, or the name of its class. Every other option goes to that
    class; `class_weight` takes labels such as `O` and `B-Gene`. Naive Bayes reads a negative number as 0.
    """

    def __init__(
        self,
        classifier: str = "logistic_regression",
        direction: Literal["forward", "backward"] = "forward",
        **options: Any,
    ) -> None:
        super().__init__(direction)
        path = _BY_ANY_NAME.get(classifier.replace("_", "").lower())
        if path is None:
            raise ValueError(
                f"the classifier {classifier!r} is not supported: a model holds weights, never a pickle. "
                f"Choose from: {', '.join(_CLASSES)}; for a kernel, use the learner rbf_svm or poly_svm"
            )
        self._module, self._class = path.split(".")
        self._options = options
        self._threshold = options.get("binarize", 0.0) if self._class == "BernoulliNB" else None
        if not isinstance(self._threshold, int | float | None):
            raise ValueError("binarize must be a number")

    def prepare(self) -> None:
        """Try the options on a toy problem, so that a wrong one is refused before the real work."""
        known = self._estimator({}).get_params()
        for name in sorted(self._options.keys() - known.keys()):
            advice = nerkit.suggestion(name, known)
            raise nerkit.RecipeError(f"scikit-learn's {self._class} has no option {name!r}. {advice}")
        by_label = [name for name, value in self._options.items() if isinstance(value, dict | list)]
        options = {name: value for name, value in self._options.items() if name not in by_label}
        ids = np.arange(300) % 3
        toy = nerkit.Matrix(np.arange(len(ids) + 1), ids.astype(np.int32), None, 3)
        self._fitted(options, toy, ids, seed=0)

    def _estimator(self, options: dict[str, Any]) -> Any:
        return getattr(importlib.import_module(f"sklearn.{self._module}"), self._class)(**options)

    def _fitted(
        self, options: dict[str, Any], matrix: nerkit.Matrix, labels: nerkit.Array, seed: int
    ) -> tuple[Any, set[str]]:
        """The estimator, and what it warned of."""
        from threadpoolctl import threadpool_limits

        estimator = self._estimator(options)
        if estimator.get_params().get("random_state", 0) is None:
            estimator.set_params(random_state=seed % 2**32)
        # With more threads, sums would depend on the machine.
        with warnings.catch_warnings(record=True) as caught, threadpool_limits(1):
            warnings.simplefilter("always")
            try:
                estimator.fit(matrix.to_scipy(), labels)
            except (ValueError, TypeError) as error:
                raise nerkit.RecipeError(f"scikit-learn's {self._class} refuses: {error}") from None
        return estimator, {str(warning.message).split("\n")[0].rstrip(":") for warning in caught}

    def solve(self, matrix: nerkit.Matrix, ids: nerkit.Array, task: nerkit.Task) -> Hyperplanes:
        names = task.train.gold.labels.names
        estimator, notes = self._fitted(self._options, self._seen(matrix), np.array(names)[ids], task.seed)
        for note in sorted(notes):
            nerkit.log.warning("%s: %s", self._class, note)
        classes = np.array([names.index(name) for name in estimator.classes_])
        if self._module != "naive_bayes":
            weights = np.atleast_2d(estimator.coef_).T
            return Hyperplanes(classes, weights, np.broadcast_to(estimator.intercept_, weights.shape[1]))
        weights, biases = estimator.feature_log_prob_.T, estimator.class_log_prior_
        if self._class == "BernoulliNB":  # An absent attribute is evidence too.
            absent = np.log1p(-np.minimum(np.exp(weights), 1 - 1e-12))
            weights, biases = weights - absent, biases + absent.sum(axis=0)
        return Hyperplanes(
            classes, weights, np.zeros(len(classes)) if self._class == "ComplementNB" else biases
        )

    def _seen(self, matrix: nerkit.Matrix) -> nerkit.Matrix:
        """The matrix as the classifier sees it."""
        if self._threshold is not None and (matrix.values is not None or self._threshold >= 1):
            values = np.ones(len(matrix.indices)) if matrix.values is None else matrix.values
            return matrix._replace(values=(values > self._threshold).astype(np.float32))
        if self._module == "naive_bayes" and matrix.values is not None:
            return matrix._replace(values=np.maximum(matrix.values, 0))
        return matrix

    def score_rows(self, matrix: nerkit.Matrix) -> nerkit.Array:
        return super().score_rows(self._seen(matrix))
