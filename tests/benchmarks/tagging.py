"""The bundled model, beside spaCy's default NER architecture with one label and untrained weights."""

from pathlib import Path

import spacy
from harness import command, corpus, megabytes, python, timed, unseen_abstracts

import nerkit

SENTENCE = "BRCA1 binds RAD51 in human cells."


def warm_model():
    """Its loops are loaded, but it has met none of the text's words."""
    model = nerkit.load()
    model.warm_up()
    return model


def tag_many(texts):
    return min(
        timed(lambda m=model: list(m.tag_many(texts)))[0] for model in [warm_model() for _ in range(3)]
    )


def measure():
    texts = [each.text for each in unseen_abstracts()]
    size, ours = sum(map(len, texts)) / 1e6, tag_many(texts)
    peer = spacy.blank("en")
    peer.add_pipe("ner").add_label("Gene")
    peer.initialize()
    theirs = timed(lambda: list(peer.pipe(texts)))[0]
    yield f"`tag_many`, {len(texts):,} unseen abstracts", ours, "spaCy's NER", theirs
    yield f"That is {size / ours:.1f} MB a second, with the word cache empty at the start."
    model = warm_model()
    one = timed(lambda: [model.tag(each) for each in texts[:500]])[0]
    yield (
        "`tag` on 500 abstracts, one by one",
        one,
        "spaCy's NER",
        timed(lambda: [*map(peer, texts[:500])])[0],
    )
    one = timed(lambda: model.tag(SENTENCE), 50)[0]
    yield "`tag`, one sentence", one, "spaCy's NER", timed(lambda: peer(SENTENCE), 50)[0]
    one = command("tag", "--text", SENTENCE, repeat=5)
    yield "`nerkit tag --text`, one sentence", one, "`import numpy`", python("-c", "import numpy", repeat=5)

    documents = corpus("pubmed_text/recent")[:10_000]
    many = [each.text for each in documents]
    base, blank, host = tag_many(many), spacy.blank("en"), spacy.blank("en")
    host.add_pipe("nerkit")
    extra = timed(lambda: list(host.pipe(many)))[0] - timed(lambda: list(blank.pipe(many)))[0]
    yield "`nlp.pipe` less spaCy's tokenizer, 10,000 abstracts", extra, "`tag_many`", base
    nerkit.write(documents, "usual.jsonl")
    Path("large.jsonl").write_bytes(Path("usual.jsonl").read_bytes() * 10)
    usual, large = (
        command("tag", f"{name}.jsonl", "-o", "out.jsonl", repeat=2) for name in ("usual", "large")
    )
    yield "`nerkit tag`, 10,000 abstracts", usual, "`tag_many`", base
    yield "`nerkit tag`, ten times that", large, "ten of the last", 10 * usual
    yield (
        "the same with `--jobs 2`",
        command("tag", "large.jsonl", "-o", "out.jsonl", "-j", 2),
        "one job",
        large,
    )
    usual, large = (megabytes("tag", f"{name}.jsonl", "-o", "out.jsonl") for name in ("usual", "large"))
    yield f"`nerkit tag` peaks at {usual} MB on 10,000 abstracts, and at {large} MB on ten times that."
