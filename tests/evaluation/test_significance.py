from itertools import product

import numpy as np
import pytest
from scipy import stats

from nerkit.evaluation.significance import intervals, randomisation, ratios, signed_rank


def folds(hits):
    return np.array([(tp, 100 - tp, 100 - tp) for tp in hits])


@pytest.mark.parametrize("gains", [range(1, 11), [3] * 10])
def test_ten_wins_of_ten_give_the_papers_p_value(gains):
    assert signed_rank(folds([50] * 10), folds([50 + gain for gain in gains])) == pytest.approx(
        [2 / 1024] * 3
    )


def test_tied_ranks_are_enumerated():
    gains = np.array([1, 1, -1, 2, 2, 3, 0, -4, 5, 5])
    ranks = stats.rankdata(abs(gains[gains != 0]))
    observed = abs(ranks @ np.sign(gains[gains != 0]))
    exact = np.mean([abs(ranks @ signs) >= observed for signs in product((-1, 1), repeat=len(ranks))])
    assert signed_rank(folds([50] * 10), folds(50 + gains))[2] == pytest.approx(exact)


def test_equal_systems_and_a_single_difference_are_not_significant():
    same, other = folds([50] * 10), folds([51] + [50] * 9)
    for each in (same, other):
        assert signed_rank(same, each).tolist() == randomisation(same, each, 0).tolist() == [1, 1, 1]


def test_randomisation_agrees_with_swapping_every_document():
    rng = np.random.default_rng(0)
    base = rng.integers(0, 3, (300, 3))
    other = np.where(rng.random((300, 1)) < 0.3, rng.integers(0, 3, (300, 3)), base)
    swaps = rng.random((5_000, 300)) < 0.5
    moved = swaps @ (other - base)
    shuffled = ratios(other.sum(0) - moved) - ratios(base.sum(0) + moved)
    observed = ratios(other.sum(0)) - ratios(base.sum(0))
    assert randomisation(base, other, 1) == pytest.approx((abs(shuffled) >= abs(observed)).mean(0), abs=0.04)


def test_intervals_agree_with_scipys_bootstrap():
    counts = np.random.default_rng(0).poisson((2, 0.5, 0.7), (400, 3))
    theirs = stats.bootstrap(
        (np.arange(400),),
        lambda picked: ratios(counts[picked].sum(0)),
        n_resamples=2_000,
        method="percentile",
        rng=0,
    )
    assert intervals(counts, 0) == pytest.approx(np.transpose(theirs.confidence_interval), abs=0.004)
