"""What every way of running jobs shares: a job's outcome, and the order in which outcomes are given."""

import contextvars
import logging
import pickle
import threading
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

from nerkit.errors import NerkitError
from nerkit.progress import log

Item = TypeVar("Item")
Value = TypeVar("Value")
Job = Callable[[Any, Any], Any]

# One slow job may hold back this many finished ones per worker before the others wait for it.
_FINISHED_PER_WORKER = 4


class WorkerError(NerkitError):
    """A worker died, or the cluster cannot be used."""


@dataclass
class Outcome(Generic[Value]):
    """How one job ended."""

    index: int
    """The place of its item among the items."""
    value: Value | None = None
    error: Exception | None = None
    messages: list[tuple[int, str]] = field(default_factory=list)
    """The level and text of what it logged in another process."""

    def result(self) -> Value:
        """The value, or else the error, raised."""
        if self.error is not None:
            raise self.error
        return cast(Value, self.value)

    def _logged(self) -> "Outcome[Value]":
        for level, message in self.messages:
            log.log(level, "%s", message)
        return self


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.messages: list[tuple[int, str]] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:  # A Dask worker runs several jobs at once.
            self.messages.append((record.levelno, record.getMessage()))


def run_in_worker(index: int, job: Job, shared: Any, item: Any) -> Outcome[Any]:
    """Run one job away from the user, keeping its log and its error for them."""
    collector = _Collector()
    log.setLevel(logging.INFO)
    log.propagate = False
    log.addHandler(collector)
    try:
        # An empty context, since a forked worker inherits the parent's progress bars.
        return Outcome(index, contextvars.Context().run(job, shared, item), None, collector.messages)
    except Exception as error:
        return Outcome(index, None, _portable(error), collector.messages)
    finally:
        log.removeHandler(collector)


def _portable(error: Exception) -> Exception:
    if not isinstance(error, NerkitError):
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
    try:
        return cast(Exception, pickle.loads(pickle.dumps(error)))
    except Exception:
        return WorkerError(f"{type(error).__name__}: {error}")


class Executor(ABC):
    """Runs `job(shared, item)` for each item, taking items only as workers come free.

    The job is a module-level function; it, the items and the values must be picklable.
    """

    capacity: int
    """How many jobs may be under way at once."""
    is_local = True

    @abstractmethod
    def _start(self, index: int, job: Job, item: Any) -> None: ...

    @abstractmethod
    def _next_outcome(self) -> Outcome[Any]: ...

    def close(self) -> None:  # noqa: B027
        """Stop whatever is still running."""

    def outcomes(self, job: Callable[[Any, Item], Value], items: Iterable[Item]) -> Iterator[Outcome[Value]]:
        """Each job's outcome as soon as it ends. One that fails, or whose worker dies, stops no other."""
        running = 0
        for index, item in enumerate(items):
            self._start(index, job, item)
            running += 1
            while running >= self.capacity:
                running -= 1
                yield self._next_outcome()._logged()
        for _ in range(running):
            yield self._next_outcome()._logged()

    def map(self, job: Callable[[Any, Item], Value], items: Iterable[Item]) -> Iterator[Value]:
        """The jobs' values in the order of the items. An error is raised where one process would raise it."""
        finished: dict[int, Outcome[Value]] = {}
        started = given = 0
        upcoming = _then_failure(items)
        item = next(upcoming)
        while given < started or not isinstance(item, _End):
            has_room = started - given - len(finished) < self.capacity
            if (
                has_room
                and not isinstance(item, _End)
                and len(finished) < _FINISHED_PER_WORKER * self.capacity
            ):
                self._start(started, job, item)
                started += 1
                item = next(upcoming)  # Read ahead while the workers work.
            elif given in finished:
                given += 1
                yield finished.pop(given - 1)._logged().result()
            else:
                outcome = self._next_outcome()
                finished[outcome.index] = outcome
        if item.error:
            raise item.error


@dataclass
class _End:
    error: Exception | None = None


def _then_failure(items: Iterable[Item]) -> Iterator[Item | _End]:
    try:
        yield from items
    except Exception as error:
        yield _End(error)
    else:
        yield _End()
