"""Jobs in local processes.

Each worker has a pipe of its own. The standard pools share one, so they cannot tell which job lost its
worker, and they wait for ever if it died while sending a result.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, NoReturn, cast

from nerkit.bulk.jobs import Executor, Job, Outcome, WorkerError, run_in_worker
from nerkit.progress import log

_SECONDS_TO_CLEAN_UP = 2.0
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def _exit(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise SystemExit(1)  # Unwinding removes half-written files.


def _follow_parent() -> None:
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_SECONDS_TO_CLEAN_UP)  # A compiled loop hears no signal.
    os._exit(1)


def _serve(pipe: Connection, shared: Any, forked: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the parent answers it.
    signal.signal(signal.SIGTERM, _exit)
    threading.Thread(target=_follow_parent, daemon=True).start()
    log.handlers.clear()
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    if "numpy" in sys.modules:
        from threadpoolctl import threadpool_limits

        threadpool_limits(1)
    with suppress(EOFError, ConnectionError):
        if not forked:
            shared = pipe.recv()
        while True:
            index, job, item = pipe.recv()
            pipe.send(run_in_worker(index, job, shared, item))


class Processes(Executor):
    """A fixed number of workers. One that dies fails its own job, and is replaced."""

    def __init__(self, jobs: int, shared: Any, start_method: str | None) -> None:
        self.capacity = jobs
        self._shared = shared
        self._start_method = start_method
        self._processes: dict[Connection, BaseProcess] = {}
        self._waiting_for_shared: set[Connection] = set()
        self._running: dict[Connection, int] = {}
        for _ in range(jobs):
            self._add_worker()

    def _add_worker(self) -> Connection:
        safe_to_fork = sys.platform == "linux" and threading.active_count() == 1
        method = self._start_method or ("fork" if safe_to_fork else "spawn")
        context: Any = multiprocessing.get_context(method)
        ours, theirs = context.Pipe()
        forked = method == "fork"
        process = context.Process(target=_serve, args=(theirs, self._shared if forked else None, forked))
        process.daemon = True
        process.start()
        theirs.close()
        self._processes[ours] = process
        if not forked:
            self._waiting_for_shared.add(ours)
        return cast(Connection, ours)

    def _start(self, index: int, job: Job, item: Any) -> None:
        pipe = (
            next((pipe for pipe in self._processes if pipe not in self._running), None) or self._add_worker()
        )
        self._running[pipe] = index
        with suppress(ConnectionError):  # The worker is dead, as reading its outcome will show.
            if pipe in self._waiting_for_shared:
                self._waiting_for_shared.remove(pipe)
                pipe.send(self._shared)
            pipe.send((index, job, item))

    def _next_outcome(self) -> Outcome[Any]:
        pipe = cast(Connection, wait(list(self._running))[0])
        index = self._running.pop(pipe)
        try:
            return cast(Outcome[Any], pipe.recv())
        except (EOFError, OSError):
            status = self._reap(pipe)
        cause = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        remedy = "If memory ran out, use fewer jobs."
        return Outcome(index, error=WorkerError(f"A worker process {cause}. {remedy}"))

    def _reap(self, pipe: Connection) -> int:
        process = self._processes.pop(pipe)
        process.join(_SECONDS_TO_CLEAN_UP)
        process.kill()
        process.join()
        pipe.close()
        return process.exitcode or 0

    def close(self) -> None:
        for process in self._processes.values():
            process.terminate()
        for pipe in list(self._processes):
            self._reap(pipe)
