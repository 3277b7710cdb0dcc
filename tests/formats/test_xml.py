import pytest

import nerkit

CITATION = "<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article><ArticleTitle>{}</ArticleTitle></Article></MedlineCitation></PubmedArticle>"  # noqa: E501


@pytest.fixture
def titles(tmp_path):
    def read(*texts, prolog="", encoding="utf-8", end="</PubmedArticleSet>", **options):
        records = "\n".join(CITATION.format(*each) for each in enumerate(texts, 1))
        (tmp_path / "in.xml").write_bytes(f"{prolog}<PubmedArticleSet>\n{records}{end}".encode(encoding))
        return [each.text for each in nerkit.read(tmp_path / "in.xml", **options)]

    return read


def test_no_entity_of_a_dtd_is_expanded(titles, tmp_path):
    (tmp_path / "secret").write_text("hidden")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    for declared in (
        f'<!ENTITY e10 SYSTEM "{(tmp_path / "secret").as_uri()}">',
        f'<!ENTITY e0 "ha">{laughs}',
    ):
        with pytest.raises(nerkit.InputError, match=r"in\.xml:2: .*expands no entities"):
            titles("&e10;", prolog=f"<!DOCTYPE PubmedArticleSet [{declared}]>")


def test_named_characters_comments_and_cdata(titles):
    texts = [
        "TGF-&beta; &amp;lt; <i>p</i>53",
        "a<!-- </PubmedArticle> -->b",
        "<![CDATA[&beta; </PubmedArticle>]]>",
    ]
    assert titles(*texts, end="<!-- <PubmedArticle> --></PubmedArticleSet>") == [
        "TGF-β &lt; p53",
        "ab",
        "&beta; </PubmedArticle>",
    ]


def test_a_declared_encoding_is_obeyed(titles):
    assert titles("Müller", prolog='<?xml version="1.0" encoding="ISO-8859-1"?>', encoding="latin-1") == [
        "Müller"
    ]


def test_damage_is_named_by_line_and_can_be_skipped(titles):
    with pytest.raises(nerkit.InputError, match="cut short"):
        titles("whole", end="")
    with pytest.raises(nerkit.InputError, match="nested past the limit"):
        titles("<i>" * 300 + "</i>" * 300)
    errors = []
    assert titles("one", "<i>two", "three", on_error=errors.append) == ["one", "three"]
    assert "in.xml:3:" in str(*errors)


def test_a_record_past_the_limit_is_refused(titles, monkeypatch):
    monkeypatch.setattr("nerkit.io.source.MAX_RECORD_BYTES", 1 << 19)
    with pytest.raises(nerkit.InputError, match="over the limit"):
        titles("a" * (1 << 21))


def test_a_very_long_text_is_whole(titles):
    assert len(titles("a" * 11_000_000)[0]) == 11_000_000


WITH_LISTS = (
    "<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><AuthorList/><ArticleTitle>Kept.</ArticleTitle>"
    "<AuthorList></AuthorList></Article></MedlineCitation><PubmedData></PubmedData></PubmedArticle>"
)


def test_skipping_pubmeds_lists_hides_no_text_and_no_spliced_citation(tmp_path):
    (path := tmp_path / "citations.xml").write_text(f"<PubmedArticleSet>{WITH_LISTS}</PubmedArticleSet>")
    assert [each.text for each in nerkit.read(path)] == ["Kept."]
    path.write_text(
        f"<PubmedArticleSet>{WITH_LISTS.partition('</PubmedData>')[0]}{WITH_LISTS}</PubmedArticleSet>"
    )
    with pytest.raises(nerkit.InputError, match="not well-formed"):
        list(nerkit.read(path))
