"""One way to run jobs in this process, in several, or on a Dask cluster.

with executor(jobs, scheduler, shared=corpus) as workers:
    for outcome in workers.outcomes(fit_fold, range(10)):  # fit_fold(corpus, fold)
        ...
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Any

from nerkit.bulk.jobs import Executor, Item, Job, Outcome, Value, WorkerError

__all__ = ["Executor", "Outcome", "WorkerError", "executor"]


class _ThisProcess(Executor):
    capacity = 1

    def __init__(self, shared: Any) -> None:
        self._shared = shared

    def _start(self, index: int, job: Job, item: Any) -> None:
        try:
            self._outcome = Outcome(index, job(self._shared, item))
        except Exception as error:
            self._outcome = Outcome(index, error=error)

    def _next_outcome(self) -> Outcome[Any]:
        return self._outcome

    def map(self, job: Callable[[Any, Item], Value], items: Iterable[Item]) -> Iterator[Value]:
        return (job(self._shared, item) for item in items)


def executor(
    jobs: int = 1, scheduler: str | None = None, *, shared: Any = None, start_method: str | None = None
) -> closing[Executor]:
    """Workers for a `with` block: a Dask scheduler's, or `jobs` local processes, or for one job this process.

    Each worker gets `shared` once. `start_method` is `fork` or `spawn`; by default processes are forked where
    that is safe, which it is not once a progress bar runs: enter this block before a `stage`.
    """
    if scheduler:
        from nerkit.bulk.cluster import Cluster

        return closing(Cluster(scheduler, shared))
    if jobs > 1:
        from nerkit.bulk.processes import Processes

        return closing(Processes(jobs, shared, start_method))
    return closing(_ThisProcess(shared))
