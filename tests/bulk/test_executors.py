import importlib
import operator
import os
import signal
import socket
import subprocess
import sys

import pytest

from nerkit.bulk.executors import WorkerError, executor
from nerkit.errors import InputError

# Spawned and remote workers import jobs by name, which they cannot do from a test module.
JOBS = """
import os, signal, time
import nerkit

def nap(shared, seconds):
    time.sleep(seconds)
    nerkit.log.warning("slept %s", seconds)
    return seconds

def risky(shared, item):
    if item == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if item == "raise":
        raise nerkit.InputError("bad item")
    return shared + item

def die_once(marker, item):
    if item == 3 and not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return item

def blas_threads(shared, item):
    import numpy, threadpoolctl
    return {pool["num_threads"] for pool in threadpoolctl.threadpool_info()}

def write_slowly(shared, path):
    with nerkit.atomic_write(path):
        print(os.getpid(), flush=True)
        time.sleep(600)
"""
WAYS = [(1, None), (2, "fork"), (2, "spawn")]


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    (tmp_path / "some_jobs.py").write_text(JOBS)
    monkeypatch.syspath_prepend(tmp_path)
    return importlib.import_module("some_jobs")


@pytest.mark.parametrize(("count", "method"), WAYS)
def test_values_and_messages_come_in_the_order_of_the_items(jobs, count, method, caplog):
    naps = [0.2, 0.0, 0.01, 0.0, 0.02]
    with executor(count, start_method=method) as workers:
        assert list(workers.map(jobs.nap, naps)) == naps
    assert caplog.messages == [f"slept {seconds}" for seconds in naps]


@pytest.mark.parametrize("count", [1, 2])
def test_a_failing_job_stops_no_other(jobs, count):
    with executor(count, shared="x", start_method="fork") as workers:
        outcomes = {each.index: each for each in workers.outcomes(jobs.risky, ["a", "raise", "b"])}
    assert [outcomes[0].result(), outcomes[2].result()] == ["xa", "xb"]
    with pytest.raises(InputError, match="bad item"):
        outcomes[1].result()


def test_a_dead_worker_fails_its_own_job_and_is_replaced(jobs):
    with executor(2, shared="x", start_method="fork") as workers:
        outcomes = sorted(workers.outcomes(jobs.risky, ["die", "die", "a", "b"]), key=lambda each: each.index)
    assert [each.value for each in outcomes] == [None, None, "xa", "xb"]
    with pytest.raises(WorkerError, match="killed by signal 9"):
        outcomes[0].result()


def test_items_are_taken_as_needed_and_their_error_comes_last():
    taken = []

    def items():
        for number in range(200):
            taken.append(number)
            yield number
        raise InputError("cut short")

    given = 0
    with executor(2, shared=1, start_method="fork") as workers, pytest.raises(InputError, match="cut short"):
        for given in workers.map(operator.add, items()):
            assert len(taken) - given < 15
    assert given == 200


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_use_one_blas_thread(jobs, method, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    with executor(2, start_method=method) as workers:
        assert list(workers.map(jobs.blas_threads, [0])) == [{1}]


def test_workers_clean_up_and_end_when_the_parent_is_killed(jobs, tmp_path):
    script = (
        "import some_jobs; from nerkit.bulk.executors import executor\n"
        "with executor(2) as workers: list(workers.map(some_jobs.write_slowly, ['out/a', 'out/b']))"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stdout=subprocess.PIPE) as parent:
        assert len({parent.stdout.readline() for _ in range(2)}) == 2
        os.kill(parent.pid, signal.SIGKILL)
        assert parent.stdout.read() == b""  # It ends once no worker holds it open.
    assert list((tmp_path / "out").iterdir()) == []


def test_dask_runs_a_job_again_when_its_worker_is_killed(jobs, cluster, tmp_path, caplog):
    with executor(scheduler=cluster.address, shared=tmp_path / "died") as workers:
        assert list(workers.map(jobs.die_once, range(12))) == list(range(12))
        assert [each.result() for each in workers.outcomes(jobs.nap, [0])] == [0]
    assert "slept 0" in caplog.messages
    assert sorted(worker.poll() or 0 for worker in cluster.workers) == [-signal.SIGKILL, 0]


def test_a_scheduler_that_is_not_there(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("nerkit.bulk.cluster._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(WorkerError, match="Cannot reach a Dask scheduler at tcp://127"):
            executor(scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")
