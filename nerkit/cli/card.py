"""A model's card, as text."""

from collections import defaultdict
from typing import TYPE_CHECKING

import msgspec

from nerkit.errors import ModelError

if TYPE_CHECKING:
    from nerkit.model import Model


class _Training(msgspec.Struct):
    data: list[str]
    sample: bool
    documents: int
    sentences: int
    mentions: dict[str, int]
    start: str | None = msgspec.field(name="from")


class _Score(msgspec.Struct):
    data: str
    rule: str
    precision: float
    recall: float
    f1: float


class _Credit(msgspec.Struct):
    data: str
    licence: str
    credit: str


class _Info(msgspec.Struct):
    distributions: dict[str, str]
    training: _Training
    credits: list[_Credit]
    scores: list[_Score] = []


def card(model: "Model", size: int) -> str:
    try:
        info = msgspec.convert(model.info, _Info)
    except msgspec.ValidationError as error:
        raise ModelError(f"The model's description of itself is damaged: {error}. Train it again.") from None
    recipe, training = model.recipe, info.training
    data = "the embedded sample" if training.sample else ", ".join(training.data) or "the user's documents"
    credited = defaultdict(list)
    for each in info.credits:
        credited[f"{each.credit} ({each.licence})"].append(each.data)
    sections = {
        "Labels": [f"{label}: {count:,} training mentions" for label, count in training.mentions.items()],
        "Trained on": [f"{data}: {training.documents:,} documents, {training.sentences:,} sentences"]
        + [f"going on from the model {training.start}"] * bool(training.start),
        "Scores": [
            f"{each.data}, {each.rule} rule: P {each.precision:.3f}, R {each.recall:.3f}, F {each.f1:.3f}"
            for each in info.scores
        ],
        "Known weaknesses": recipe.weaknesses,
        "Learner and features": [f"{recipe.learner.name} over {', '.join(recipe.features)}"],
        "Credits": [f"{', '.join(names)}: {credit}" for credit, names in credited.items()],
        "Needs": [f"{name} {version}".rstrip() for name, version in info.distributions.items()],
    }
    lines = [f"{recipe.name} ({size / 1e6:.1f} MB). {recipe.description}".rstrip()]
    for title, items in sections.items():
        lines += [f"\n{title}", *(f"  {item}" for item in items)] * bool(items)
    return "\n".join(lines)
