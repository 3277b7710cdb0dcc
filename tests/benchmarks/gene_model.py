"""Prints the figures of docs/gene.md. It needs the real data, and takes about five minutes."""

import random
import tempfile
from pathlib import Path

import numpy as np
import yaml
from msgspec import structs

import nerkit
from nerkit.data import catalogue

LABELS = ("Gene", "FamilyName")


def corpus(name):
    documents = [each for each in nerkit.read(catalogue.fetch(name)) if not each.problems]
    return [structs.replace(d, entities=[e for e in d.entities if e.label in LABELS]) for d in documents]


def show(title, model, gold, as_one=True, rule="exact", min_score=0):
    scores = nerkit.evaluate(gold, model.tag_many(gold, min_score=min_score), as_one=as_one, rule=rule)
    print(f"{title}: P {scores.precision:.3f} R {scores.recall:.3f} F {scores.f1:.3f}", flush=True)


def calibration_error(model, gold):
    """The expected calibration error over ten bins of equal width."""
    right = {(d.id, e.start, e.end) for d in gold for e in d.entities}
    found = [(e.score, (d.id, e.start, e.end) in right) for d in model.tag_many(gold) for e in d.entities]
    scores, hits = np.array(found).T
    return np.abs(np.bincount((scores * 10).astype(int).clip(max=9), scores - hits)).sum() / len(scores)


def right_ids(model, gold):
    """How many gold mentions are of human genes, are found, and have their id among the candidates."""
    human = {each for entry in nerkit.build("dictionary", "gene_info").entries() for each in entry.ids}
    named = model.with_postprocessor({"name": "names", "dictionary": "gene_info"})
    found = {(d.id, e.start, e.end): set(e.ids) for d in named.tag_many(gold) for e in d.entities}
    wanted = {
        (d.id, e.start, e.end): human & set(e.ids) for d in gold for e in d.entities if human & set(e.ids)
    }
    both = wanted.keys() & found.keys()
    return len(wanted), len(both), sum(bool(wanted[each] & found[each]) for each in both)


def without_gnormplus(folder):
    def written(name):
        train = yaml.safe_load((Path(__file__).parents[2] / f"recipes/{name}.yaml").read_text())["data"][
            "train"
        ]
        kept = [each for each in train if each["source"] != "gnormplus/train"]
        kept = [each | {"teacher": "less_gene_teacher.yaml"} if "teacher" in each else each for each in kept]
        (path := folder / f"less_{name}.yaml").write_text(
            yaml.dump({"extends": name, "data": {"train": kept}})
        )
        return path

    written("gene_teacher")
    return nerkit.train(written("gene"))


if __name__ == "__main__":
    gene, test = nerkit.load(), corpus("nlm_gene/test")
    show("NLM-Gene", gene, test)
    show("NLM-Gene, labels apart", gene, test, as_one=False)
    show("NLM-Gene, overlap", gene, test, rule="overlap")
    show("NLM-Gene, scores from 0.9", gene, test, min_score=0.9)
    print(f"Calibration error: {calibration_error(gene, test):.3f}")
    print("Human gene mentions, found, with the right id:", *right_ids(gene, test), flush=True)

    with tempfile.TemporaryDirectory() as folder:
        start, other = without_gnormplus(Path(folder)), corpus("gnormplus/train")
    show("GNormPlus left out", start, other)
    show("GNormPlus left out, overlap", start, other, rule="overlap")
    print(f"Calibration error there: {calibration_error(start, other):.3f}")
    random.Random(0).shuffle(other)
    corrected, rest = other[:200], other[200:]
    show(f"On {len(rest)} of its abstracts, the start", start, rest)
    show("`default` from 200 others", nerkit.train("default", corrected), rest)
    show("Fine-tuned on those 200", nerkit.train(start, corrected), rest)
