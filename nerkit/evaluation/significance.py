"""How sure a score is, and whether two systems really differ.

Counts are arrays with a row of TP, FP and FN for each document or fold. Results have a value for each of
precision, recall and F.
"""

from collections.abc import Sequence

import numpy as np
from scipy import stats

from nerkit.evaluation.rules import Verdict
from nerkit.kernels import Array

METRICS = ("precision", "recall", "f1")
CONFIDENCE = 0.95
SIGNIFICANT = 0.05
RESAMPLES = 9_999

_CELLS_AT_ONCE = 1_000_000


def counts_of(verdicts: Sequence[Verdict]) -> Array:
    return np.array([(len(tp), len(fp), len(fn)) for tp, fp, fn in verdicts], np.int64)


def ratios(counts: Array) -> Array:
    """Precision, recall and F in place of the last axis's TP, FP and FN."""
    tp, fp, fn = np.moveaxis(counts, -1, 0)
    parts = ((tp, tp + fp), (tp, tp + fn), (2 * tp, 2 * tp + fp + fn))
    return np.stack([right / np.maximum(total, 1) for right, total in parts], axis=-1)


def intervals(counts: Array, seed: int) -> Array:
    """The percentile bootstrap over documents, as a row of low and high for each metric."""
    # Documents with equal counts are interchangeable, so a resample need only say how many it drew of each.
    kinds, often = np.unique(counts, axis=0, return_counts=True)
    drawn = np.random.default_rng(seed).multinomial(len(counts), often / len(counts), RESAMPLES)
    return np.quantile(ratios(drawn @ kinds), [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0).T


def signed_rank(base: Array, other: Array) -> Array:
    """The p-values of the exact two-sided Wilcoxon signed-rank test over folds."""
    p_values = []
    for differences in np.round(ratios(other) - ratios(base), 12).T:
        changed = differences[differences != 0]
        # SciPy's exact table assumes no ties; with some, enumerating the signs is the exact test.
        tied = len(np.unique(abs(changed))) < len(changed)
        method = stats.PermutationMethod(n_resamples=2**16, rng=0) if tied else "exact"
        p_values.append(stats.wilcoxon(changed, method=method).pvalue if len(changed) else 1.0)
    return np.array(p_values)


def randomisation(base: Array, other: Array, seed: int) -> Array:
    """The two-sided p-values of approximate randomisation, which swaps the systems' answers by document."""
    differs = (base != other).any(axis=1)
    if not differs.any():
        return np.ones(len(METRICS))
    # Swapping equal answers changes nothing, so all such documents go in as one.
    samples = [np.vstack([counts[differs], counts[~differs].sum(axis=0)]).T for counts in (other, base)]
    result = stats.permutation_test(
        samples,
        lambda first, second, axis: ratios(first.sum(axis)) - ratios(second.sum(axis)),
        permutation_type="samples",
        vectorized=True,
        n_resamples=RESAMPLES,
        batch=max(1, _CELLS_AT_ONCE // int(differs.sum())),
        axis=-1,
        rng=seed,
    )
    return np.asarray(result.pvalue)
