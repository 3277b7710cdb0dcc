import pytest

import nerkit


def test_documents_pair_by_id_and_repeated_ids_in_order(marked):
    gold = [marked("[A]", "1"), marked("[B]", "2"), marked("[C]", "1")]
    assert nerkit.evaluate(gold, [gold[1], gold[0], gold[2]]).tp == 3


def test_the_same_texts_under_other_ids_pair_in_order(marked):
    assert (
        nerkit.evaluate([marked("[A]", "a"), marked("B", "b")], [marked("[A]", "1"), marked("B", "2")]).f1
        == 1
    )


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        ([("A", "1"), ("b", "2")], "texts of document '2' differ at character 0"),
        ([("A", "x"), ("b", "y")], "texts of document '2' differ at character 0"),
        ([("A", "1")], "no prediction for 1 of the gold documents, first '2'"),
        ([("A", "x")], "2 gold documents and 1 predicted"),
        ([("A", "1"), ("B", "2"), ("C", "3")], "no gold document for 1 of the predicted"),
        ([("C", "3")], "share no document"),
        ([], "no prediction for 2"),
    ],
)
def test_files_that_do_not_match_are_refused(marked, predicted, message):
    with pytest.raises(nerkit.InputError, match=message):
        nerkit.evaluate([marked("[A]", "1"), marked("[B]", "2")], [marked(*each) for each in predicted])


def test_partial_counts_an_unanswered_document_as_missed(marked):
    gold = [marked("[A]", "1"), marked("[B]", "2")]
    scores = nerkit.evaluate(gold, [gold[0], marked("[C]", "3")], partial=True)
    assert (scores.tp, scores.fp, scores.fn) == (1, 0, 1)


def test_no_gold_is_refused():
    with pytest.raises(nerkit.InputError, match="no documents"):
        nerkit.evaluate([], [])
