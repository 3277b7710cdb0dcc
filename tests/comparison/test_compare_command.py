import csv
import json
import sys
from pathlib import Path

import lxml.html
import pytest

HOSTILE = "<img src=x onerror=1> $\\frac$ | 50% [b]&\x1b[31m"


def test_every_format_has_the_same_figures(project):
    status, out, _ = project.cli("compare", "toy.yaml", "--ablate", "--folds", "6", "--out", "out")
    facts = json.loads(Path("out/comparison.json").read_text())
    weaker = facts["rows"][1]
    assert (status, facts["base"], len(weaker["folds"]), weaker["recall_p"]) == (0, "toy", 6, 2 / 64)
    assert "Wilcoxon" in facts["test"]
    for lines, separator in ((out, "\t"), (Path("out/comparison.csv").read_text(), ",")):
        rows = list(csv.DictReader(lines.splitlines(), delimiter=separator))
        assert float(rows[1]["f1"]) == pytest.approx(weaker["f1"], abs=1e-4)
    for ending in ("md", "tex", "html"):
        assert f"{weaker['recall_difference']:+.4f} (p=.031)" in Path(f"out/comparison.{ending}").read_text()
    assert len(lxml.html.parse("out/comparison.html").xpath("//svg")) == 2


def test_a_name_stays_text_everywhere(project, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "200")
    preds = ["--pred", f"+{HOSTILE.replace('=', ':')}=test.jsonl"]
    status, out, _ = project.cli(
        "compare", "toy.yaml", "--vary", f"learner.tag=a,{json.dumps(HOSTILE)}", *preds
    )
    (folder,) = Path("runs").iterdir()
    assert status == 0
    assert "[b]&\\x1b[31m" in out
    page = lxml.html.parse(folder / "comparison.html")
    assert not page.xpath("//img | //script")
    assert "$\\frac$" in "".join(page.xpath("//svg//text()"))
    assert "\n'+<img" in (folder / "comparison.csv").read_text()
    assert r"\<img src=x onerror=1\> \$\\frac\$ \| 50% \[b\]\&" in (folder / "comparison.md").read_text()
    assert r"\$\textbackslash{}frac\$ \textbar{} 50\% {[}b{]}\&" in (folder / "comparison.tex").read_text()


def test_a_failed_variant_shows_in_the_status_and_the_rest_is_written(project):
    status, out, err = project.cli(
        "compare", "toy.yaml", "--vary", "learner.fault=none,raise", "--json", "--out", "o"
    )
    assert status == 1
    assert [row["recall"] for row in json.loads(out)["rows"]] == [1, None]
    assert "Error: learner.fault=raise:" in err
    assert "on purpose" in Path("o/comparison.html").read_text()


def test_predictions_alone_can_be_compared(project):
    arguments = ["--test", "test.jsonl", "--pred", "a=test.jsonl", "--pred", "test.jsonl", "--json"]
    status, out, _ = project.cli("compare", *arguments)
    assert (status, [row["variant"] for row in json.loads(out)["rows"]]) == (0, ["a", "test.jsonl"])


def test_own_files_replace_the_recipes(project):
    _, out, _ = project.cli("compare", "toy.yaml", "--train", "test.jsonl", "--test", "train.jsonl", "--json")
    assert (json.loads(out)["documents"], len(project.events("fit")[0])) == (60, 30)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "toy.py"], "it is a file"),
        (["--folds", "2", "--test", "test.jsonl"], "Leave out one"),
        (["--pred", "a=test.jsonl", "--pred", "a=test.jsonl"], "different name"),
        (["--pred", "a=missing.jsonl"], "missing.jsonl"),
    ],
)
def test_mistakes_are_found_before_training(project, arguments, message):
    status, _, err = project.cli("compare", "toy.yaml", *arguments)
    assert (status, project.events("fit")) == (1, [])
    assert message in err
    assert not Path("runs").exists()
