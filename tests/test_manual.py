"""Runs the manual's `sh` and `python` blocks, page by page, in a folder with the files that they name."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import nerkit
from nerkit import hookspecs
from nerkit.registry import KINDS

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
    if {"sh", "python"} & {language for language, _, _ in BLOCK.findall(page.read_text("utf-8"))}
]


@pytest.fixture
def users_files(cli, sample, cases):
    train, test = sample("nlm_gene/train"), sample("nlm_gene/test")
    for name, documents in {"train": train[5:], "dev": train[:5], "corrected": train, "test": test}.items():
        nerkit.write(documents, f"{name}.pubtator")
    nerkit.write(sample("bc2gm/train") * 2, "unlabelled.jsonl")
    Path("baseline").mkdir()
    for name in ("abstracts.xml.gz", "baseline/1.xml.gz", "baseline/2.xml.gz"):
        shutil.copy(cases / "10_update.xml.gz", name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, cli, users_files):
    names = {}
    for language, title, code in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(code, "utf-8")
        elif language == "python":
            exec(code, names)
        elif language == "sh":
            for words in filter(None, (shlex.split(line, comments=True) for line in code.splitlines())):
                assert words[0] == "nerkit"
                cli(*words[1 : words.index(">") if ">" in words else None])


def test_every_hook_is_documented():
    hooks = [hook for name, hook in vars(hookspecs).items() if name.startswith("nerkit_")]
    assert len(hooks) == len(KINDS) and all(hook.__doc__ for hook in hooks)
    guide = (ROOT / "docs/plugins.md").read_text("utf-8")
    assert all(f"| `{kind}` |" in guide for kind in KINDS)
