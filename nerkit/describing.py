"""A recipe's features at work: from a batch to what the learner is given."""

from collections.abc import Mapping
from functools import partial
from graphlib import TopologicalSorter

import numpy as np

from nerkit.assembly import Built
from nerkit.batch import Batch
from nerkit.columns import Categorical, Column, Columns, by_name
from nerkit.errors import RecipeError, suggestion
from nerkit.features import History, WordFeature
from nerkit.keys import fold_in
from nerkit.labels import Labels
from nerkit.learning import Gold, Inputs
from nerkit.recipe.parts import Recipe, Term
from nerkit.word_cache import WordCache

Computed = dict[str, dict[str, Column]]
"""Each feature's columns."""

_NO_VALUE = np.zeros(1, np.uint64)


class Describer:
    """Runs the features, each after those that it reads, and applies windows and conjunctions."""

    def __init__(self, recipe: Recipe, features: Mapping[str, Built]) -> None:
        self._recipe = recipe
        self.features = features
        components = {name: built.component for name, built in features.items()}
        histories = [each for each in components.values() if isinstance(each, History)]
        self._history = tuple(sorted({offset for each in histories for offset in each.offsets}))
        self._reads = {name: getattr(each, "reads", ()) for name, each in components.items()}
        self._order = list(TopologicalSorter(self._reads).static_order())
        self.fitted: list[str] = []
        """The features whose columns depend on the training labels."""
        for name in self._order:
            if getattr(components[name], "fitted", False) or set(self._reads[name]) & set(self.fitted):
                self.fitted.append(name)

    def label_free(self, batch: Batch) -> Computed:
        """The columns that all folds can share."""
        computed: Computed = {}
        for name in self._order:
            if name not in self.fitted:
                computed[name] = self._columns(name, batch, computed)
        return computed

    def compute(self, batch: Batch, known: Computed | None = None, gold: Gold | None = None) -> Computed:
        """All columns, given the label-free ones if they are `known`. With `gold`, features are fitted."""
        computed = self.label_free(batch) if known is None else dict(known)
        for name in self.fitted:
            computed[name] = self._columns(name, batch, computed, gold)
        return computed

    def inputs(self, batch: Batch, computed: Computed, labels: Labels) -> Inputs:
        """The columns as the learner sees them, in the recipe's order."""
        every = {name: column for feature in self.features for name, column in computed[feature].items()}
        columns: dict[str, Column] = {}
        windows = {}
        for feature in self.features:
            if window := tuple(self._recipe.windows.get(feature, self._recipe.window)):
                for name in sorted(computed[feature]):
                    columns[name], windows[name] = every[name], window
        for terms in self._recipe.conjunctions:
            name = " ".join(map(str, terms))
            columns[name], windows[name] = _conjunction(terms, every, batch), (0,)
        return Inputs(batch, columns, windows, self._history, labels)

    def check_conjunctions(self, computed: Computed) -> None:
        """Columns are known by name only once features have run."""
        single = [
            n for each in computed.values() for n, column in each.items() if type(column) is Categorical
        ]
        for term in (term for terms in self._recipe.conjunctions for term in terms):
            if term.column not in single:
                raise RecipeError(
                    f"{self._recipe.name}: conjunctions: {term.column!r} is not a column with one value per "
                    f"token. {suggestion(term.column, single)}"
                )

    def _columns(
        self, name: str, batch: Batch, computed: Computed, gold: Gold | None = None
    ) -> dict[str, Column]:
        built = self.features[name]
        feature = built.component
        if isinstance(feature, History):
            return {}
        with built.blamed("describing", batch.documents):
            if isinstance(feature, WordFeature):
                return batch.vocabulary.cache(built, partial(WordCache, name, feature)).columns(batch)
            read = {part: column for other in self._reads[name] for part, column in computed[other].items()}
            if gold is not None and feature.fitted:
                return by_name(name, feature.fit_transform(batch, read, gold), len(batch))
            return by_name(name, feature.transform(batch, read), len(batch))


def _conjunction(terms: tuple[Term, ...], columns: Columns, batch: Batch) -> Categorical:
    keys = np.zeros(len(batch), np.uint64)
    for name, offset in terms:
        column = columns.get(name) or Categorical(np.zeros(len(batch), np.int32), _NO_VALUE)
        assert isinstance(column, Categorical)
        fold_in(keys, column.keys, column.rows, batch.sentence_bounds, offset)
    return Categorical(np.arange(len(batch), dtype=np.int32), keys)
