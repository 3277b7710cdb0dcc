import json

import pytest

from nerkit.evaluation.analysis import analyse
from nerkit.evaluation.scoring import Alignment


@pytest.fixture
def analysis(marked):
    gold = marked("[A] x [B b] x [c C] x [d D d] x [E] x F. Then [G:RNA] and F and [A].")
    predicted = marked("[A] x [B] b x c [C] x d [D] d x E x [F]. Then [G] and [F] and A.")
    return analyse(Alignment([gold], [predicted]), training=[marked("[A] and [F]")])


def test_each_error_has_one_kind(analysis):
    assert {kind: (each["fp"], each["fn"]) for kind, each in analysis.kinds.items()} == {
        "wrong label": (1, 1),
        "wrong left boundary": (1, 1),
        "wrong right boundary": (1, 1),
        "other overlap": (1, 1),
        "no overlap": (2, 2),
    }


def test_outcomes_by_length_in_tokens(analysis):
    by_length = {length: (each.tp, each.fp, each.fn) for length, each in analysis.lengths.items()}
    assert [by_length[length] for length in "1234"] == [(1, 6, 3), (0, 0, 2), (0, 0, 1), (0, 0, 0)]


def test_length_follows_the_tokens_of_the_corpus(marked):
    gold = marked("[IL-2 gene]", tokens=((0, 4), (5, 9)))
    assert analyse(Alignment([gold], [gold])).lengths["2"].tp == 1


def test_names_in_common_and_seen_names(analysis):
    assert analysis.shared_names["training"] == {"tp": 1, "fp": 1, "fn": 1}
    assert analysis.shared_names["tp"] == {"fp": 0, "fn": 1}
    seen = analysis.familiarity["seen"]
    assert (seen.tp, seen.fp, seen.fn) == (1, 2, 1)


def test_the_commonest_error_comes_first_in_its_sentence(analysis):
    error = analysis.commonest["fp"][0]
    assert (error.text, error.count) == ("F", 2)
    assert error.example.text == "A x B b x c C x d D d x E x F."
    assert error.example.text[slice(*error.example.focus)] == "F"


def test_json_has_the_scores_at_the_top(analysis):
    facts = json.loads(json.dumps(analysis.as_json()))
    assert [facts[key] for key in ("tp", "fp", "fn", "rule")] == [1, 6, 6, "exact"]
    assert list(facts["matching"]) == ["exact", "left", "right", "overlap"]
