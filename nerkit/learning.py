"""What a learner is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from nerkit.batch import Batch, Mentions
from nerkit.columns import Columns
from nerkit.components import Component
from nerkit.document import Document
from nerkit.kernels import Array
from nerkit.labels import Labels


@dataclass(frozen=True, eq=False)
class Inputs:
    """A batch as the recipe's features describe it."""

    batch: Batch
    columns: Columns
    """The columns that have a window, conjunctions among them. One in which no word has a value yet may
    be missing."""
    windows: Mapping[str, tuple[int, ...]]
    """For each column, the offsets of the neighbours whose values describe a token."""
    history: tuple[int, ...]
    """The negative offsets of the earlier labels that the recipe asks for."""
    labels: Labels


@dataclass(frozen=True, eq=False)
class Gold:
    """The right answers for a batch."""

    labels: Labels
    ids: Array
    """int32: each token's index into `labels.names`."""
    mentions: Mentions
    """The mentions that `ids` spell out."""
    documents: Sequence[Document]
    """The documents with all their annotations."""
    alternatives: Mentions
    """Other spans that the corpus accepts for the mentions that they overlap."""


class Examples(NamedTuple):
    """Inputs with their right answers."""

    inputs: Inputs
    gold: Gold


@dataclass(frozen=True, eq=False)
class Task:
    """One training job."""

    train: Examples
    seed: int
    """The only source of randomness that a learner may use."""
    dev: Examples | None = None
    """Development data, for stopping early or choosing options. Never to be trained on."""
    sample: Array | None = None
    """Where the recipe samples, the indices of the training tokens that a token classifier learns from."""
    start: Labels | None = None
    """Set when fine-tuning, to the labels of the model whose state the learner has just been restored to."""


class Prediction(NamedTuple):
    """A learner's answer for each token."""

    ids: Array
    """Integer indices into `labels.names`."""
    scores: Array
    """Confidence from 0 to 1. A mention's score is the lowest among its tokens."""


class Explanation(NamedTuple):
    """How much one thing spoke for a token's label, against the runner-up."""

    column: str
    offset: int
    weight: float


class Learner(Component, ABC):
    """Learns to label tokens."""

    can_resume: ClassVar[bool] = False
    """Whether `fit` honours `task.start`, so that `nerkit train --init` works."""

    @abstractmethod
    def fit(self, task: Task) -> None:
        """Learn. The same task must give the same state."""

    @abstractmethod
    def predict(self, inputs: Inputs) -> Prediction:
        """Label a batch, which has at least one token. Threads may call this at the same time."""

    def explain(self, inputs: Inputs, token: int) -> list[Explanation]:
        """What decided a token's label, if the learner can say."""
        return []
