from pathlib import Path

import pytest

import nerkit
from nerkit import Document
from nerkit.comparison.folds import assign_folds


def figures(comparison):
    return [(row.scores, row.folds, row.intervals, row.p_values) for row in comparison.rows]


def test_a_test_set_gives_the_scores_of_training_and_evaluating(project):
    base, weaker, same = project.compare(ablate=True).rows
    model, gold = nerkit.train("toy.yaml", plugins=["toy.py"]), list(nerkit.read("test.jsonl"))
    assert base.scores == nerkit.evaluate(gold, model.tag_many(gold))
    assert base.intervals["f1"][0] < base.scores.f1 < base.intervals["f1"][1]
    assert min(base.training_seconds, base.characters_per_second, base.model_bytes) > 0
    assert (base.differences, weaker.name) == ({}, "without capital")
    assert weaker.differences["recall"] == pytest.approx(weaker.scores.recall - base.scores.recall)
    assert weaker.p_values["recall"] < 0.001
    assert set(same.p_values.values()) == {1}


def test_ten_wins_of_ten_folds_give_the_papers_p_value(project):
    base, weaker = project.compare(vary={"features.capital": [{}, None]}, folds=10).rows
    assert weaker.p_values["recall"] == pytest.approx(2 / 1024)
    assert sum(fold.tp + fold.fn for fold in base.folds) == 120


def test_all_variants_get_the_same_folds_and_never_train_on_what_they_tag(project):
    comparison = project.compare(vary={"seed": [1, 2]}, overrides={"features.capital": None}, folds=3)
    fits = project.events("fit")
    assert fits[:3] == fits[3:]
    assert sorted(name for fit in fits[:3] for name in fit) == sorted([f"train{n}" for n in range(60)] * 2)
    assert comparison.rows[0].scores.recall <= 0.5  # Half of the names occur once.
    assert "no p-value can be under 0.25" in comparison.notices[-1]


def test_label_free_features_are_computed_once(project):
    project.compare(folds=5)
    assert project.events("describe").count(["60"]) == 1


def test_folds_are_even_and_keep_twins_together():
    documents = [Document(str(n), f"text {n}") for n in range(100)]
    assert sorted(assign_folds(documents, 10, 0)) == sorted(list(range(10)) * 10)
    assert assign_folds(documents, 10, 0).tolist() != assign_folds(documents, 10, 1).tolist()
    folds = assign_folds([*documents, Document("7", "more"), Document("new", "more")], 10, 0)
    assert folds[7] == folds[100] == folds[101]


def test_two_jobs_give_the_figures_of_one(project):
    one, two = (project.compare(ablate=True, folds=3, jobs=jobs, fresh=True) for jobs in (1, 2))
    assert figures(one) == figures(two)


def test_a_cluster_gives_the_figures_of_one_job(project):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None, "processes": False}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster:
        there = project.compare(ablate=True, folds=3, scheduler=cluster.scheduler_address)
    assert figures(there) == figures(project.compare(ablate=True, folds=3, fresh=True))


@pytest.mark.parametrize(("fault", "jobs", "message"), [("raise", 1, "on purpose"), ("die", 2, "status 3")])
def test_a_failing_variant_loses_no_other(project, fault, jobs, message):
    comparison = project.compare(vary={"learner.fault": [fault, "", "none"]}, folds=2, jobs=jobs)
    failed, base, other = comparison.rows
    assert message in failed.error
    assert (comparison.base, comparison.failures, other.differences["f1"]) == (base, [failed], 0)


@pytest.mark.parametrize(("gold", "folds"), [("test.jsonl", None), ("train.jsonl", 2)])
def test_another_tools_output_is_a_row(project, gold, folds):
    _, other = project.compare(predictions={"oracle": gold}, folds=folds).rows
    assert (other.name, other.scores.f1, other.training_seconds) == ("oracle", 1, None)
    assert other.differences["precision"] > 0


def test_given_documents_replace_the_recipes(project):
    documents = list(nerkit.read("test.jsonl"))
    comparison = project.compare(train=documents[:20], test=iter(documents[15:]))
    assert len(project.events("fit")[0]) == 20
    assert comparison.notices == ["5 of the 15 test documents are also in the training data."]


def test_the_recipes_scoring_is_used(project):
    Path("test.jsonl").write_text(Path("test.jsonl").read_text().replace("Gene", "Protein"))
    comparison = project.compare(overrides={"scoring": {"as_one": True, "rule": "left"}})
    assert (comparison.rule, comparison.rows[0].scores.recall) == ("left", 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"recipes": []}, "nothing to compare"),
        ({"folds": 61}, "need at least 61 documents"),
        ({"folds": 1}, "at least 2 folds"),
        ({"folds": 2, "test": []}, "one or the other"),
        ({"overrides": ["data.test=null"]}, "no test data"),
        ({"vary": ["data.test=test.jsonl,train.jsonl"]}, "cannot be compared"),
        ({"vary": ["scoring.rule=left,right"]}, "differ in `scoring`"),
        ({"predictions": {"other": "train.jsonl"}}, "predictions other: .* share no document"),
        ({"test": [Document("1", "No names.")]}, "no gold mentions"),
        ({"cache": "toy.py/below"}, "Cannot write"),
    ],
)
def test_mistakes_are_found_before_training(project, options, message):
    with pytest.raises(nerkit.NerkitError, match=message):
        project.compare(**options)
    assert not project.events("fit")
