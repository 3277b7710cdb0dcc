import pytest

spacy = pytest.importorskip("spacy")

TEXTS = ["BRCA1 binds RAD51 in human cells.", "", "The TP53/MDM2-dependent loop and EGFR+KRAS rose in Paris."]


@pytest.fixture
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("nerkit")
    return nlp


def spans(doc):
    return [(each.start_char, each.end_char, each.label_, each._.nerkit_score) for each in doc.ents]


def test_offsets_are_exact_where_the_tokenizers_disagree(nlp, gene):
    expected = [[(e.start, e.end, e.label, e.score) for e in each.entities] for each in gene.tag_many(TEXTS)]
    assert list(map(spans, nlp.pipe(TEXTS))) == [spans(nlp(text)) for text in TEXTS] == expected
    assert len(nlp(TEXTS[2])) > len(nlp.make_doc(TEXTS[2])) and nlp(TEXTS[2]).text == TEXTS[2]


def test_other_entities_and_a_parse_are_kept(nlp):
    words = ["EGFR+KRAS", "genes", "rose", "in", "Paris"]
    ents, deps = ["B-ORG", "O", "O", "O", "B-GPE"], ["compound", "nsubj", "ROOT", "prep", "pobj"]
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words, ents=ents, heads=[1, 2, 2, 2, 3], deps=deps))
    assert [(each.text, each.label_) for each in doc.ents] == [
        ("EGFR", "Gene"),
        ("KRAS", "Gene"),
        ("Paris", "GPE"),
    ]
    assert [each.head.text for each in doc[:3]] == ["genes", "EGFR", "EGFR"] and len(list(doc.sents)) == 1


def test_a_saved_pipeline_brings_its_own_model(gene, tmp_path):
    gene.save(tmp_path / "mine")
    nlp = spacy.blank("en")
    nlp.add_pipe("nerkit", config={"model": str(tmp_path / "mine")})
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "mine").unlink()
    loaded = spacy.load(tmp_path / "pipeline")
    assert list(map(spans, loaded.pipe(TEXTS, n_process=2))) == list(map(spans, nlp.pipe(TEXTS)))
    assert loaded.pipe_labels["nerkit"] == list(gene.labels.types)
    assert not hasattr(loaded.get_pipe("nerkit"), "model")  # spaCy takes that for a Thinc model.
