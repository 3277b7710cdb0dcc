"""A run: train a recipe, tag its test data and score the result."""

import json
from dataclasses import dataclass
from typing import Any

from nerkit.document import Document
from nerkit.errors import RecipeError
from nerkit.evaluation.analysis import Analysis, analyse
from nerkit.evaluation.predictions import tagged
from nerkit.evaluation.protocol import Protocol, data_names, data_notices, overlap_notices, rehearse
from nerkit.evaluation.scoring import Alignment
from nerkit.io import render, writer_for
from nerkit.model import Model
from nerkit.progress import Listener, Stage, listening, stage
from nerkit.recipe import Recipe
from nerkit.report.analysis_page import analysis_page
from nerkit.report.analysis_tables import rule_note, scores_table
from nerkit.report.tables import Table
from nerkit.training import TrainingSet, read_split

FILE_NAMES = ("model.nerkit", "predictions.jsonl", "metrics.json", "report.html")


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    model: Model
    predictions: list[Document]
    analysis: Analysis
    notices: list[str]
    stages: list[Stage]
    """In the order that they started."""

    def summary(self) -> Table:
        rows = [(self.recipe.name, self.analysis.scores.as_json())]
        if self.recipe.published:
            rows.append((self.recipe.published.get("source") or "published", self.recipe.published))
        title = f"Scores on {data_names(self.recipe, 'test')}, {self.analysis.scores.rule} rule"
        return scores_table(title, "system", rows, rule_note(self.analysis))

    def metrics(self) -> dict[str, Any]:
        stages = [{"name": each.name, "depth": each.depth, "seconds": each.seconds} for each in self.stages]
        return self.analysis.as_json() | {
            "sample": self.recipe.sample,
            "published": self.recipe.published,
            "notices": self.notices,
            "stages": stages,
            "recipe": self.recipe.resolved(portable=True),
        }

    def files(self) -> dict[str, bytes]:
        """The content of each of `FILE_NAMES`."""
        with stage("Packing the results"):
            recipe, writer = self.recipe, writer_for(FILE_NAMES[1])
            predictions = b"".join(writer.assemble(render(self.predictions, writer).parts))
            page = analysis_page(
                *(self.analysis, self.summary(), recipe.name, recipe.description, self.notices),
                *(recipe.to_yaml(portable=True), self.stages),
            )
            metrics = f"{json.dumps(self.metrics(), indent=2)}\n".encode()
            return dict(zip(FILE_NAMES, (self.model.to_bytes(), predictions, metrics, page), strict=True))


class _Stages(Listener):
    def __init__(self) -> None:
        self.all: list[Stage] = []

    def started(self, stage: Stage) -> None:
        self.all.append(stage)


def run_recipe(recipe: Recipe) -> Run:
    """Every file is read, and the test data checked, before the training starts."""
    for split in ("train", "test"):
        if not recipe.data[split]:
            raise RecipeError(f"The recipe {recipe.name} has no {split} data. Give --{split} FILE.")
    protocol, stages = Protocol.of(recipe), _Stages()
    with listening(stages):
        test, training, dev = (read_split(recipe, split) for split in ("test", "train", "dev"))
        protocol.check(training, test)
        with stage("Training"):
            training_set = TrainingSet(recipe, training)
            rehearse(training_set, test)
            model = training_set.fit(dev=dev)
            del training_set
        predictions = tagged(model, test)
        with stage("Scoring"):
            analysis = analyse(Alignment(test, predictions, protocol.view), protocol.rule, training)
    model.info["scores"] = [{"data": data_names(recipe, "test"), **analysis.scores.as_json()}]
    notices = data_notices([recipe]) + overlap_notices(training, test)
    return Run(recipe, model, predictions, analysis, notices, stages.all)
