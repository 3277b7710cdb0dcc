"""Feeds damaged files to every parser: `python fuzz.py ROUNDS [SEED] [TARGET...]`.

The only right outcomes are a result and nerkit's own error. A `PluginError` wraps a crash, so it is a fault.
Set NUMBA_BOUNDSCHECK=1 and a scratch NUMBA_CACHE_DIR to catch a bad index in a compiled loop too.
"""

import io
import logging
import random
import resource
import signal
import sys
import tempfile
from pathlib import Path

import numpy as np

import nerkit
from nerkit import archive
from nerkit.data import catalogue
from nerkit_plugins.taggers.corpus import read_tagged

TESTS = Path(__file__).resolve().parents[1]
PIECES = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"'<>&|,;:-[]{}#*/\\\xff"),
    *(b"-1", b"0", b"9" * 25, b"1e999", b"null", b"\xef\xbb\xbf", b"\\ud800", "²😀".encode(), b"[" * 400),
]
VALUES = [None, -1, 0, 1, 3, 10**6, 10**20, 0.5, -1e300, "", "x", [], {}, [[]], [-1], True]
TEXT = "Tumor necrosis factor (TNF) induces IL-6. TNF binds p53 in human cells."


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice((1, 1, 2, 5))):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        size = chance.choice((0, 1, 1, 4, 40))
        data[at : at + size] = chance.choice((chance.choice(PIECES), b"", data[other : other + 30]))
    return bytes(data[: chance.randrange(len(data) + 1)] if chance.random() < 0.05 else data)


def mutated_state(value, chance):
    """One value changed, inside a sound archive, so that the damage gets past the checksums."""
    if isinstance(value, dict | list) and value and chance.random() < 0.93:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        copy[key] = mutated_state(value[key], chance)
        if chance.random() < 0.03:
            del copy[key]
        return copy
    if isinstance(value, np.ndarray) and value.size and value.ndim:
        copy = value.copy()
        copy.flat[chance.randrange(copy.size) :: 7] = np.array(chance.choice((-1, 0, 99, 2**30))).astype(
            copy.dtype
        )
        return chance.choice((copy, copy, value[:-1], value[..., :-1], value[::-1], value[:0]))
    return chance.choice(VALUES)


def read_and_write(path):
    documents = list(nerkit.read(path))
    assert all(d.text[e.start : e.end] == e.text for d in documents for e in d.entities)
    for name in ("jsonl", "pubtator", "bioc_xml", "conll", "csv"):
        nerkit.write(documents, path.with_name("out"), name)


def document_seeds(folder):
    documents = list(nerkit.read(catalogue.fetch("nlm_gene/test", sample=True)))[:2]
    for name in ("bioc_json", "csv", "jsonl"):
        nerkit.write(documents, folder / name, name)
    written = [(folder / name).read_bytes() for name in ("bioc_json", "csv", "jsonl")]
    typed = [
        b"PMID- 1\nTI  - A title\n      goes on.\nAB  - Text.\n\nPMID- 2\nTI  - More.\n",
        b'id,title,abstract\n1,"A, b",Text.\n2,C,More.\n',
        b"@@1 The/DT p53/NEWGENE gene/NEWGENE ./.\n@@2 No/DT ./.\n",
        b"P00001T0001 The p53 gene.\nP00002T0001 None.\n",
    ]
    cases = sorted(each for each in (TESTS / "cases").iterdir() if each.suffix not in (".ann", ".md"))
    return written + typed + [each.read_bytes() for each in cases if each.stat().st_size < 3000]


def targets(folder):
    """For each target, its share of the rounds, its sound inputs, and what takes a damaged one."""
    (folder / "brat.txt").write_bytes((TESTS / "cases/20_discont.txt").read_bytes())
    dictionaries = [
        b"Entry\tProtein names\tGene Names\nP1\tAntigen p53 (NY-CO-13) [Cleaved into: A; B]\tTP53 P53\n",
        b">sp|P04637|P53_HUMAN Antigen p53 OS=Homo sapiens GN=TP53 PE=1\nMEEP\n",
        b"ID   P53_HUMAN   Reviewed;\nAC   P1; Q2;\nDE   RecName: Full=Antigen p53;\nGN   Name=TP53;\n//\n",
        b"hgnc_id\tsymbol\tname\talias_symbol\nHGNC:1\tTP53\ttumor protein\tp53|LFS1\n",
        b"#tax_id\tGeneID\tSymbol\tSynonyms\tdescription\n9606\t7157\tTP53\tP53|LFS1\ttumor protein\n",
        b'format-version: 1.2\n\n[Term]\nid: PR:1\nname: TP53\nsynonym: "p53" EXACT []\n',
        b"TP53\t7157\np53\n",
    ]

    def names(path):
        return list(nerkit.build("dictionary", {"name": "file", "source": str(path)}).entries())

    def tag(path):
        return nerkit.load(path).tag(TEXT)

    models = [each.read_bytes() for each in sorted(TESTS.glob("models/format*/*.nerkit"))]
    return {
        "document": (10, document_seeds(folder), read_and_write),
        "brat.ann": (2, [(TESTS / "cases/20_discont.ann").read_bytes()], read_and_write),
        "dictionary": (3, dictionaries, names),
        "tagged": (1, [b"The/DT cell/NN\nIt/PRP\n", b"The\tDT\ncell\tNN\n\nIt\tPRP\n"], read_tagged),
        "recipe": (
            2,
            [each.read_bytes() for each in sorted(TESTS.glob("../recipes/*.yaml"))],
            nerkit.load_recipe,
        ),
        "model": (1, models, tag),
        "state": (1, [archive.read(io.BytesIO(each)) for each in models], tag),
    }


def faults(rounds, seed, only=()):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        chosen = {key: each for key, each in targets(folder).items() if key in (only or [key])}
        for target, (share, seeds, take) in chosen.items():
            for number in range(rounds * share // sum(each[0] for each in chosen.values())):
                chance = random.Random(f"{seed} {target} {number}")
                sound = chance.choice(seeds)
                with (path := folder / target).open("wb") as file:
                    if target == "state":
                        key = chance.choice([*sound, *["features", "learner", "recipe"] * 4])
                        archive.write(sound | {key: mutated_state(sound[key], chance)}, file)
                    else:
                        file.write(mutated(sound, chance))
                signal.alarm(60)
                try:
                    take(path)
                except Exception as error:
                    if isinstance(error, nerkit.PluginError) or not isinstance(error, nerkit.NerkitError):
                        yield f"{target} {number}: {error!r:.300}"
    signal.alarm(0)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
    logging.disable()
    found = 0
    for fault in faults(int(sys.argv[1]), sys.argv[2:3], sys.argv[3:]):
        found += 1
        print(fault, flush=True)
    sys.exit(bool(found))
