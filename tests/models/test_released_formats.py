import json
from pathlib import Path

import pytest

import nerkit

MODELS = sorted(Path(__file__).parent.glob("format*/*.nerkit"))


@pytest.mark.parametrize("path", MODELS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_opens_and_tags_as_when_it_was_saved(path):
    expected = json.loads(path.with_name("expected.json").read_text())
    wanted = [mention for document in expected["mentions"][path.stem] for mention in document]
    found = [each for document in nerkit.load(path).tag_many(expected["texts"]) for each in document.entities]
    assert [[each.start, each.end, each.label] for each in found] == [each[:3] for each in wanted] != []
    assert [each.score for each in found] == pytest.approx([each[3] for each in wanted], abs=2e-3)
