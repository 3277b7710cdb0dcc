"""Every bundled component passes the public suite, and the suite catches faulty ones."""

import textwrap

import pytest

import nerkit.testing
from nerkit.registry import KINDS, registry

OPTIONS = {
    "in_dictionary": {"dictionary": "hgnc"},
    "model_labels": {"source": "biocreative_nodict"},
    "names": {"dictionary": "hgnc"},
    "list": {"source": "lexicons/species"},
    "uniprot": {"source": "uniprot/swissprot"},
    "file": {"source": "hgnc"},
    "rbf_svm": {"search_tokens": 300},
}
EXAMPLES = {
    "pubmed": "09_structured.xml",
    "jats": "11_jats.nxml",
    "jats_references": "11_jats.nxml",
    "text": "26_blank.txt",
    "lines": "13_sentences.txt",
}
BUNDLED = [
    (kind, each.name)
    for kind in KINDS
    for each in registry().offers(kind)
    if each.plugin.name == "nerkit-bio"
]


@pytest.mark.parametrize(("kind", "name"), BUNDLED)
def test_a_bundled_component_conforms(kind, name, cases, tmp_path):
    (tmp_path / "medline").write_text("PMID- 1\nTI  - KRAS in\n      brief.\n")
    (tmp_path / "obo").write_text("format-version: 1.2\n\n[Term]\nid: X:1\nname: T cell\n")
    options = {"source": str(tmp_path / "obo")} if name == "obo" else OPTIONS.get(name, {})
    examples = (
        [tmp_path / name] if name == "medline" else [cases / EXAMPLES[name]] if name in EXAMPLES else []
    )
    nerkit.testing.check(kind, {"name": name, **options}, examples=examples)


FAULTS = {
    "random": (
        "feature",
        "Training twice",
        """
        class Faulty(nerkit.ContextFeature):
            def transform(self, batch, columns):
                return nerkit.Numbers.of(np.random.default_rng().random(len(batch)))
        """,
    ),
    "looks past its document": (
        "feature",
        "depend on its batch",
        """
        class Faulty(nerkit.ContextFeature):
            def transform(self, batch, columns):
                return nerkit.Categorical.of(["", *batch.words()[:-1]])
        """,
    ),
    "forgets its state": (
        "feature",
        "Saving and loading",
        """
        class Faulty(nerkit.ContextFeature):
            seen = ()
            def fit(self, batch, columns, gold):
                self.seen = set(batch.words())
            def transform(self, batch, columns):
                return nerkit.Categorical.of([str(word in self.seen) for word in batch.words()])
        """,
    ),
    "fails on empty input": (
        "postprocessor",
        "ZeroDivisionError",
        """
        class Faulty(nerkit.PostProcessor):
            def process(self, mentions, batch):
                return mentions.select(mentions.scores >= sum(mentions.scores.tolist()) / len(mentions) * 0)
        """,
    ),
    "drops letters": (
        "tokenizer",
        "cover every letter",
        """
        class Faulty(nerkit.Tokenizer):
            def tokenize(self, texts):
                word, ends = re.compile("[!-~]+"), zip(texts.pieces.starts, texts.pieces.ends)
                spans = [found.span() for piece in ends for found in word.finditer(texts.pieces.text, *piece)]
                starts, ends = np.array(spans, int).reshape(-1, 2).T
                return nerkit.Tokens(starts, ends, np.zeros(len(starts), bool))
        """,
    ),
    "learns nothing": (
        "learner",
        "find something",
        """
        class Faulty(nerkit.Learner):
            def fit(self, task): ...
            def predict(self, inputs):
                return nerkit.Prediction(np.zeros(len(inputs.batch), int), np.ones(len(inputs.batch)))
        """,
    ),
    "shifts offsets": (
        "format",
        "at its offsets",
        """
        class Faulty(nerkit.io.Format):
            def parse(self, record, origin):
                yield nerkit.Document("1", " p53", [nerkit.Entity(0, 3, "p53", "Gene")])
            def render(self, documents, notes):
                return [b"line\\n" for _ in documents]
        """,
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_component_is_caught(fault, tmp_path):
    kind, message, code = FAULTS[fault]
    hook = f"@nerkit.hookimpl\ndef nerkit_{kind}s():\n    return {{'faulty': Faulty}}\n"
    (tmp_path / "faulty.py").write_text(
        f"import re, nerkit, nerkit.io, numpy as np\n{textwrap.dedent(code)}\n{hook}"
    )
    with pytest.raises(nerkit.testing.ConformanceError, match=message):
        nerkit.testing.check(kind, "faulty", plugins=[tmp_path / "faulty.py"])
