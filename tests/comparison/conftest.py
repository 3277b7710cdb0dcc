import json
import random
from pathlib import Path

import pytest

import nerkit
from nerkit.cli import main

PLUGIN = '''
import os
from pathlib import Path

import numpy as np

import nerkit


def note(event):
    with Path(__file__).with_name("events").open("a") as file:
        print(event, file=file)


@nerkit.word_feature
def capital(word: str) -> bool:
    return word.isupper()


class Counted(nerkit.ContextFeature):
    def __init__(self, table: nerkit.Source | None = None, reads: list[str] = []):
        self.reads = reads

    def transform(self, batch, columns):
        note(f"describe {len(batch.documents)}")
        return nerkit.Categorical.of(["x"] * len(batch))


class Memory(nerkit.Learner):
    """Knows the names that it was shown and, given the feature `capital`, takes any capitals for one."""

    def __init__(self, fault: str = "", tag: str = ""):
        self.fault = fault

    def fit(self, task):
        batch = task.train.inputs.batch
        note(f"fit {' '.join(document.id for document in batch.documents)}")
        if self.fault == "raise":
            raise ZeroDivisionError("on purpose")
        if self.fault == "die":
            os._exit(3)
        if (fuse := Path(__file__).with_name("fuse")).exists():
            fuse.write_text(str(left := int(fuse.read_text()) - 1))
            if left < 0:
                fuse.unlink()
                raise KeyboardInterrupt
        self.names = {word for word, label in zip(batch.words(), task.train.gold.ids) if label}

    def predict(self, inputs):
        guess = "capital" in inputs.columns
        ids = [word in self.names or (guess and word.isupper()) for word in inputs.batch.words()]
        return nerkit.Prediction(np.array(ids, np.int32), np.ones(len(ids)))

    def state(self):
        return {"names": sorted(self.names)}

    def restore(self, saved):
        self.names = set(saved.value("names", list[str]))


@nerkit.hookimpl
def nerkit_features():
    return {"capital": capital, "counted": Counted}


@nerkit.hookimpl
def nerkit_learners():
    return {"memory": Memory}
'''

RECIPE = """
data: {train: train.jsonl, test: test.jsonl}
features: {capital: {}, counted: {}}
learner: memory
published: {source: A paper, f1: 0.4321}
"""


def corpus(path, count, seed):
    rng = random.Random(seed)
    with path.open("w") as file:
        for number in range(count):
            names = [f"G{rng.randrange(12)}", f"H{seed}X{number}"]
            text = f"{names[0]} binds {names[1]} in {rng.choice(['DNA', 'cells', 'mice'])}."
            spans = [(text.index(name), text.index(name) + len(name)) for name in names]
            entities = [{"start": start, "end": end, "label": "Gene"} for start, end in spans]
            print(json.dumps({"id": f"{path.stem}{number}", "text": text, "entities": entities}), file=file)


class Project:
    """A folder with a recipe, its data and its plugin, which notes each thing that it does."""

    def __init__(self, folder, capsys):
        self.folder, self.capsys = folder, capsys

    def compare(self, recipes="toy.yaml", **options):
        return nerkit.compare(recipes, **{"plugins": ["toy.py"], "cache": "cache"} | options)

    def cli(self, *arguments):
        status = main([*arguments, "--plugin", "toy.py"])
        return status, *self.capsys.readouterr()

    def events(self, kind):
        """What has happened since the last call."""
        lines = Path("events").read_text().splitlines() if Path("events").exists() else []
        Path("events").unlink(missing_ok=True)
        return [line.split()[1:] for line in lines if line.startswith(kind)]


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NERKIT_FOLDS", str(tmp_path / "cache"))
    Path("toy.py").write_text(PLUGIN)
    Path("toy.yaml").write_text(RECIPE)
    corpus(Path("train.jsonl"), 60, 1)
    corpus(Path("test.jsonl"), 30, 2)
    return Project(tmp_path, capsys)
