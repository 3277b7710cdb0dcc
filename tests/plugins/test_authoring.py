"""From an idea to an installed plugin, and what happens when one goes wrong."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

import nerkit
from nerkit.recipe import bundled_recipes, layers
from nerkit.recipe.keys import DEFAULTS
from nerkit.registry import KINDS

ROOT = Path(__file__).parents[2]
IDEA = """
import nerkit

@nerkit.word_feature(version={version})
def vowels(word: str, *, cap: int = 4) -> str:
    '''How many vowels.'''
    assert word != "poison"
    return str(min(cap, sum(c in "aeiou" for c in word)))

@nerkit.hookimpl
def nerkit_features():
    return {{"{name}": vowels}}
"""
TRAIN = ["train", "default", "--train", "jnlpba/train", "--sample", "--set", "learner=crf", "-o", "model"]


def idea(file="idea.py", name="vowels", version=1):
    Path(file).write_text(IDEA.format(name=name, version=version))
    return ["--plugin", file]


def python(*arguments, status=0):
    """Python with the distributions in ./site installed."""
    environment = os.environ | {"PYTHONPATH": str(Path("site").absolute())}
    done = subprocess.run(
        [sys.executable, "-m", *map(str, arguments)], env=environment, capture_output=True, text=True
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def install(*folders):
    python("pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--target", "site", *folders)


def test_new_plugins_build_install_pass_their_tests_and_run(cli):
    for kind in KINDS:
        cli("new-plugin", f"my-{kind}", "--kind", kind)
    folders = [*Path().absolute().glob("nerkit-my-*"), ROOT / "plugins" / "nerkit-example"]
    install(*folders)
    assert (
        f"{2 * len(KINDS) + 3} passed"
        in python("pytest", "-p", "no:cacheprovider", "--rootdir=.", *folders).stdout
    )
    python("nerkit", "run", "nerkit-my-feature/recipe.yaml", "--sample", "--out", "run")
    assert "Install nerkit-my-feature" in cli("tag", "-m", "run", "--text", "p53", status=1).err
    assert "exists already" in cli("new-plugin", "my_feature", status=1).err

    Path("site/nerkit_my_tagger.py").write_text("import no_such_module")
    listed = python("nerkit", "plugins", "feature")
    assert (
        "nerkit-my-tagger" in listed.stderr and "my_feature\tnerkit-my-feature\t0.1.0\tcap=4" in listed.stdout
    )


def test_a_plugin_file_works_in_every_command_and_in_workers(cli, cases):
    plugin = idea()
    cli(*TRAIN, "--set", "features.vowels={cap: 2}", *plugin)
    assert "--plugin idea.py" in cli("info", "model", status=1).err
    tag = ["tag", "-m", "model", cases / "29_many.jsonl", *plugin]
    assert cli(*tag, "--jobs", 2).out == cli(*tag).out
    [token] = json.loads(cli("explain", "-m", "model", "--text", "kinase", "--json", *plugin).out)
    assert token["columns"]["vowels"] == ["2"]
    error = cli("tag", "-m", "model", "--text", "poison", *plugin, status=1).err
    assert "'vowels' of idea.py" in error and "'poison'" in error
    assert "version 1" in cli("tag", "-m", "model", "--text", "p53", *idea(version=2), status=1).err


def test_a_clash_names_both_plugins(cli):
    error = cli(*TRAIN, *idea(name="shape"), status=1).err
    assert "nerkit-bio" in error and "idea.py" in error


def test_the_schema_takes_every_recipe_and_refuses_mistakes(cli):
    schema = json.loads(cli("schema", *idea()).out)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    assert set(schema["properties"]) == {*DEFAULTS, "extends"}
    for name in bundled_recipes():
        validator.validate(yaml.safe_load(layers.find(name).read_text("utf-8")))
        validator.validate(nerkit.load_recipe(name).resolved())
    assert validator.is_valid({"features": {"vowels": {"cap": 2, "window": 1}}})
    for wrong in (
        {"features": {"vowels": {"cup": 2}}},
        {"learner": {"name": "crf", "C": 1}},
        {"labels": "bio"},
    ):
        assert not validator.is_valid(wrong)


@pytest.mark.parametrize(
    ("words", "offered"), [("nerkit ta", "tag"), ("nerkit run jnlpba_l", "jnlpba_lee2004")]
)
def test_shell_completion(words, offered):
    asked = {"_NERKIT_COMPLETE": "complete_bash", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    done = subprocess.run(
        [sys.executable, "-m", "nerkit"], env=os.environ | asked, capture_output=True, text=True
    )
    assert done.stdout.split() == [offered]
