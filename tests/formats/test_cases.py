"""The inputs of tests/cases, each with its listed result."""

import gzip
import json

import pytest

import nerkit
from nerkit.io import Notes


@pytest.fixture
def expected(cases):
    listed = {
        case["n"]: case["expected"] for case in json.loads((cases / "expected.json").read_text("utf-8"))
    }
    return lambda number: [(each["text"], [tuple(span) for span in each["spans"]]) for each in listed[number]]


def found(documents):
    return [(each.text, [(e.start, e.end, e.label, e.text) for e in each.entities]) for each in documents]


def read(path):
    notes = Notes()
    return list(nerkit.read(path, notes=notes)), " ".join(map(notes.message, notes.counts))


@pytest.mark.parametrize(
    ("name", "repair"),
    [
        ("03_chars.bioc.xml", ""),
        ("03_bytes.bioc.xml", "bytes"),
        ("05_title.pubtator", ""),
        ("06_astral.ann", "UTF-16"),
        ("06_astral.txt", "UTF-16"),
        ("07_crlf.txt", ""),
        ("07_crlf_lfcount.txt", "CRLF"),
        ("14_cut.ann", ""),
        *((f"19_{scheme}.conll", "") for scheme in ("iob1", "iob2", "iobes", "bilou")),
        ("21_nested.ann", ""),
    ],
)
def test_texts_and_spans(cases, expected, name, repair):
    documents, said = read(cases / name)
    assert found(documents) == expected(name[:2])
    assert repair in said if repair else not said


def test_shifted_offsets_are_reported_and_never_trained_on(cases, cli):
    shifted = cases / "05_shifted.pubtator"
    error = cli("train", "default", "--train", shifted, "-o", "model", status=1).err
    assert "05_shifted.pubtator:4" in error and "05_shifted.pubtator:5" in error
    assert "05_shifted.pubtator:4" in cli("check", shifted, status=1).out
    assert json.loads(cli("tag", shifted).out)["id"] == "905"


def test_a_structured_abstract_keeps_its_sections(cases):
    [document], _ = read(cases / "09_structured.xml")
    sections = [(each.heading, document.text[each.start : each.end]) for each in document.passages]
    assert sections == [("", "A study."), ("AIM", "To test MYC"), ("RESULTS", "MAX was bound.")]
    assert len(nerkit.batch_of([document]).sentence_bounds) == 4


def test_books_deletions_and_a_cut_download(cases, cli, tmp_path):
    documents, said = read(cases / "10_update.xml.gz")
    assert [each.id for each in documents] == ["910", "911"] and "deleted: 1 (912)" in said
    assert "10_truncated.xml.gz" in cli("tag", cases / "10_truncated.xml.gz", "-o", "out.jsonl", status=1).err
    cli("tag", cases / "10_truncated.xml.gz", "--out-dir", "out", "--skip-errors", status=3)
    assert not list(tmp_path.rglob("*.jsonl"))


def test_jats_keeps_every_paragraph(cases):
    [document], _ = read(cases / "11_jats.nxml")
    counts = {"WNT5A": 2, "ROR2": 1, "DVL2": 1, "FZD7": 1, "RYK": 1, "ROR214": 0, "LRP56": 0, "AXIN1": 0}
    assert {name: document.text.count(name) for name in counts} == counts
    passages = {document.text[each.start : each.end]: each.section for each in document.passages}
    assert passages["FZD7 staining."] == "caption" and passages["DVL2 moved. RYK did not."] == "paragraph"
    assert "AXIN1" in next(nerkit.read(cases / "11_jats.nxml", "jats_references")).text


def test_column_files(cases):
    documents, _ = read(cases / "17_docstart.conll")
    totals = [
        sum(len(getattr(each, part)) for each in documents) for part in ("sentences", "tokens", "entities")
    ]
    assert (len(documents), *totals) == (3, 3, 4, 2)
    [spaced], _ = read(cases / "18_space.conll")
    assert len(spaced.tokens) == 4 and [each.text for each in spaced.entities] == ["IL 6"]
    with pytest.raises(nerkit.InputError, match=r"18_ragged\.conll:2"):
        read(cases / "18_ragged.conll")


def test_the_report_names_how_ill_formed_labels_were_read(cases, cli):
    files = ("--gold", cases / "19_iob2.conll", "--pred", cases / "19_pred_illformed.conll")
    lenient, strict = (json.loads(cli("eval", *files, "--json", *more).out) for more in ([], ["--strict"]))
    assert (lenient["f1"], lenient["label_sequences"]) == (1, "lenient")
    assert (strict["precision"], strict["f1"], strict["label_sequences"]) == (1, pytest.approx(0.8), "strict")


def test_training_counts_what_labels_cannot_express(cases, cli):
    [document], _ = read(cases / "20_discont.ann")
    assert [each.fragments for each in document.entities] == [(), ((5, 11), (19, 21)), ()]
    assert document.entities[2].ids == ("NCBIGene:1021",)
    assert nerkit.evaluate([document], [document.unlabelled()]).fn == 3
    said = cli(
        "train", "default", "--train", cases / "20_discont.ann", "--train", cases / "21_nested.ann", "-o", "m"
    ).err
    assert (
        "1 left out because discontinuous" in said
        and "1 widened" in said
        and "1 left out for a longer" in said
    )


def test_nested_gold_mentions_all_count(cases):
    [gold], _ = read(cases / "21_nested.ann")
    scores = nerkit.evaluate([gold], [nerkit.Document(gold.id, gold.text, [gold.entities[1]])])
    assert (scores.precision, scores.recall) == (1, pytest.approx(1 / 3))


def test_a_bad_byte_spoils_one_record(cases, cli):
    path = cases / "23_badbytes.pubtator"
    assert "23_badbytes.pubtator:" in cli("tag", path, status=1).err.splitlines()[-1]
    ended = cli("tag", path, "--skip-errors", status=3)
    assert len(ended.out.splitlines()) == 2 and "23_badbytes.pubtator:" in ended.err


def test_jsonl_dialects(cases, expected):
    documents, said = read(cases / "24_dialects.jsonl")
    assert found(documents) == expected("24") * 4 and "eject" in said


def test_long_and_empty_texts_are_tagged_whole(cases, cli):
    long, empty, blank = (
        json.loads(cli("tag", cases / name).out)
        for name in ("25_long.txt.gz", "26_empty.txt", "26_blank.txt")
    )
    assert long["text"] == gzip.decompress((cases / "25_long.txt.gz").read_bytes()).decode()
    assert (long["entities"][-1]["start"], long["entities"][-1]["end"]) == (1140010, 1140015)
    assert empty["entities"] == [] and [(each["start"], each["end"]) for each in blank["entities"]] == [
        (5, 9)
    ]
