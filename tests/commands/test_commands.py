import json
import subprocess
import sys
from pathlib import Path

import pytest

import nerkit
from nerkit.cli.app import COMMANDS

TEXT = "BRCA1 binds RAD51 in human cells."


def test_tag_needs_no_model_and_no_data(cli, monkeypatch):
    monkeypatch.setenv("NERKIT_DATA", "nowhere")
    entities = json.loads(cli("tag", "--text", TEXT).out)["entities"]
    assert [(each["text"], each["label"]) for each in entities] == [("BRCA1", "Gene"), ("RAD51", "Gene")]


def test_one_sentence_imports_nothing_heavy():
    code = f"import sys; from nerkit.cli import main; main(['tag', '--text', {TEXT!r}]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "sklearn", "scipy", "matplotlib"} & set(modules)


@pytest.mark.parametrize("name", COMMANDS)
def test_help(name, cli):
    assert f"nerkit {name}" in cli(name, "--help").out


def test_eval_scores_a_model_as_it_does_its_output(cli, sample):
    nerkit.write(sample("nlm_gene/test"), "gold.pubtator")
    cli("tag", "gold.pubtator", "-o", "predicted.jsonl")
    direct, through_file = (
        json.loads(cli("eval", "--gold", "gold.pubtator", *how, "--json").out)
        for how in (("-m", "gene"), ("--pred", "predicted.jsonl"))
    )
    assert direct["tp"] > 0 and all(direct[key] == through_file[key] for key in ("tp", "fp", "fn", "rule"))


def test_check_reports_shared_documents(cli, sample):
    nerkit.write(sample("nlm_gene/test"), "a.pubtator")
    nerkit.write(sample("nlm_gene/test")[:1], "b.pubtator")
    cli("check", "a.pubtator")
    assert "a.pubtator" in cli("check", "a.pubtator", "b.pubtator", status=1).out


def test_a_malformed_corpus_leaves_the_earlier_model(cli, cases):
    Path("model").write_text("earlier")
    error = cli("train", "default", "--train", cases / "18_ragged.conll", "-o", "model", status=1).err
    assert "18_ragged.conll:" in error and Path("model").read_text() == "earlier"


def test_info_gives_credits_scores_and_weaknesses(cli):
    shown = cli("info", "gene").out
    assert all(part in shown for part in ("NCBI", "nlm_gene/test", "nested", "FamilyName"))
