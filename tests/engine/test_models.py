import json
import os
import pickle
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nerkit
from nerkit.calibration import Scale

WORDS = st.sampled_from(["BRCA1", "p53", "binds", "(TNF)", "tumor necrosis factor", "IL-2", ".", "The"])
TEXTS = st.lists(WORDS | st.text(max_size=6), max_size=20).map(" ".join)


def spans(documents):
    return [[(each.start, each.end, each.label) for each in document.entities] for document in documents]


@given(st.lists(TEXTS, max_size=5))
def test_results_have_true_offsets_and_ignore_batching_and_history(gene, texts):
    together = list(gene.tag_many(texts))
    assert spans(together) == spans([gene.tag(text) for text in reversed(texts)][::-1])
    for text, document in zip(texts, together, strict=True):
        assert all(text[e.start : e.end] == e.text and 0 <= e.score <= 1 for e in document.entities)


def test_threads_and_pickled_copies_agree(gene, sample):
    texts = [each.text for each in sample("bc2gm/test")]
    with ThreadPoolExecutor(4) as threads:
        assert spans(threads.map(gene.tag, texts)) == spans(pickle.loads(pickle.dumps(gene)).tag_many(texts))


def test_compiled_and_uncompiled_loops_agree(gene):
    text = "Tumor necrosis factor (TNF) induces IL-6, and TNF binds its receptor."
    command = [sys.executable, "-m", "nerkit", "tag", "--text", text]
    fresh = json.loads(subprocess.check_output(command))["entities"]
    warm = next(gene.tag_many([text] * 200)).entities
    assert [each["text"] for each in fresh] == [each.text for each in warm] != []
    assert [each["score"] for each in fresh] == pytest.approx([each.score for each in warm], abs=2e-3)


@pytest.mark.parametrize("recipe", ["default", "yamcha_columns"])
def test_any_process_trains_the_same_model(recipe, cases, tmp_path):
    corpus = cases / "27_train.conll"
    command = [sys.executable, "-m", "nerkit", "train", recipe, "--train", corpus, "-o", tmp_path / "model"]
    made = set()
    for seed in "12":
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, check=True, capture_output=True)
        made.add((tmp_path / "model").read_bytes())
    assert len(made) == 1 and str(cases).encode() not in zipfile.ZipFile(tmp_path / "model").read(
        "model.json"
    )


def test_a_cut_or_newer_model_is_refused(cli, cases, tmp_path):
    cli("train", "yamcha_columns", "--train", cases / "27_train.conll", "-o", "whole")
    (tmp_path / "cut").write_bytes((tmp_path / "whole").read_bytes()[:-40])
    with zipfile.ZipFile("whole") as whole, zipfile.ZipFile("newer", "w") as newer:
        newer.writestr("model.json", json.dumps(json.loads(whole.read("model.json")) | {"format": 99}))
    for name, cause in {"cut": "damaged", "newer": "99"}.items():
        assert cause in cli("tag", "-m", name, "--text", "a", status=1).err


def test_fine_tuning_learns_a_new_label_and_leaves_the_start_alone(gene, sample):
    before, train, test = gene.digest(), sample("jnlpba/train"), sample("jnlpba/test")
    tuned = nerkit.train(gene, train)
    assert gene.digest() == before
    assert (
        nerkit.evaluate(test, tuned.tag_many(test)).f1 > 0.3 + nerkit.evaluate(test, gene.tag_many(test)).f1
    )


def test_calibration_recovers_a_known_distortion():
    random = np.random.default_rng(0)
    scores = random.uniform(0.01, 0.99, 20_000)
    right = random.random(len(scores)) < Scale(0.5, -1)(scores)
    assert Scale.fitted(scores, right.astype(float)) == pytest.approx((0.5, -1), abs=0.05)
