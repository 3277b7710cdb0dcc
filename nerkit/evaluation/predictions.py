"""Predictions for gold documents: read from another tool's file, or made by a model."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from nerkit.document import Document
from nerkit.errors import InputError
from nerkit.evaluation.rules import Reading
from nerkit.progress import stage

if TYPE_CHECKING:
    from nerkit.model import Model


def tagged(model: "Model", gold: Sequence[Document]) -> list[Document]:
    predicted = []
    with stage("Tagging the test data", len(gold)) as progress:
        for document in model.tag_many(each.unlabelled() for each in gold):
            predicted.append(document)
            progress.advance()
    return predicted


def above(predicted: list[Document], min_score: float) -> list[Document]:
    """The predictions without their less certain mentions."""
    if not min_score:
        return predicted
    if any(entity.score is None for document in predicted for entity in document.entities):
        raise InputError("Some predictions have no score, so --min-score cannot choose among them.")
    return [
        structs.replace(document, entities=[e for e in document.entities if (e.score or 0) >= min_score])
        for document in predicted
    ]


def reading_of(predicted: Iterable[Document], strict: bool) -> Reading | None:
    """The rule to name where the predictions may have been a label for each token."""
    by_token = any(each.tokens and each.entities and each.entities[0].score is None for each in predicted)
    return "strict" if strict else "lenient" if by_token else None
