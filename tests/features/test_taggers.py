import numpy as np
import pytest

import nerkit
from nerkit.data import catalogue
from nerkit_plugins.taggers.corpus import read_tagged


def accuracy(spec, sentences):
    documents = [nerkit.Document("", " ".join(w), tokens=nerkit.spans_of_words(w)) for w, *_ in sentences]
    for document in documents:
        document.sentences = ((0, len(document.text)),)
    column = nerkit.build("tagger", spec).tag(nerkit.batch_of(documents, "corpus"))
    return np.mean(np.array(column.values)[column.rows] == [tag for each in sentences for tag in each.tags])


@pytest.mark.parametrize(
    ("spec", "least"),
    [
        ("brill", 0.78),
        ("genia", 0.97),
        ({"name": "brill", "corpus": "genia_pos/train", "documents": 500}, 0.928),
    ],
)
def test_accuracy_on_genia(spec, least, data):
    measured = accuracy(spec, read_tagged(catalogue.fetch("genia_pos/test")))
    print(spec, round(measured, 4))
    assert measured >= least


def test_it_learns_a_rule_from_context(tmp_path):
    lines = ["the/DT signal/NN fades/VBZ"] * 9 + ["cells/NNS can/MD signal/VB"] * 5
    (corpus := tmp_path / "tagged.txt").write_text("\n".join(lines))
    assert accuracy({"name": "brill", "corpus": str(corpus)}, read_tagged(corpus)) == 1
