import pickle

import pytest
from seqeval.metrics import f1_score
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score

import nerkit
from nerkit.integrations.sklearn import SequenceTagger

RECIPE = {"features": {"word": {}, "shape": {}}, "window": 1, "learner": "crf"}


@pytest.fixture(scope="module")
def sentences(sample):
    documents = sample("biocreative1/train")
    words = [each.text.split(" ") for each in documents]
    labels = [
        [
            next((f"{'BI'[at > e.start]}-Gene" for e in each.entities if e.start <= at < e.end), "O")
            for at, _ in each.tokens
        ]
        for each in documents
    ]
    return words, labels


def test_its_score_is_seqevals(sentences):
    words, labels = sentences
    tagger = pickle.loads(pickle.dumps(clone(SequenceTagger(RECIPE)).fit(words[:200], labels[:200])))
    score = tagger.score(words[200:], labels[200:])
    assert score == pytest.approx(f1_score(labels[200:], tagger.predict(words[200:]))) and score > 0.4
    assert tagger.predict([[]]) == [[]]


def test_cross_validation_and_grid_search(sentences):
    assert cross_val_score(SequenceTagger(RECIPE), *sentences, cv=2).min() > 0.3
    search = GridSearchCV(SequenceTagger(RECIPE), {"learner__l1": [1000, 0]}, cv=2).fit(*sentences)
    assert search.best_params_ == {"learner__l1": 0} and search.best_estimator_.overrides == {"learner.l1": 0}


@pytest.mark.parametrize("labels", ["B I O B", "B-X L-X O U-X", "I-X I-X O I-X", "X X O X"])
def test_labels_come_back_spelt_as_they_went_in(labels):
    words, labels = [["cyclin", "D1", "binds", "IL 6"]] * 30, [labels.split()] * 30
    assert SequenceTagger(RECIPE).fit(words, labels).predict(words[:1]) == labels[:1]


def test_feature_dicts_and_ragged_labels_are_refused():
    for words, labels in (([[{"word": "p53"}]], [["B"]]), ([["p53", "rose"]], [["B"]])):
        with pytest.raises(nerkit.InputError):
            SequenceTagger().fit(words, labels)
