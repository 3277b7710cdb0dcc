import pytest

import nerkit
from nerkit.comparison.variants import distinct, variants_of


def variants(recipes=("toy.yaml",), vary=(), ablate=False, overrides=()):
    return dict(variants_of(recipes, vary, ablate, overrides, ["toy.py"], False))


def test_varied_keys_form_a_product_and_brackets_do_not_split(project):
    found = variants(vary=["window=[-1,1],[-2,2]", "seed=1,2"])
    assert list(found) == [f"window=[-{n}, {n}] seed={seed}" for n in (1, 2) for seed in (1, 2)]
    assert [(each.window[0], each.seed) for each in found.values()] == [(-1, 1), (-1, 2), (-2, 1), (-2, 2)]


def test_a_varied_component_keeps_the_options_that_are_set(project):
    found = variants(vary={"learner": ["memory"]}, overrides=["learner.tag=kept", "learner=longest_match"])
    assert found["learner=memory"].learner.options["tag"] == "kept"


def test_null_and_an_empty_map_switch_a_feature(project):
    found = variants(vary=["features.capital=null,{}"])
    assert {name: "capital" in each.features for name, each in found.items()} == {
        "features.capital=null": False,
        "features.capital={}": True,
    }


def test_ablation_hides_a_feature_that_another_reads(project):
    overrides = {"features.counted.reads": ["capital"], "conjunctions": ["capital[0] counted[0]"]}
    base, hidden, removed = variants(ablate=True, overrides=overrides).values()
    assert (len(base.conjunctions), hidden.conjunctions, removed.conjunctions) == (1, [], [])
    assert not hidden.windows["capital"]
    assert list(removed.features) == ["capital"]


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        (["seed"], "Write KEY=A,B"),
        (["seed="], "needs a list"),
        (["seed=1", "seed=2"], "varied twice"),
        (["window=[1,2"], "YAML list"),
        (["learner=memory,memroy"], "Did you mean 'memory'"),
        ({"seed": range(2_000)}, "limit is 1,000"),
    ],
)
def test_mistakes_are_named(project, vary, message):
    with pytest.raises(nerkit.RecipeError, match=message):
        variants(vary=vary)


def test_repeated_names_are_numbered():
    assert distinct(["a", "b", "a"]) == ["a", "b", "a (2)"]
