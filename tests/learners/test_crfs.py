from itertools import pairwise, product

import numpy as np
import pycrfsuite
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp

import nerkit
from nerkit import lattice
from nerkit_plugins.learners.chain.backpropagation import NetworkTrainee
from nerkit_plugins.learners.chain.network import NeuralCrf
from nerkit_plugins.learners.chain.sentences import Sentences
from nerkit_plugins.learners.chain.weights import with_edges

SCHEMES = st.sampled_from(["io", "iob2", "iobes"])
PLAIN = {"dropout": 0, "novelty": 0, "margin": 0, "alternatives": False}


def every_path(scores, transitions, labels):
    """Each valid sequence of labels with its score, the slow way."""
    return {
        path: scores[range(len(path)), path].sum()
        + sum(transitions[step] for step in pairwise((0, *path, 0)))
        for path in product(range(len(labels)), repeat=len(scores))
        if all(labels.allowed[step] for step in pairwise((0, *path, 0)))
    }


def random_chain(seed, scheme, tokens):
    random, labels = np.random.default_rng(seed), nerkit.Labels(["a", "b"], scheme)
    return 2 * random.normal(size=(tokens, len(labels))), random.normal(size=(len(labels),) * 2), labels


def spans(path, labels):
    return [each[:3] for each in labels.decode(np.array(path), np.ones(len(path)), np.array([0, len(path)]))]


@given(st.integers(0, 999), SCHEMES, st.integers(1, 4))
def test_viterbi_and_mention_probabilities_match_enumeration(seed, scheme, tokens):
    scores, transitions, labels = random_chain(seed, scheme, tokens)
    paths, bounds = every_path(scores, transitions, labels), np.array([0, tokens])
    ids, sure = nerkit.best_sequences(scores, transitions, bounds, labels)
    assert tuple(ids) == max(paths, key=paths.get)
    total = logsumexp(list(paths.values()))
    for mention in labels.decode(ids, sure, bounds):
        holding = [score for path, score in paths.items() if mention[:3] in spans(path, labels)]
        assert mention.score == pytest.approx(np.exp(logsumexp(holding) - total), abs=1e-4)


@pytest.mark.parametrize("scheme", ["io", "iob2", "iobes"])
def test_the_gradient_matches_finite_differences(scheme):
    scores, transitions, labels = random_chain(0, scheme, 3)
    gold = list(every_path(scores, transitions, labels))[7]
    by_score, by_move = np.empty(scores.shape, np.float32), np.zeros(transitions.shape)
    moves = lattice.moves_of(transitions, labels)
    lattice.gradients(
        scores.astype(np.float32), np.array([0, 3]), moves, np.array(gold, np.int32), by_score, by_move
    )

    def loss():
        paths = every_path(scores, transitions, labels)
        return logsumexp(list(paths.values())) - paths[gold]

    before = loss()
    for weights, gradient in ((scores, by_score), (transitions, by_move)):
        for cell in np.ndindex(weights.shape):
            weights[cell] += 1e-5
            assert gradient[cell] == pytest.approx((loss() - before) / 1e-5, abs=1e-3)
            weights[cell] -= 1e-5


def examples(model, documents):
    batch = model.batch(documents)
    mentions, _ = nerkit.place([each.entities for each in documents], batch, model.labels.types)
    gold = nerkit.Gold(model.labels, model.labels.encode(mentions, len(batch)), mentions, documents, mentions)
    return nerkit.Examples(model.inputs(batch), gold)


