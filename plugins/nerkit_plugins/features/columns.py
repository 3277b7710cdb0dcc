"""Features that come ready-made in the input file."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

import nerkit

_MOST_COLUMNS = 10_000


class ExtraColumns(nerkit.ContextFeature):
    """The columns between the word and the label in a column file.

    `use` lists them by their place in the file, where the word is column 1. The default is all that the
    training file has.
    """

    def __init__(self, use: Sequence[int] = ()) -> None:
        if not all(2 <= place <= _MOST_COLUMNS for place in use):
            raise ValueError(f"use must list columns from 2 to {_MOST_COLUMNS}: column 1 is the word")
        self.use = tuple(use)
        self._width = 0

    def fit(self, batch: nerkit.Batch, columns: nerkit.Columns, gold: nerkit.Gold) -> None:
        self._width = max((len(document.columns) for document in batch.documents), default=0)

    def transform(self, batch: nerkit.Batch, columns: nerkit.Columns) -> nerkit.Columns:
        places = self.use or range(2, self._width + 2)
        if not places:
            return {}
        counts = np.diff(batch.document_bounds)
        documents = [document for document, count in zip(batch.documents, counts, strict=True) if count]
        self._check(documents, needed=max(places) - 1)
        rows = _source_tokens(documents, batch.starts, counts[counts > 0])
        return {
            str(place): nerkit.Categorical.of(
                list(chain.from_iterable(document.columns[place - 2] for document in documents)), rows
            )
            for place in places
        }

    def _check(self, documents: Sequence[nerkit.Document], needed: int) -> None:
        for document in documents:
            if len(document.columns) < needed:
                raise nerkit.InputError(
                    f"The feature `columns` needs {needed} column{'s' * (needed > 1)} between the word and "
                    f"the label, but document {document.id!r} has {len(document.columns)}. Give a column "
                    "file laid out like the training file. Its last column is always the label: where there "
                    "are no labels yet, add a column of O."
                )
        if not self.use and any(len(document.columns) > needed for document in documents):
            nerkit.log.warning(
                "The input has more columns than the training file had. Only the first %d after the word "
                "are used.",
                needed,
            )

    def state(self) -> nerkit.State:
        return {"width": self._width}

    def restore(self, saved: nerkit.Saved) -> None:
        self._width = saved.value("width", int)
        saved.require(0 <= self._width <= _MOST_COLUMNS, "width is out of range")


def _source_tokens(
    documents: Sequence[nerkit.Document], starts: nerkit.Array, counts: nerkit.Array
) -> nerkit.Array:
    """For each token, the source's token that it lies in, numbered through all the documents."""
    origins = nerkit.bounds_of([len(document.text) + 1 for document in documents])[:-1]
    own_starts = np.array([start for document in documents for start, _ in document.tokens], np.int64)
    own_starts += np.repeat(origins, [len(document.tokens) for document in documents])
    found = np.searchsorted(own_starts, starts + np.repeat(origins, counts), side="right")
    indexes: nerkit.Array = np.maximum(found - 1, 0)
    return indexes
