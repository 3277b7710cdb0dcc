"""The three kinds of feature: word, context and history."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from nerkit.batch import Batch
from nerkit.columns import Column, Columns
from nerkit.components import Component

if TYPE_CHECKING:
    from nerkit.learning import Gold


class Feature(Component):
    """Describes tokens to the learner. Subclass one of its three kinds."""


class WordFeature(Feature, ABC):
    """A pure function of the word. `@nerkit.word_feature` makes one from a function of a single word."""

    @abstractmethod
    def compute(self, words: Sequence[str]) -> Column | Columns:
        """A column, or several by name, whose "tokens" are these distinct words. The engine caches it.

        The words come as `Substrings`, so a feature may work on their code points in bulk.
        """


class ContextFeature(Feature, ABC):
    """Maps a batch to columns. It may look at the whole of a token's document, and at nothing beyond."""

    reads: Sequence[str] = ()
    """Other features of the recipe whose columns this one is given."""

    @abstractmethod
    def transform(self, batch: Batch, columns: Columns) -> Column | Columns:
        """A column, or several by name."""

    def fit(self, batch: Batch, columns: Columns, gold: "Gold") -> None:
        """Learn from the training labels, replacing whatever was learned before."""

    def fit_transform(self, batch: Batch, columns: Columns, gold: "Gold") -> Column | Columns:
        """The training columns. Override it to keep a token's own label out of its value."""
        self.fit(batch, columns, gold)
        return self.transform(batch, columns)

    @property
    def fitted(self) -> bool:
        """Whether it learns from labels, and so must be fitted inside each fold."""
        kind = type(self)
        return kind.fit is not ContextFeature.fit or kind.fit_transform is not ContextFeature.fit_transform


class History(Feature):
    """Names earlier labels by their negative offsets. The learner decides how to use them."""

    def __init__(self, offsets: Sequence[int]) -> None:
        if not all(-16 <= offset < 0 for offset in offsets):
            raise ValueError("offsets of earlier labels must be from -16 to -1")
        self.offsets = tuple(offsets)
