"""Writes a small model for each learner, with its output: `python make.py FOLDER`, once for each format."""

import json
import sys
from pathlib import Path

import nerkit
from nerkit.data import catalogue

FEATURES = {"word": {}, "shape": {}, "suffix": {}, "dictionary": {}, "preceding_class": {}}
LEARNERS = {
    "crf": {}, "neural_crf": {"width": 16}, "ensemble": {}, "poly_svm": {}, "liblinear": {}, "sklearn": {},
    "rbf_svm": {"C": [8], "gamma": [0.02]}, "longest_match": {},
}  # fmt: skip

if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir()
    train, test = (list(nerkit.read(catalogue.fetch(f"bc2gm/{n}", sample=True))) for n in ("train", "test"))
    texts, expected = [each.text for each in test[:12]], {}
    for name, options in LEARNERS.items():
        recipe = {"features": FEATURES, "window": [-1, 1], "learner": {"name": name, **options}}
        recipe["postprocessors"] = {"brackets": {}, "abbreviations": {}, "consistency": {}}
        model = nerkit.train(nerkit.load_recipe(recipe, sample=True), train[:120])
        model.save(folder / f"{name}.nerkit")
        expected[name] = [
            [(e.start, e.end, e.label, e.score) for e in d.entities] for d in model.tag_many(texts)
        ]
    (folder / "expected.json").write_text(json.dumps({"texts": texts, "mentions": expected}) + "\n")
