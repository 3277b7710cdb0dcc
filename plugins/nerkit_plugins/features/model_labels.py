"""Another model's mentions as a feature."""

import numpy as np

import nerkit


class ModelLabels(nerkit.ContextFeature):
    """The label of the mention in which another model puts the token, or O.

    `source` is a model, or a recipe, which is then trained on its own data. That data must not hold the
    documents that this recipe learns from, or the labels would be better in training than ever after.
    """

    def __init__(self, source: nerkit.Source = nerkit.default("gene"), as_one: bool = False) -> None:
        self._source, self._as_one = source, as_one

    def prepare(self) -> None:
        self._model = nerkit.model_of(self._source)

    def state(self) -> nerkit.State:
        return {"model": self._model.to_bytes()}

    def restore(self, saved: nerkit.Saved) -> None:
        self._model = nerkit.Model.from_bytes(saved.value("model", bytes), self._source.plugins)

    def transform(self, batch: nerkit.Batch, columns: nerkit.Columns) -> nerkit.Categorical:
        types, rows = self._model.labels.types, np.zeros(len(batch), np.int32)
        found = [document.entities for document in self._model.tag_many(batch.documents)]
        mentions, _ = nerkit.place(found, batch, types)
        kinds = np.repeat(mentions.types + 1, mentions.ends - mentions.starts)
        rows[nerkit.ranges(mentions.starts, mentions.ends)] = 1 if self._as_one else kinds
        return nerkit.Categorical.of(("O", "name") if self._as_one else ("O", *types), rows)
