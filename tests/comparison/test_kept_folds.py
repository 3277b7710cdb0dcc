import errno
import os
from pathlib import Path

import pytest


def replace(name, old, new):
    assert old in Path(name).read_text()
    Path(name).write_text(Path(name).read_text().replace(old, new))


def trainings(project, **options):
    project.compare(**{"folds": 2} | options)
    return len(project.events("fit"))


def test_an_interrupted_comparison_goes_on_where_it_stopped(project):
    Path("fuse").write_text("4")
    with pytest.raises(KeyboardInterrupt):
        project.compare(ablate=True, folds=2)
    project.events("fit")
    resumed = project.compare(ablate=True, folds=2)
    assert len(project.events("fit")) == 2
    whole = project.compare(ablate=True, folds=2, fresh=True)
    assert [row.folds for row in resumed.rows] == [row.folds for row in whole.rows]


def test_the_same_variant_is_shared_however_it_is_written(project):
    assert trainings(project, ablate=True) == 6
    Path("child.yaml").write_text("extends: toy.yaml\ndescription: Other words\nfeatures: {capital: null}")
    assert trainings(project, recipes=["child.yaml", "toy.yaml"], overrides=["scoring.rule=left"]) == 0
    assert trainings(project, vary=["seed=5,5"]) == 2


@pytest.mark.parametrize(
    "change",
    [
        ("toy.yaml", "learner: memory", "learner: memory\nseed: 3"),
        ("train.jsonl", "mice", "rats"),
        ("toy.py", "return word.isupper()", "return word.istitle()"),
        ("table.txt", "old", "new"),
        ("toy_helper.py", "1", "2"),
    ],
)
def test_a_change_never_reuses_a_fold(project, monkeypatch, change):
    monkeypatch.syspath_prepend(project.folder)
    Path("table.txt").write_text("old")
    Path("toy_helper.py").write_text("LIMIT = 1")
    replace("toy.py", "def note(event):", "def later():\n    import toy_helper\n\n\ndef note(event):")
    replace("toy.yaml", "counted: {}", "counted: {table: table.txt}")
    assert [trainings(project), trainings(project)] == [2, 0]
    replace(*change)
    assert trainings(project) == 2


def test_a_change_inside_an_inner_recipe_is_noticed(project):
    Path("inner.yaml").write_text("extends: toy.yaml\ndata: {train: test.jsonl}")
    options = {"overrides": ["features.counted.table=inner.yaml"]}
    assert [trainings(project, **options), trainings(project, **options)] == [2, 0]
    replace("test.jsonl", "mice", "rats")
    assert trainings(project, **options) == 2


def test_other_folds_or_test_data_are_trained_anew(project):
    runs = [{}, {"seed": 1}, {"folds": 3}, {"folds": None}, {"folds": None}]
    assert [trainings(project, **options) for options in runs] == [2, 2, 3, 1, 0]
    replace("test.jsonl", "mice", "rats")
    assert trainings(project, folds=None) == 1


def test_a_damaged_fold_is_trained_again(project):
    trainings(project, folds=3)
    cut, flipped, _ = Path("cache").iterdir()
    cut.write_bytes(cut.read_bytes()[:-3])
    content = bytearray(flipped.read_bytes())
    content[40] ^= 1
    flipped.write_bytes(content)
    assert trainings(project, folds=3) == 2


def test_a_full_disk_costs_only_the_kept_folds(project, monkeypatch, caplog):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert project.compare(folds=3).rows[0].scores.recall == 1
    assert caplog.text.count("not being kept") == 1
    assert not list(Path("cache").iterdir())
