import pytest

import nerkit
import nerkit.testing
from nerkit_example.nomenclature import nomenclature


@pytest.mark.parametrize(("kind", "name"), [("feature", "nomenclature"), ("learner", "crfsuite")])
def test_it_keeps_the_contract(kind, name):
    nerkit.testing.check(kind, name)


def test_conventions():
    words = ["recA", "V600E", "YAL001C", "17q21", "kinases", "cell"]
    assert [*map(nomenclature, words)] == ["bacterial_gene", "mutation", "yeast_orf", "band", "enzyme", None]
