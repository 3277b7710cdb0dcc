"""Independent libraries agree with our readers and writers."""

import gzip

import bioc
import pubmed_parser
import pytest
from Bio import Medline
from bioc import biocjson, biocxml, brat, pubtator
from seqeval.metrics.sequence_labeling import get_entities

import nerkit


def squeezed(text):
    return "".join(text.split())


def mentions(documents):
    return [(each.id, e.start, e.end, e.text, e.label) for each in documents for e in each.entities]


@pytest.mark.parametrize(("name", "library"), [("out.xml", biocxml), ("out.json", biocjson)])
def test_bioc_reads_ours_and_we_read_its(sample, tmp_path, name, library):
    documents = sample("nlm_gene/test")
    nerkit.write(documents, tmp_path / name)
    with (tmp_path / name).open(encoding="utf-8") as file:
        collection = library.load(file)
    bioc.validate(collection)
    assert mentions(documents) == [
        (document.id, each.total_span.offset, each.total_span.end, each.text, each.infons["type"])
        for document in collection.documents
        for passage in document.passages
        for each in passage.annotations
    ]
    (tmp_path / "theirs").write_text(library.dumps(collection), "utf-8")
    assert list(nerkit.read(tmp_path / "theirs")) == documents


def test_bioc_reads_our_pubtator_and_brat(sample, tmp_path):
    documents = sample("nlm_gene/test")
    nerkit.write(documents, tmp_path / "out.pubtator")
    theirs = pubtator.loads((tmp_path / "out.pubtator").read_text("utf-8"))
    assert [(e.pmid, e.start, e.end, e.text, e.type) for d in theirs for e in d.annotations] == mentions(
        documents
    )
    nerkit.write(documents[:1], tmp_path / "brat", "brat")
    entities = brat.loads_ann(next(tmp_path.glob("brat/*.ann")).read_text("utf-8")).entities
    assert [(*e.total_span, e.text, e.type) for e in entities] == [
        each[1:] for each in mentions(documents[:1])
    ]


def test_seqeval_finds_the_mentions_of_our_columns(sample, tmp_path):
    documents = sample("jnlpba/test")
    nerkit.write(documents, tmp_path / "out.conll")
    rows = [
        line.split("\t") for line in (tmp_path / "out.conll").read_text("utf-8").splitlines() if "\t" in line
    ]
    found = [
        (" ".join(row[0] for row in rows[i : j + 1]), label)
        for label, i, j in get_entities([r[-1] for r in rows])
    ]
    assert found == [each[3:] for each in mentions(documents)]


def test_every_sample_reads_with_true_offsets(samples):
    files = [each for each in samples.glob("*/**/*") if each.is_file() and "dictionaries" not in each.parts]
    assert len(files) > 25
    for file in files:
        documents = list(nerkit.read(file))
        assert documents and not any(each.problems for each in documents), file
        assert all(each.text[e.start : e.end] == e.text for each in documents for e in each.entities), file


def test_pubtator3_gives_the_same_as_json_and_as_text(samples):
    one, other = (
        list(nerkit.read(next(samples.glob(f"{kind}/pubtator3*")))) for kind in ("bioc_json", "pubtator")
    )
    assert one[0].text == other[0].text and sorted(mentions(one)) == sorted(mentions(other))


def test_biopython_agrees_on_medline(samples):
    for file in samples.glob("medline/*"):
        with file.open(encoding="utf-8-sig") as lines:
            theirs = [
                (each["PMID"], squeezed(each["TI"] + each.get("AB", ""))) for each in Medline.parse(lines)
            ]
        assert [(each.id, squeezed(each.text)) for each in nerkit.read(file)] == theirs


def test_pubmed_parser_agrees_on_pubmed_and_jats(samples, tmp_path):
    for name in ("biopython_pubmed1", "biopython_pubmed4", "factoid_38289659"):
        file = tmp_path / "citations.xml.gz"
        file.write_bytes(gzip.compress((samples / "pubmed_xml" / f"{name}.xml").read_bytes()))
        for ours, theirs in zip(nerkit.read(file), pubmed_parser.parse_medline_xml(str(file)), strict=True):
            sections = [each.heading + ours.text[each.start : each.end] for each in ours.passages]
            assert (ours.id, squeezed("".join(sections))) == (
                theirs["pmid"],
                squeezed(theirs["title"] + theirs["abstract"]),
            )
    file = samples / "jats" / "pone.0046493.nxml"
    [ours], theirs = nerkit.read(file), pubmed_parser.parse_pubmed_xml(str(file))
    assert (
        squeezed(ours.text).startswith(squeezed(theirs["full_title"]))
        and ours.metadata["pmid"] == theirs["pmid"]
    )
    paragraphs = pubmed_parser.parse_pubmed_paragraph(str(file), all_paragraph=True)
    assert all(squeezed(each["text"])[:25] in squeezed(ours.text) for each in paragraphs)


def test_the_csv_export_says_which_export_has_abstracts(samples, cli):
    assert "Format: PubMed" in cli("tag", samples / "csv" / "pubmed_export.csv").err
