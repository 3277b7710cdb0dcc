import pytest
from hypothesis import given
from hypothesis import strategies as st

import nerkit
from nerkit import Document, Entity
from nerkit.evaluation.rules import RULES

TEXT = "x" * 30
spans = st.lists(
    st.builds(
        lambda start, length, label: Entity(start, start + length, "x" * length, label),
        st.integers(0, 24),
        st.integers(1, 5),
        st.sampled_from(["DNA", "protein"]),
    ),
    max_size=8,
    unique=True,
)


def counts(scores):
    return scores.tp, scores.fp, scores.fn


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("exact", (1, 4, 4)), ("left", (2, 3, 3)), ("right", (2, 3, 3)), ("overlap", (4, 1, 1))],
)
def test_each_rule_accepts_its_own_near_misses(marked, rule, expected):
    gold = marked("[A] x [B b] x [c C] x [d D d] x [E] x F")
    predicted = marked("[A] x [B] b x c [C] x d [D] d x E x [F]")
    assert counts(nerkit.evaluate([gold], [predicted], rule=rule)) == expected


def test_an_alternative_finds_the_gold_mentions_that_it_overlaps(marked):
    alternatives = tuple(marked("the [p53] gene and [ras]").entities)
    gold = marked("the [p53 gene] and ras", alternatives=alternatives)
    scores = nerkit.evaluate([gold], [marked("[the] [p53] gene and [ras]")])
    assert (scores.rule, counts(scores)) == ("official", (1, 1, 0))


def test_one_long_prediction_earns_one_hit(marked):
    assert counts(nerkit.evaluate([marked("[A] [B] [C]")], [marked("[A B C]")], rule="overlap")) == (1, 0, 2)


def test_ratios_and_labels(marked):
    scores = nerkit.evaluate([marked("[A] [B:RNA] [C] D")], [marked("[A] [B] C D")])
    assert (scores.precision, scores.recall, scores.f1) == (1 / 2, 1 / 3, 2 / 5)
    assert {label: counts(each) for label, each in scores.labels.items()} == {
        "Gene": (1, 1, 1),
        "RNA": (0, 0, 1),
    }


def test_no_mentions_score_zero(marked):
    assert nerkit.evaluate([marked("A")], [marked("A")]).f1 == 0


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, (1, 2, 2)),
        ({"as_one": True}, (3, 0, 0)),
        ({"labels": "Gene"}, (1, 1, 0)),
        ({"rename": {"Family": "Gene"}}, (2, 1, 1)),
    ],
)
def test_labels_can_be_merged_kept_and_renamed(marked, options, expected):
    gold, predicted = marked("[A] [B:Family] [C:RNA]"), marked("[A] [B] [C:Family]")
    assert counts(nerkit.evaluate([gold], [predicted], **options)) == expected


@pytest.mark.parametrize(("label", "hits"), [("GENE", 1), ("entity", 1), ("GeneFamily", 0), ("Disease", 0)])
def test_only_another_spelling_counts_as_the_same_label(marked, label, hits):
    assert nerkit.evaluate([marked("[A]")], [marked(f"[A:{label}]")]).tp == hits


def test_an_unknown_label_or_rule_is_refused(marked):
    with pytest.raises(nerkit.InputError, match="Did you mean 'Gene'"):
        nerkit.evaluate([marked("[A]")], [marked("A")], labels=["Gen"])
    with pytest.raises(nerkit.InputError, match="Did you mean 'exact'"):
        nerkit.evaluate([marked("[A]")], [marked("A")], rule="exakt")


@given(spans, spans, st.sampled_from(list(RULES)))
def test_every_mention_is_counted_once(gold, predicted, rule):
    scores = nerkit.evaluate([Document("d", TEXT, gold)], [Document("d", TEXT, predicted)], rule=rule)
    assert (scores.tp + scores.fn, scores.tp + scores.fp) == (len(gold), len(predicted))
    assert scores.tp >= len(set(gold) & set(predicted))


tags = st.sampled_from(["O", "B-DNA", "I-DNA", "B-protein", "I-protein"])


@given(st.lists(st.lists(st.tuples(tags, tags), min_size=1, max_size=12), min_size=1, max_size=5))
def test_exact_scores_agree_with_seqeval(sentences):
    labelling = pytest.importorskip("seqeval.metrics.sequence_labeling")
    sides = [[[pair[side] for pair in sentence] for sentence in sentences] for side in (0, 1)]
    gold, predicted = (
        [
            Document(
                str(n), TEXT, [Entity(a, b + 1, "", label) for label, a, b in labelling.get_entities(row)]
            )
            for n, row in enumerate(side)
        ]
        for side in sides
    )
    theirs = labelling.precision_recall_fscore_support(*sides, average="micro", zero_division=0)
    ours = nerkit.evaluate(gold, predicted)
    assert (ours.precision, ours.recall, ours.f1) == pytest.approx(theirs[:3])
