"""From predictions to scores, intervals and p-values."""

from collections.abc import Iterable, Sequence
from statistics import median

import numpy as np

from nerkit.comparison.results import Row
from nerkit.comparison.trials import Bench, Result
from nerkit.document import Document, Entity
from nerkit.evaluation import significance
from nerkit.evaluation.protocol import Protocol
from nerkit.evaluation.scoring import Alignment, Scores, usual_rule
from nerkit.evaluation.significance import METRICS
from nerkit.kernels import Array


class Judge:
    """Fills in rows. The first that it sees is the base of the rest."""

    def __init__(self, bench: Bench, protocol: Protocol, seed: int) -> None:
        self._bench = bench
        self.gold = bench.gold
        self._view = protocol.view
        self._seed = seed
        self._base: Array | None = None
        self.rule = protocol.rule or usual_rule(bench.gold)

    def counts(self, predicted: Iterable[Document]) -> Array:
        """TP, FP and FN in each gold document."""
        return significance.counts_of(Alignment(self.gold, predicted, self._view).judge(self.rule))

    def add_trials(self, row: Row, results: Sequence[Result]) -> None:
        """Score a variant by the result of each fold in turn."""
        predicted = list(self.gold)
        speeds = []
        for fold, result in enumerate(results):
            indices = self._bench.tagged_in(fold)
            for index, found in zip(indices, result.found, strict=True):
                gold = predicted[index]
                entities = [Entity(f.start, f.end, "", f.label, fragments=f.fragments) for f in found]
                predicted[index] = Document(gold.id, gold.text, entities)
            characters = sum(len(predicted[index].text) for index in indices)
            speeds.append(characters / max(result.tagging_seconds, 1e-6))
        # Medians, since a worker's first fold also pays for loading compiled code.
        row.training_seconds = median(result.training_seconds for result in results)
        row.characters_per_second = median(speeds)
        row.model_bytes = results[0].model_bytes
        self.add_counts(row, self.counts(predicted))

    def add_counts(self, row: Row, counts: Array) -> None:
        row.scores = self._scores(counts.sum(axis=0))
        if self._bench.folds is not None:
            row.folds = [self._scores(fold) for fold in self._by_fold(counts)]
        bounds = significance.intervals(counts, self._seed).tolist()
        row.intervals = {metric: (low, high) for metric, (low, high) in zip(METRICS, bounds, strict=True)}
        if self._base is None:
            self._base = counts
            return
        if self._bench.folds is None:
            p_values = significance.randomisation(self._base, counts, self._seed)
        else:
            p_values = significance.signed_rank(self._by_fold(self._base), self._by_fold(counts))
        differences = significance.ratios(counts.sum(axis=0)) - significance.ratios(self._base.sum(axis=0))
        row.differences = dict(zip(METRICS, differences.tolist(), strict=True))
        row.p_values = dict(zip(METRICS, p_values.tolist(), strict=True))

    def _scores(self, counts: Array) -> Scores:
        tp, fp, fn = counts.tolist()
        return Scores(tp, fp, fn, self.rule)

    def _by_fold(self, counts: Array) -> Array:
        return np.stack([np.bincount(np.asarray(self._bench.folds), each) for each in counts.T], 1).astype(
            int
        )
