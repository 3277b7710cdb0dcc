import pytest

import nerkit
from nerkit.recipe import bundled_recipes


def written(folder, text):
    (path := folder / "mine.yaml").write_text(text)
    return path


@pytest.mark.parametrize("name", bundled_recipes())
def test_every_bundled_recipe_runs_on_the_sample(name, cli, cases):
    data = {"default": "nlm_gene/train", "yamcha_columns": cases / "27_train.conll"}.get(name)
    cli("train", name, "--sample", "-o", "model", *(("--set", f"data.train={data}") if data else ()))
    assert nerkit.load("model").labels.types


def test_maps_merge_null_removes_and_a_new_name_drops_options(tmp_path):
    text = "extends: biocreative_run2\nfeatures: {pos: null, dictionary: {stop_words: false}}\nlearner: crf"
    recipe = nerkit.load_recipe(written(tmp_path, text), ["learner.l2=1e-3"]).resolved()
    assert "pos" not in recipe["features"] and "degree" not in recipe["learner"]
    assert recipe["learner"]["l2"] == 0.001
    assert recipe["features"]["dictionary"].items() >= {"matching": "loose", "stop_words": False}.items()


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("featurs: {}", "features"),
        ("learner: poly_svn", "poly_svm"),
        ("learner: {name: crf, epocs: 3}", "epochs"),
        ("learner: {name: poly_svm, C: -1}", "C"),
        ("extends: default", "extends"),
        ("seed: !!python/object/apply:os.getpid []", "python/object"),
    ],
)
def test_a_mistake_names_its_line_and_the_remedy(line, hint, tmp_path):
    with pytest.raises(nerkit.RecipeError, match=rf"(?s)mine\.yaml:2.*{hint}"):
        nerkit.load_recipe(written(tmp_path, f"extends: default\n{line}\n"))


def test_a_recipe_cannot_extend_itself(tmp_path):
    with pytest.raises(nerkit.RecipeError):
        nerkit.load_recipe(written(tmp_path, "extends: mine.yaml"))
