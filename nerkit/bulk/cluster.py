"""Jobs on a Dask cluster, whose workers need nerkit installed and the same files at the same paths."""

import pickle
import uuid
import warnings
from functools import lru_cache
from typing import Any

from nerkit.bulk.jobs import Executor, Job, Outcome, WorkerError, run_in_worker
from nerkit.progress import log

_SECONDS_TO_CONNECT = 10
_JOBS_PER_THREAD = 2
_unpickled = lru_cache(maxsize=1)(pickle.loads)


def _run(index: int, packed: bytes, packed_shared: bytes) -> Outcome[Any]:
    job, item = pickle.loads(packed)
    return run_in_worker(index, job, _unpickled(packed_shared), item)


class Cluster(Executor):
    """Dask runs a job again when its worker dies, so a job must be safe to run twice."""

    is_local = False

    def __init__(self, address: str, shared: Any) -> None:
        try:
            import distributed
        except ImportError:
            raise WorkerError("A scheduler needs Dask. Install it: pip install 'dask[distributed]'") from None
        try:
            self._client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise WorkerError(
                f"Cannot reach a Dask scheduler at {address}: {error}. Check the address, and that it runs."
            ) from None
        self._address = address
        self._running: dict[Any, int] = {}
        self._ended = distributed.as_completed(loop=self._client.loop)
        self._count_threads()
        if not self._client.nthreads():
            log.warning("The scheduler at %s has no workers yet. Waiting for one to join.", address)
        # A task, not scattered data: the scheduler can make it again after losing the worker that held it.
        self._shared = self._submit(bytes, pickle.dumps(shared))

    def _count_threads(self) -> None:
        self.capacity = _JOBS_PER_THREAD * max(1, sum(self._client.nthreads().values()))

    def _submit(self, function: Any, *arguments: Any) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(function, *arguments, key=f"nerkit-{uuid.uuid4().hex}")

    def _start(self, index: int, job: Job, item: Any) -> None:
        # Pickled, so that Dask neither searches the item for tasks nor unpickles it on the scheduler.
        future = self._submit(_run, index, pickle.dumps((job, item)), self._shared)
        self._running[future] = index
        self._ended.add(future)

    def _next_outcome(self) -> Outcome[Any]:
        future = next(self._ended)
        index = self._running.pop(future)
        try:
            outcome: Outcome[Any] = future.result()
            self._count_threads()  # Workers come and go.
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".rstrip(". ")
            message = f"A job failed on the cluster at {self._address}: {cause}. See its workers' logs."
            return Outcome(index, error=WorkerError(message))
        return outcome

    def close(self) -> None:
        self._client.close()
