import random
import resource
import signal
import subprocess
import sys
import time

import pytest

import nerkit


def start(cases, path, **options):
    words = ["train", "default", "--train", cases / "27_train.conll", "-o", path]
    return subprocess.Popen(
        [sys.executable, "-m", "nerkit", *words], stderr=subprocess.PIPE, text=True, **options
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_killed_training_leaves_the_earlier_model_or_a_whole_one(seed, cases, tmp_path):
    (path := tmp_path / "model").write_bytes(b"earlier")
    with start(cases, path) as run:
        time.sleep(random.Random(seed).uniform(0, 3))
        run.send_signal(signal.SIGKILL)
    assert path.read_bytes() == b"earlier" or nerkit.load(path).labels.types


def test_a_full_disk_gives_one_message_and_leaves_the_earlier_model(cases, tmp_path):
    (path := tmp_path / "model").write_bytes(b"earlier")
    with start(
        cases, path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))
    ) as run:
        error = run.communicate()[1]
    assert run.returncode == 1 and "Cannot write" in error and "Traceback" not in error
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"earlier"]
