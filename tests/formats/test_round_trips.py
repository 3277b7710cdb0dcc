import codecs
import csv
import gzip
import io
from collections import Counter
from html.parser import HTMLParser
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nerkit
from nerkit import Document, Entity, Passage
from nerkit.io import Notes, format_of

PRINTABLE = st.characters(categories=["L", "N", "P", "S", "M"]) | st.sampled_from(" <>&\"'|")


@st.composite
def documents(draw, characters=PRINTABLE):
    """A title and an abstract, with mentions that may overlap."""
    title, abstract = (f"a{draw(st.text(characters, max_size=25))}z" for _ in range(2))
    text = f"{title} {abstract}"
    entities = []
    for start, length in sorted(
        draw(st.sets(st.tuples(st.integers(0, len(text) - 1), st.integers(1, 9)), max_size=4))
    ):
        if (name := text[start : start + length]) == name.strip() and len(name) == length:
            ids = draw(st.sampled_from([(), ("672",), ("HGNC:1", "MESH:D2")]))
            entities.append(
                Entity(start, start + length, name, draw(st.sampled_from(["Gene", "cell_type"])), ids=ids)
            )
    passages = Passage(0, len(title), "title"), Passage(len(title) + 1, len(text), "abstract")
    return Document(draw(st.from_regex(r"[a-z0-9][a-z0-9./]{0,6}", fullmatch=True)), text, entities, passages)


def there_and_back(written, format):
    with TemporaryDirectory() as folder:
        nerkit.write(written, f"{folder}/out", format)
        return list(nerkit.read(f"{folder}/out", notes=Notes()))


def essence(documents):
    return [(each.id, each.text, each.entities, each.problems) for each in documents]


@pytest.mark.parametrize("format", ["jsonl", "pubtator", "bioc_xml", "bioc_json", "brat"])
@given(documents())
def test_text_ids_spans_and_labels_survive(format, document):
    assert essence(there_and_back([document], format)) == essence([document])


@pytest.mark.parametrize("format", ["jsonl", "bioc_xml", "bioc_json", "brat"])
@given(documents(PRINTABLE | st.sampled_from("\n\r\t\u2028")))
def test_line_breaks_survive(format, document):
    assert essence(there_and_back([document], format)) == essence([document])


@pytest.mark.parametrize("format", ["jsonl", "bioc_xml", "bioc_json"])
def test_passages_scores_fragments_and_metadata_survive(format):
    text = "Title β\n\ncyclin D1 and D3 rose.  "
    entity = Entity(9, 25, text[9:25], "Gene", 0.75, ("1",), ((9, 15), (23, 25)))
    document = Document(
        "d", text, [entity], (Passage(0, 7, "title"), Passage(9, 31, "abstract", "AIM")), {"year": "2001"}
    )
    assert there_and_back([document], format) == [document]


@pytest.mark.parametrize("format", ["jsonl", "pubtator", "bioc_xml", "bioc_json", "conll"])
def test_no_documents_is_a_file_too(format, tmp_path):
    nerkit.write([], tmp_path / "out", format)
    assert list(nerkit.read(tmp_path / "out", format)) == []


@pytest.mark.parametrize("format", ["jsonl", "pubtator", "bioc_xml", "bioc_json", "conll"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data + b"\n\n",
        lambda data: data.rstrip(),
        gzip.compress,
    ],
)
def test_a_file_as_people_save_it_reads_the_same(sample, format, resave, tmp_path):
    nerkit.write(sample("nlm_gene/test"), tmp_path / "clean", format)
    (tmp_path / "saved.txt").write_bytes(resave((tmp_path / "clean").read_bytes()))
    assert format_of(tmp_path / "saved.txt") == format
    assert list(nerkit.read(tmp_path / "saved.txt")) == list(nerkit.read(tmp_path / "clean"))


@pytest.mark.parametrize("format", ["bioc_xml", "bioc_json"])
def test_records_may_straddle_blocks(sample, format, tmp_path, monkeypatch):
    nerkit.write(sample("nlm_gene/test"), tmp_path / "out", format)
    whole = list(nerkit.read(tmp_path / "out"))
    monkeypatch.setattr("nerkit.io.source._HEAD_BYTES", 400)
    for size in (1, 7, 64):
        monkeypatch.setattr("nerkit.io.source._BLOCK_BYTES", size)
        assert list(nerkit.read(tmp_path / "out", format)) == whole


def test_losses_are_counted_aloud(tmp_path):
    document = Document("d", "p53\trose", [Entity(0, 3, "p53", "Gene", 0.5)], metadata={"year": "2001"})
    assert nerkit.write([document], tmp_path / "out.pubtator").counts == Counter(
        [
            "Mentions that lose their score",
            "Documents that lose their metadata",
            "Documents whose tabs and line breaks became spaces",
        ]
    )


HOSTILE = "=1+1 <script>alert(1)</script> \x1b[2J [bold]x[/bold]"


def test_text_stays_text(tmp_path):
    document = Document("../../<i>", HOSTILE, [Entity(0, len(HOSTILE), HOSTILE, "<b>", ids=('"><img>',))])
    written = {}
    for format in ("html", "csv", "terminal"):
        nerkit.write([document], tmp_path / format, format)
        written[format] = (tmp_path / format).read_text()
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(written["html"])
    assert not {"script", "img", "i"} & set(tags) and "mark" in tags
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(written["csv"])) for cell in row)
    assert "\x1b[2J" not in written["terminal"]
    assert "<script>" not in document._repr_html_()


def test_an_id_never_becomes_a_path(tmp_path):
    ids = ["../escape", "/absolute", "..", "same", "SAME", "same", ""]
    nerkit.write([Document(each, "text") for each in ids], tmp_path / "a" / "out", "brat")
    assert len(list(tmp_path.rglob("*.txt"))) == len(list((tmp_path / "a" / "out").glob("*.txt"))) == len(ids)
