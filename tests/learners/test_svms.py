from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.svm import SVC

import nerkit
from nerkit_plugins.learners.svm.index import Index
from nerkit_plugins.learners.svm.products import Products, dot_products
from nerkit_plugins.learners.svm.radial import stratified
from nerkit_plugins.learners.svm.rows import Rows
from nerkit_plugins.learners.svm.solver import Problem, merged
from nerkit_plugins.learners.svm.voting import Contests


def dual_solution(kernel, signs, cost):
    """The same objective, by a general-purpose solver."""
    quadratic = kernel * np.outer(signs, signs)
    found = minimize(
        lambda alpha: (alpha @ quadratic @ alpha / 2 - alpha.sum(), quadratic @ alpha - 1),
        np.zeros(len(signs)),
        jac=True,
        bounds=[(0, cost)] * len(signs),
        options={"ftol": 0, "gtol": 1e-7, "maxiter": 20_000},
    )
    return found.x * signs


def rows_of(dense):
    from scipy.sparse import csr_matrix

    matrix = csr_matrix(dense.astype(np.float32))
    values = np.empty(0, np.float32) if set(matrix.data) <= {1} else matrix.data
    return Rows(matrix.indptr.astype(np.int64), matrix.indices, values, dense.shape[1])


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize(("cost", "real"), [(0.001, False), (1.0, False), (0.1, True)])
def test_decision_values_match_an_independent_solver(degree, cost, real):
    random = np.random.default_rng(degree)
    dense = (random.random((90, 25)) < 0.2) * (random.normal(size=(90, 25)) if real else 1.0)
    dense[60:] = dense[:30]  # Equal rows, often with opposite labels.
    positive = dense[:, :5].sum(axis=1) + random.normal(size=90) > 0.7
    rows, kernel = rows_of(dense), (dense @ dense.T + 1) ** degree
    members, limits = merged(rows.first_copies(), positive, cost)
    problem = Problem(rows, members, limits, degree, random)
    assert problem.solve(1e-3)
    expected = kernel @ dual_solution(kernel, np.where(positive, 1.0, -1.0), cost)
    assert kernel[:, members] @ problem.weights == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("density", [0.001, 0.05, 0.9])
@pytest.mark.parametrize("real_columns", [0, 20])
def test_dot_products_are_exact(density, real_columns):
    random = np.random.default_rng(0)
    dense = (random.random((4500, 320)) < density) * 1.0
    dense[:, :real_columns] *= random.integers(-3, 4, (4500, real_columns))
    rows, out = rows_of(dense), np.empty((30, 4500), np.float32)
    index = Index.of(rows, np.arange(4500))
    dot_products(rows, np.arange(30), index, Products.of(index), out)
    assert (out == dense[:30] @ dense.T).all()


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_labels_match_scikit_learn(trained, degree):
    model, (matrix, ids), (test, _) = trained({"name": "poly_svm", "degree": degree}, documents=120)
    theirs = (
        SVC(kernel="poly", degree=degree, gamma=1, coef0=1)
        .fit(matrix.to_scipy(), ids)
        .predict(test.to_scipy())
    )
    assert (model.learner.score_rows(test).argmax(axis=1) == theirs).mean() > 0.985 and theirs.any()


def test_one_against_the_rest_solves_a_problem_for_each_label(trained):
    model, (matrix, ids), _ = trained({"name": "poly_svm", "multiclass": "one_vs_rest", "tolerance": 0.01})
    signs = np.where(ids[:, None] == np.arange(3), 1, -1)
    assert (model.learner.decision_values(Rows.of(matrix)) * signs).min() > 0.98


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_the_decoder_gives_the_labels_of_going_token_by_token(trained, sample, direction):
    model, *_ = trained({"name": "poly_svm", "direction": direction})
    inputs = model.inputs(model.batch(sample("biocreative1/round1")[:10]))
    rows, ids = model.learner.rows(inputs), np.zeros(len(inputs.batch), np.int32)
    for token in np.arange(len(ids))[:: 1 if direction == "forward" else -1]:
        ids[token] = model.learner.score_rows(rows.matrix(np.array([token]), ids)).argmax()
    assert ids.any() and (model.learner.predict(inputs).ids == ids).all()


def test_a_tied_vote_goes_to_the_greatest_margin():
    contests = Contests(np.array(list(combinations(range(3), 2))), 4)
    assert contests.scores(np.array([[0.1, -0.2, 0.9], [0.1, 0.1, 5.0]])).argmax(axis=1).tolist() == [1, 0]


@pytest.mark.parametrize("labels", ["io", "iob2"])
def test_the_rbf_svm_decides_as_libsvm_does(trained, labels):
    model, (matrix, ids), (test, _) = trained({"name": "rbf_svm", "C": 8, "gamma": 0.02}, labels=labels)
    svc = SVC(C=8, gamma=0.02, decision_function_shape="ovo").fit(matrix.to_scipy(), ids)
    expected = svc.decision_function(test.to_scipy()).reshape(test.height, -1) * (-1 if labels == "io" else 1)
    assert model.learner.decision_values(Rows.of(test)) == pytest.approx(expected, abs=1e-4)


def test_the_grid_search_rejects_a_hopeless_gamma(trained):
    assert trained({"name": "rbf_svm", "C": 8, "gamma": [50, 0.02, 100]})[0].learner.gamma == 0.02


def test_a_stratified_sample_keeps_proportions_and_rare_labels():
    ids = np.repeat([0, 1, 2], [9000, 999, 1])
    assert np.bincount(ids[stratified(ids, 1000, np.random.default_rng(0))]).tolist() == [900, 100, 1]


def test_it_finds_the_mentions_that_yamcha_finds(oracles):
    train, test, theirs = (
        list(nerkit.read(oracles / f"yamcha_{name}.gz"))
        for name in ("train.columns", "round1.columns", "round1.predicted")
    )
    assert nerkit.evaluate(theirs, nerkit.train("yamcha_columns", train).tag_many(test)).f1 >= 0.98