def test_the_networks_gradient_matches_finite_differences(sample, monkeypatch):
    documents = sample("biocreative1/train")[:4]
    model = nerkit.train({"features": {"word": {}, "vectors": {}}, "learner": "crf"}, documents)
    task, random = nerkit.Task(examples(model, documents), 0), np.random.default_rng(0)
    trainee = NetworkTrainee(
        NeuralCrf(width=4, min_count=1, dropout=0, novelty=0, inner_dropout=0), task, random
    )
    trainee._vectors[:] = random.normal(size=len(trainee._vectors))
    sentences, slopes = Sentences.of(task.train.inputs.batch), []
    direction = random.normal(size=trainee.forward(sentences, 0).shape).astype(np.float32)
    monkeypatch.setattr(type(trainee._layers), "step", lambda self, gradient, rate: slopes.append(gradient))
    monkeypatch.setattr(trainee._layout, "step", lambda *_: None)
    trainee.backward(direction)
    change, losses = 1e-3 * random.normal(size=slopes[0].shape), []
    for step in (change, -2 * change):
        trainee._layers.weights += step
        losses.append((trainee.forward(sentences, 0).astype(float) * direction).sum())
    assert (losses[0] - losses[1]) / 2 == pytest.approx((slopes[0] * change).sum(), rel=0.03)


def test_scores_match_crfsuites_on_the_same_attributes(sample, tmp_path):
    """With IO labels every sequence is valid, so the two models are the same."""
    learner = {"name": "crf", "l2": 1.0, "epochs": 100, "rate": 0.5, **PLAIN}
    recipe = {"labels": "io", "features": {"word": {}, "suffix": {}}, "learner": learner}
    model = nerkit.train(recipe, sample("biocreative1/train"))
    train, test = (examples(model, sample(f"biocreative1/{name}")) for name in ("train", "round1"))

    def sentences(inputs):
        columns = with_edges(inputs).columns.items()
        items = [
            [f"{name}={each.keys[each.rows[token]]}" for name, each in columns]
            for token in range(len(inputs.batch))
        ]
        return [(slice(*ends), items[slice(*ends)]) for ends in pairwise(inputs.batch.sentence_bounds)]

    trainer = pycrfsuite.Trainer("lbfgs", {"c2": 1.0, "feature.possible_states": True}, verbose=False)
    for place, items in sentences(train.inputs):
        trainer.append(items, list(map(str, train.gold.ids[place])))
    trainer.train(str(tmp_path / "crfsuite"))
    (tagger := pycrfsuite.Tagger()).open(str(tmp_path / "crfsuite"))
    ids, sure = model.learner.predict(test.inputs)
    same, gaps = [], []
    for place, items in sentences(test.inputs):
        same += list(ids[place] == np.array(tagger.tag(items), int))
        if ids[place].any():  # A sentence's likelihood bounds each of its mentions' from below.
            gaps.append(sure[place][ids[place] > 0].min() - tagger.probability(list(map(str, ids[place]))))
    assert np.mean(same) > 0.99 and min(gaps) > -0.05 and np.median(gaps) < 0.3


def test_l1_leaves_fewer_weights(sample):
    def values(l1):
        model = nerkit.train(
            {"features": {"word": {}}, "learner": {"name": "crf", "l1": l1}}, sample("bc2gm/train")
        )
        return sum(each.count for each in model.learner.weights.columns)

    assert 0 < values(5) < values(0) / 3


def test_development_data_stops_training_early(sample):
    from nerkit.progress import Listener, listening

    listener, epochs = Listener(), []
    listener.ended = lambda stage: epochs.extend([stage.completed] * (stage.name == "Epochs"))
    with listening(listener):
        nerkit.train(
            "default",
            sample("nlm_gene/train"),
            sample("gnormplus/train"),
            ["learner={name: crf, epochs: 200}"],
        )
    assert 3 < epochs[0] < 60


def test_another_convention_teaches_names_but_not_its_spans():
    def corpus(names, whole, **metadata):
        spans = [
            (f"{name} protein" if whole else name, f"The {name} protein rose and cells fell.")
            for name in names
        ]
        return [
            nerkit.Document(span, text, [nerkit.Entity(4, 4 + len(span), span, "Gene")], metadata=metadata)
            for span, text in spans
        ]

    documents = corpus([f"a{n}" for n in range(40)], False) + corpus(
        [f"b{n}" for n in range(200)], True, convention="x"
    )
    for learner in ("crf", "neural_crf"):
        model = nerkit.train(
            {"window": 1, "labels": "iobes", "features": {"word": {}}, "learner": learner}, documents
        )
        assert [each.text for each in model.tag("The b7 protein rose and cells fell.").entities] == ["b7"]
