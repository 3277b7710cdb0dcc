"""Why a model labelled each token as it did."""

from typing import NamedTuple

from nerkit.kernels import too_small_to_compile, uncompiled
from nerkit.model import Model


class Reason(NamedTuple):
    """One column at one offset, its value there, and how much it spoke for the label against the runner-up."""

    column: str
    offset: int
    value: str
    weight: float


class Explained(NamedTuple):
    token: str
    label: str
    """The learner's, before any post-processor."""
    score: float
    columns: dict[str, list[str]]
    reasons: list[Reason]


def explain(model: Model, text: str, most: int) -> list[Explained]:
    """Each token with its columns and the `most` weightiest reasons for its label."""
    with uncompiled(too_small_to_compile(len(text) ** 2 // 4)):  # Each token costs a pass over all of them.
        batch = model.batch([text])
        if not len(batch):
            return []
        inputs = model.inputs(batch)
        ids, scores = model.learner.predict(inputs)
        words, names = batch.words(), model.labels.names

        def value(column: str, token: int, offset: int) -> str:
            if not -batch.before[token] <= offset <= batch.after[token]:
                return "(outside)"
            if column == "history":
                return str(names[ids[token + offset]])
            shown = inputs.columns[column].shown(token + offset) if column in inputs.columns else []
            # A hash, or a long list, says less than the word that has it.
            return shown[0] if len(shown) == 1 and shown[0][:1] != "#" else f"of {words[token + offset]}"

        explained = []
        for token, word in enumerate(words):
            weights = sorted(model.learner.explain(inputs, token), key=lambda each: -abs(each.weight))[:most]
            reasons = [
                Reason(name, at, value(name, token, at), round(weight, 3)) for name, at, weight in weights
            ]
            columns = {name: column.shown(token) for name, column in inputs.columns.items()}
            explained.append(
                Explained(word, names[ids[token]], round(float(scores[token]), 4), columns, reasons)
            )
        return explained
