"""The SVM rows use the first paper's features as columns, in `oracles/` beside the data folder."""

import gzip
import os
import sys
from pathlib import Path

import numpy as np
from harness import command, corpus, megabytes, timed, timed_with_stage
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import SVC

import nerkit

EXAMPLE = Path(__file__).resolve().parents[2] / "plugins/nerkit-example"
YAMCHA_SECONDS = 2500
VOWELS = """import nerkit
@nerkit.word_feature
def vowels(word: str) -> str:
    return str(sum(c in "aeiou" for c in word.lower()))
@nerkit.hookimpl
def nerkit_features():
    return {"vowels": vowels}
"""


def attributes(sentences):
    """YamCha's default template: every column from -2 to 2, and two earlier labels."""
    for sentence in sentences:
        rows = [line.split() for line in sentence.splitlines()]
        for at, row in enumerate(rows):
            near = [(o, rows[at + o] if 0 <= at + o < len(rows) else ["<>"] * len(row)) for o in range(-2, 3)]
            yield (
                {f"{o} {n}": v for o, cells in near for n, v in enumerate(cells[: None if o < 0 else -1])},
                row[-1],
            )


def svms():
    whole = Path(os.environ["NERKIT_DATA"]).parent / "oracles/yamcha_train.columns.gz"
    sentences = gzip.decompress(whole.read_bytes()).decode().strip().split("\n\n")
    Path("first.conll").write_text("\n\n".join(sentences[:2000]))
    rows, labels = zip(*attributes(sentences[:2000]), strict=True)
    vectorizer, peer = DictVectorizer(), SVC(kernel="poly", degree=2, gamma=1, coef0=1, cache_size=2000)

    def narrow(matrix):
        matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
        return matrix

    matrix = narrow(vectorizer.fit_transform(rows))
    ours = command("train", "yamcha_columns", "--train", "first.conll", "-o", "svm", repeat=3)
    yield (
        "`nerkit train`, `poly_svm`, 2,000 sentences",
        ours,
        "`SVC.fit` alone",
        timed(lambda: peer.fit(matrix, labels))[0],
    )
    Path("next.conll").write_text("\n\n".join(sentences[2000:4000]))
    model, documents = nerkit.load("svm"), list(nerkit.read("next.conll"))
    list(model.tag_many(list(nerkit.read("first.conll"))[:500]))
    matrix = narrow(vectorizer.transform(row for row, _ in attributes(sentences[2000:4000])))
    ours = timed(lambda: list(model.tag_many(documents)), 3)[0]
    yield "tagging 2,000 more with it", ours, "`SVC.predict` alone", timed(lambda: peer.predict(matrix))[0]
    ours = command("train", "yamcha_columns", "--train", whole, "-o", "svm", repeat=2)
    yield "`nerkit train`, `poly_svm`, 10,000 sentences", ours, "YamCha, on another machine", YAMCHA_SECONDS


def crfs():
    sys.path.insert(0, str(EXAMPLE))
    plugins, train, test = (
        [EXAMPLE / "nerkit_example/__init__.py"],
        corpus("bc2gm/train"),
        corpus("bc2gm/test"),
    )
    features = {"word": {}, "shape": {}, "prefix": {}, "suffix": {}}

    def trained(learner):
        return nerkit.train(
            {"features": features, "window": [-2, 2], "learner": learner}, train, plugins=plugins
        )

    ours, model = timed(lambda: trained({"name": "crf", "alternatives": False}), 2)
    _, theirs, peer = timed_with_stage("CRFsuite", lambda: trained("crfsuite"))
    yield "`crf`, sentences to model, BC2GM", ours, "CRFsuite's solver alone, 100 iterations", theirs
    our_f, their_f = (nerkit.evaluate(test, each.tag_many(test)).f1 for each in (model, peer))
    yield f"On the same attributes, `crf` scores F {our_f:.3f} and CRFsuite {their_f:.3f}."
    ours = timed(lambda: nerkit.train("default", train))[0]
    yield "`default`, the same 15,000 sentences", ours, "that solver, with far fewer features", theirs


def run2():
    train, test = corpus("biocreative1/train") + corpus("biocreative1/test"), corpus("biocreative1/round1")
    Path("vowels.py").write_text(VOWELS)

    def trained(*overrides):
        return nerkit.train("biocreative_run2", train, overrides=overrides, plugins=["vowels.py"])

    (plain, model), (more, extended) = timed(trained, 3), timed(lambda: trained("features.vowels={}"), 3)
    yield "run 2 with a plain Python feature, training", more, "without it", plain
    plain, more = (timed(lambda m=each: list(m.tag_many(test)), 5)[0] for each in (model, extended))
    yield "the same, tagging", more, "without it", plain
    trained("learner=liblinear")
    whole, solver, _ = timed_with_stage("LIBLINEAR", lambda: trained("learner=liblinear"))
    yield "run 2 with `liblinear`, all but the solver", whole - solver, "the solver", solver
    folds = ("compare", "biocreative_run2", "--folds", 10, "--fresh", "--cache", "folds", "--jobs")
    yield "`compare --folds 10 --jobs 2`, run 2", command(*folds, 2), "one job", command(*folds, 1)
    yield f"`nerkit run biocreative_run2` peaks at {megabytes('run', 'biocreative_run2')} MB."


def measure():
    yield from svms()
    yield from crfs()
    yield from run2()
