import errno
import json
from pathlib import Path

import lxml.html
import pytest

import nerkit

FILES = ["metrics.json", "model.nerkit", "predictions.jsonl", "report.html"]


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(Path(folder).iterdir())}


def test_a_run_writes_four_files_that_agree(project):
    status, out, _ = project.cli("run", "toy.yaml")
    assert (status, list(contents("runs/toy"))) == (0, FILES)
    metrics, gold = json.loads(Path("runs/toy/metrics.json").read_text()), list(nerkit.read("test.jsonl"))
    scores = nerkit.evaluate(gold, nerkit.read("runs/toy/predictions.jsonl"))
    model = nerkit.load("runs/toy/model.nerkit", ["toy.py"])
    assert scores == nerkit.evaluate(gold, model.tag_many(gold))
    assert scores.as_json().items() <= metrics.items()
    assert model.info["scores"] == [{"data": "test.jsonl", **scores.as_json()}]
    assert f"{scores.f1:.4f}\t60\t{scores.fp}\t0\nA paper\t\t\t0.4321" in out
    page = lxml.html.parse("runs/toy/report.html")
    assert "DNA" in page.xpath("//mark[@class='fp']/text()")
    assert "Training memory" in page.xpath("//td/text()")
    assert not page.xpath("//*[@src or @href]")


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (["--set", "seed=1"], True),
        (["--test", "train.jsonl"], False),
        (["--set", "scoring.rule=left"], False),
    ],
)
def test_the_published_row_needs_the_same_data_and_rule(project, change, shown):
    _, out, _ = project.cli("run", "toy.yaml", *change)
    assert ("A paper" in out) == shown
    assert not Path("runs/toy").exists()  # That belongs to the unchanged recipe.


def test_the_sample_says_so_and_is_not_set_beside_the_paper(project):
    data = "data: {train: bc2gm/train, test: bc2gm/test}"
    Path("paper.yaml").write_text(f"extends: toy.yaml\n{data}\npublished: {{source: A paper, f1: 0.5}}")
    status, out, err = project.cli("run", "paper.yaml", "--sample")
    report = Path("runs/paper-sample/report.html").read_text()
    assert status == 0
    assert "Scores on the sample" in out
    assert "model-labelled" in err
    assert "model-labelled" in report
    assert "A paper" not in out + report + Path("runs/paper-sample/metrics.json").read_text()


def test_text_stays_text_in_the_report(project):
    text = "<script>alert(1)</script> DNA & G1"
    entity = {"start": 32, "end": 34, "label": "Gene"}
    Path("test.jsonl").write_text(json.dumps({"id": "<img src=x>", "text": text, "entities": [entity]}))
    project.cli("run", "toy.yaml", "--set", 'description="<b id=mine>"', "--out", "out")
    page = lxml.html.parse("out/report.html")
    assert not page.xpath("//script | //img | //*[@id='mine']")
    assert text in page.getroot().text_content()


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        (["--out", "toy.py"], "", "it is a file"),
        (["--out", "toy.py/below"], "", "Cannot write"),
        (["--set", "data.test=null"], "", "no test data"),
        (["--test", "predictions.jsonl", "--out", "."], "", "is an input"),
        (["--test", "predictions.jsonl"], '{"id": "1", "text": "a"}\n{"id": ', "predictions.jsonl"),
        (["--test", "predictions.jsonl"], '{"id": "1", "text": "a"}\n', "no gold mentions"),
        (["--test", "predictions.jsonl"], "flu\tB-Disease\n", "scoring.as_one"),
    ],
)
def test_mistakes_are_found_before_training(project, arguments, content, message):
    Path("predictions.jsonl").write_text(content)
    status, _, err = project.cli("run", "toy.yaml", *arguments)
    assert (status, project.events("fit")) == (1, [])
    assert message in err
    assert not Path("runs").exists()


def test_missing_test_columns_are_found_before_the_whole_training(project):
    Path("a.conll").write_text("".join(f"G{n}\tNN\tB-Gene\nbinds\tVB\tO\n\n" for n in range(50)))
    Path("b.conll").write_text("G1\tB-Gene\nbinds\tO\n")
    status, _, err = project.cli(
        "run", "toy.yaml", "--train=a.conll", "--test=b.conll", "--set=features.columns={}"
    )
    assert (status, [len(fit) for fit in project.events("fit")]) == (1, [5])
    assert "needs 1 column" in err


def test_an_interrupted_or_failed_run_leaves_earlier_results_whole(project):
    project.cli("run", "toy.yaml", "--out", "out")
    before = contents("out")
    Path("fuse").write_text("0")
    assert project.cli("run", "toy.yaml", "--out", "out")[0] == 130
    assert project.cli("run", "toy.yaml", "--out", "out", "--set", "learner.fault=raise")[0] == 1
    assert contents("out") == before


@pytest.mark.parametrize("failing", [0, 3, 4, 7])
def test_a_failure_while_saving_leaves_earlier_results_whole(project, monkeypatch, failing):
    project.cli("run", "toy.yaml", "--out", "out")
    before, calls, replace = contents("out"), iter(range(99)), Path.replace

    def sometimes(source, target):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", sometimes)
    status, out, err = project.cli("run", "toy.yaml", "--out", "out", "--set", "features.capital=null")
    assert (status, contents("out")) == (1, before)
    assert "No space left" in err
    assert "Scores on" in out
