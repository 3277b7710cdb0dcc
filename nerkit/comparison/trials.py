"""One trial: a variant trained on some documents and tried on others. This is what workers run."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from nerkit.document import Document, Span
from nerkit.evaluation.protocol import rehearse
from nerkit.kernels import Array
from nerkit.recipe import Recipe
from nerkit.training import TrainingSet

_WARM_UP = 5


class Found(Struct, frozen=True, array_like=True, gc=False):
    """A predicted mention, without its text."""

    start: int
    end: int
    label: str
    fragments: tuple[Span, ...]


class Result(Struct, frozen=True):
    """What a trial leaves. Times are seconds of one processor."""

    found: list[list[Found]]
    """The mentions in each document that was tagged."""
    training_seconds: float
    tagging_seconds: float
    model_bytes: int | None
    """Measured in the first fold only, since packing a model takes time."""


class Entrant(NamedTuple):
    """A variant with its documents."""

    recipe: Recipe
    train: Sequence[Document]
    dev: Sequence[Document]


class Trial(NamedTuple):
    entrant: int
    fold: int


class _Prepared(NamedTuple):
    entrant: int
    training_set: TrainingSet
    seconds: float


@dataclass
class Bench:
    """What every worker is given, once."""

    entrants: Sequence[Entrant]
    gold: Sequence[Document]
    folds: Array | None
    """Each gold document's fold. None where they are a test set."""
    prepared: dict[int, _Prepared] = field(default_factory=dict)
    """For each thread, the label-free work on the variant that it tried last."""

    def tagged_in(self, fold: int) -> list[int]:
        """The indices of the gold documents that a fold tags."""
        if self.folds is None:
            return list(range(len(self.gold)))
        return [int(index) for index in np.flatnonzero(self.folds == fold)]


def run_trial(bench: Bench, trial: Trial) -> Result:
    entrant = bench.entrants[trial.entrant]
    prepared = _prepared(bench, trial.entrant)
    began = _clock()
    indices = None if bench.folds is None else np.flatnonzero(bench.folds != trial.fold)
    model = prepared.training_set.fit(indices, entrant.dev or None)
    training_seconds = prepared.seconds + _clock() - began
    list(model.tag_many(entrant.train[:_WARM_UP]))  # Loading compiled code is not tagging.
    documents = [bench.gold[index].unlabelled() for index in bench.tagged_in(trial.fold)]
    began = _clock()
    tagged = list(model.tag_many(documents))
    tagging_seconds = _clock() - began
    return Result(
        [[Found(e.start, e.end, e.label, e.fragments) for e in document.entities] for document in tagged],
        training_seconds,
        tagging_seconds,
        None if trial.fold else len(model.to_bytes()),
    )


def _prepared(bench: Bench, index: int) -> _Prepared:
    thread = threading.get_ident()
    if thread not in bench.prepared or bench.prepared[thread].entrant != index:
        bench.prepared.pop(thread, None)  # Free the last variant's memory first.
        began = _clock()
        training_set = TrainingSet(bench.entrants[index].recipe, bench.entrants[index].train)
        training_set.described  # noqa: B018 - computed on first use, which would otherwise be one fold's
        bench.prepared[thread] = _Prepared(index, training_set, _clock() - began)
        rehearse(training_set, bench.gold)
    return bench.prepared[thread]


def _clock() -> float:
    """Processor time, which other jobs do not disturb. A cluster's worker runs several trials in threads."""
    return (
        time.process_time() if threading.current_thread() is threading.main_thread() else time.thread_time()
    )
