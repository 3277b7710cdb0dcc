"""The PubMed rows use `pubmed20n0014` and `pubmed21n1298`, from the folder `PUBMED_FILES`."""

import os
from pathlib import Path

import pubmed_parser
from Bio import Medline
from bioc import biocjson, biocxml
from harness import command, corpus, timed
from nltk.tag import BrillTaggerTrainer, DefaultTagger, UnigramTagger, brill
from seqeval.metrics import f1_score

import nerkit
from nerkit.data import catalogue
from nerkit_plugins.taggers.corpus import read_tagged

PUBMED_CITATIONS = 40e6


def pubmed():
    for name in ("pubmed20n0014", "pubmed21n1298"):
        path = Path(os.environ["PUBMED_FILES"], f"{name}.xml.gz")
        theirs = timed(lambda p=path: list(pubmed_parser.parse_medline_xml(str(p))))[0]
        ours, documents = timed(lambda p=path: list(nerkit.read(p)))
        yield f"reading `{name}`", ours, "`pubmed-parser`", theirs
        ours = command("tag", path, "-o", "out.jsonl", repeat=2)
        yield "`nerkit tag` on it, to JSONL", ours, "`pubmed-parser`, parsing alone", theirs
    hours = ours / len(documents) * PUBMED_CITATIONS / 3600
    yield f"At the rate of the newer file, 40 million citations would take an estimated {hours:.0f} core-hours."


def formats():
    documents = list(nerkit.load().tag_many(corpus("pubmed_text/recent")[:10_000]))
    for name, library in (("bioc_xml", biocxml), ("bioc_json", biocjson)):
        writing = timed(lambda n=name: nerkit.write(documents, n, n), 2)[0]
        theirs, collection = timed(lambda n=name, peer=library: peer.loads(Path(n).read_text()), 2)
        yield (
            f"reading `{name}`, 10,000 tagged abstracts",
            timed(lambda n=name: [*nerkit.read(n)], 2)[0],
            "`bioc`",
            theirs,
        )
        theirs = timed(lambda c=collection, peer=library: Path("out").write_text(peer.dumps(c)), 2)[0]
        yield "writing them", writing, "`bioc`", theirs
    wrapped = ("\n      ".join(d.text[at : at + 80] for at in range(0, len(d.text), 80)) for d in documents)
    Path("medline").write_text(
        "".join(f"PMID- {n}\nTI  - Title.\nAB  - {text}\n\n" for n, text in enumerate(wrapped))
    )
    theirs = timed(lambda: list(Medline.parse(Path("medline").read_text().splitlines())), 2)[0]
    yield "reading `medline`", timed(lambda: list(nerkit.read("medline")), 2)[0], "Biopython", theirs
    own = timed(lambda: (nerkit.write(documents, "jsonl", "jsonl"), list(nerkit.read("jsonl"))), 2)[0]
    for name in ("pubtator", "conll", "brat"):
        ours = timed(lambda n=name: (nerkit.write(documents, n, n), list(nerkit.read(n))))[0]
        yield f"writing and reading `{name}`", ours, "our `jsonl`", own


def scoring():
    gold = corpus("jnlpba/train")
    nerkit.write(gold, "gold.conll")
    blocks = Path("gold.conll").read_text().split("\n\n")
    rows = [
        [line for line in each.splitlines() if not line.startswith(("#", "-DOCSTART-"))] for each in blocks
    ]
    labels = [[line.split()[-1] for line in each] for each in rows if each]
    ours = timed(lambda: nerkit.evaluate(gold, gold), 2)[0]
    yield (
        "`evaluate`, JNLPBA's training set",
        ours,
        "`seqeval`",
        timed(lambda: f1_score(labels, labels), 2)[0],
    )


def taggers():
    sentences = read_tagged(catalogue.fetch("genia_pos/train"))
    train = [list(zip(each.words, each.tags, strict=True)) for each in sentences if each.document < 500]

    def nltk():
        return BrillTaggerTrainer(UnigramTagger(train, backoff=DefaultTagger("NN")), brill.brill24()).train(
            train, 500, 3
        )

    ours, tagger = timed(
        lambda: nerkit.build("tagger", {"name": "brill", "corpus": "genia_pos/train", "documents": 500}), 2
    )
    theirs, peer = timed(nltk)
    yield "learning `brill` from 500 abstracts", ours, "NLTK's Brill tagger", theirs
    words = [each.words for each in sentences]
    texts = [" ".join(each) for each in words]
    ours = timed(lambda: tagger.tag(nerkit.batch_of(texts, "corpus")), 2)[0]
    yield "tagging GENIA with it, tokenising too", ours, "NLTK's", timed(lambda: peer.tag_sents(words))[0]


def measure():
    for part in (pubmed, formats, scoring, taggers):
        yield from part()
