import os
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest


@pytest.fixture
def cluster(tmp_path):
    """A real Dask scheduler on loopback, with two workers in processes of their own."""
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 0, "host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options, scheduler_kwargs={"dashboard": False}) as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
        command += ["--host=127.0.0.1", "--nthreads=1", "--no-nanny", "--no-dashboard"]
        command += ["--dashboard-address=127.0.0.1:0", f"--local-directory={tmp_path / 'dask'}"]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        workers = [subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            deadline = time.monotonic() + 120
            while len(local.scheduler.workers) < 2 and time.monotonic() < deadline:
                time.sleep(0.05)
            yield SimpleNamespace(address=local.scheduler_address, workers=workers)
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
