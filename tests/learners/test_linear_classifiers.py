import sys

import numpy as np
import pytest
from sklearn import linear_model, naive_bayes, svm

import nerkit


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("logistic_regression", linear_model.LogisticRegression()),
        ("sgd", linear_model.SGDClassifier(random_state=0)),
        ("perceptron", linear_model.Perceptron(random_state=0)),
        ("linear_svc", svm.LinearSVC(random_state=0)),
        ("naive_bayes", naive_bayes.MultinomialNB()),
        ("bernoulli_nb", naive_bayes.BernoulliNB()),
    ],
)
def test_saved_weights_decide_as_scikit_learn_does(trained, name, reference):
    model, (matrix, ids), (test, _) = trained({"name": "sklearn", "classifier": name})
    names = np.array(model.labels.names)
    expected = reference.fit(matrix.to_scipy(), names[ids]).predict(test.to_scipy())
    assert (names[model.learner.score_rows(test).argmax(axis=1)] == expected).mean() > 0.99


@pytest.mark.parametrize("labels", ["io", "iob2"])
def test_liblinear_agrees_with_scikit_learns_copy_of_it(trained, labels):
    pytest.importorskip("liblinear")
    model, (matrix, ids), (test, _) = trained({"name": "liblinear", "tolerance": 1e-4}, labels=labels)
    expected = svm.LinearSVC(C=0.1).fit(matrix.to_scipy(), ids).decision_function(test.to_scipy())
    scores = model.learner.score_rows(test)
    assert (scores[:, 1] if labels == "io" else scores) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classifier": "RandomForestClassifier"}, "not supported"),
        ({"max_itter": 3}, "max_iter"),
        ({"C": -1}, "refuses"),
    ],
)
def test_a_wrong_classifier_or_option_is_refused(trained, options, message):
    with pytest.raises(nerkit.RecipeError, match=message):
        trained({"name": "sklearn", **options})


def test_without_liblinear_one_message_says_how_to_install_it(trained, monkeypatch):
    monkeypatch.setitem(sys.modules, "liblinear.liblinear", None)
    with pytest.raises(nerkit.RecipeError, match="pip install liblinear-official"):
        trained("liblinear")
