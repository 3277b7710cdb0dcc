import gzip
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nerkit
from nerkit import Document, Entity, Passage
from nerkit.tokenizing import segment

TOKENIZERS = ["biomedical", "corpus"]
TRICKY = st.text(st.sampled_from('aB1 .\n-(),"?β\u200b\u0308😀') | st.characters(), max_size=60)


def sentences(batch):
    bounds = batch.sentence_bounds
    return list(zip(batch.starts[bounds[:-1]].tolist(), batch.ends[bounds[1:] - 1].tolist(), strict=True))


def expected(cases, number):
    return next(case for case in json.loads((cases / "expected.json").read_bytes()) if case["n"] == number)


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_sentences_end_where_a_reader_would_end_them(cases, tokenizer):
    for line in expected(cases, "13")["expected"]:
        found = sentences(nerkit.batch_of([line["text"]], tokenizer))
        assert found == [(start, end) for start, end, *_ in line["spans"]], line["text"]


def test_invisible_characters_shift_nothing(cases):
    (document,) = expected(cases, "01")["expected"]
    batch = nerkit.batch_of([document["text"]])
    assert {"Loss", "Mu\u0308ller", "low\xadered", "β1"} <= set(batch.words())
    for start, end, *_ in document["spans"]:
        assert start in batch.starts and end in batch.ends


def test_the_two_tokenizers_differ_at_hyphens():
    assert nerkit.batch_of(["IL-2/p53 (2.5%)."]).words() == [*"IL - 2 / p53 ( 2.5 % ) .".split()]
    assert nerkit.batch_of(["IL-2/p53 (2.5%)."], "corpus").words() == [*"IL-2 / p53 ( 2.5 % ) .".split()]


def test_a_list_of_names_is_not_one_sentence_but_wrapped_text_is():
    assert len(sentences(nerkit.batch_of(["BRCA1\r\nTP53\r\np21"]))) == 3
    wrapped = "We found that the level of the long transcript of the gene\nBRCA1 rose."
    assert len(sentences(nerkit.batch_of([wrapped]))) == 1


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
@given(texts=st.lists(TRICKY, max_size=4))
def test_offsets_index_the_untouched_text_in_any_batch(tokenizer, texts):
    batch = nerkit.batch_of(texts, tokenizer)
    for index, text in enumerate(texts):
        part, _ = batch.select(np.array([index]))
        with nerkit.uncompiled():
            alone = nerkit.batch_of([text], tokenizer)
        assert part.words() == [text[i:j] for i, j in zip(part.starts, part.ends, strict=True)]
        assert (part.words(), sentences(part)) == (alone.words(), sentences(alone))
        assert [c for c in "".join(part.words()) if c.isalnum()] == [c for c in text if c.isalnum()]


def test_a_source_keeps_its_tokens_and_sentences():
    document = Document(
        "1", "IL 6 . A b-c", tokens=((0, 4), (5, 6), (7, 8), (9, 12)), sentences=((0, 8), (9, 12))
    )
    batch = nerkit.batch_of([document], "corpus")
    assert (batch.words(), sentences(batch)) == (["IL 6", ".", "A", "b-c"], [(0, 8), (9, 12)])
    assert sentences(nerkit.batch_of([document])) == [(0, 8), (9, 12)]


def test_no_sentence_crosses_a_passage():
    document = Document("1", "On MYC MAX rose", passages=(Passage(0, 6, "title"), Passage(7, 15, "abstract")))
    assert sentences(nerkit.batch_of([document])) == [(0, 6), (7, 15)]


def test_gold_vetoes_a_break_in_training_only():
    text = "We purified S. Typhimurium effector SopE. It was active."
    document = Document("1", text, [Entity(12, 40, text[12:40], "Gene")])
    tokenizer = nerkit.build("tokenizer", "biomedical")
    assert sentences(segment([document], tokenizer, keep_mentions_whole=True)) == [(0, 41), (42, 56)]
    assert sentences(segment([document], tokenizer)) == sentences(nerkit.batch_of([text]))


def test_a_huge_sentence_is_whole(cases):
    batch = nerkit.batch_of([gzip.decompress((cases / "25_long.txt.gz").read_bytes()).decode()])
    assert batch.starts[batch.words().index("BRCA2")] == 1140010


@pytest.mark.parametrize("tokens", [((0, 9),), ((2, 3), (0, 1)), ((1, 1),), ((-1, 1),)])
def test_impossible_tokens_are_refused(tokens):
    with pytest.raises(nerkit.InputError, match="'odd'"):
        nerkit.batch_of([Document("odd", "a b", tokens=tokens)])


@settings(max_examples=300)
@given(
    st.lists(st.lists(st.sampled_from([*".( \n)1,", "al", "Xy", "e.g"]), max_size=6).map("".join), max_size=4)
)
def test_sentences_do_not_depend_on_neighbouring_documents(texts):
    def lengths(texts):
        return np.diff(nerkit.batch_of(texts).sentence_bounds).tolist()

    assert lengths(texts) == [length for text in texts for length in lengths([text])]
