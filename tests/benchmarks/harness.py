"""What the benchmarks share. Each yields rows `(job, our seconds, peer, its seconds)`, and sentences."""

import gc
import os
import subprocess
import sys
import time
from functools import cache

import nerkit
from nerkit.data import catalogue
from nerkit.progress import Listener, listening


def timed(function, repeat=1):
    """The least wall time of some calls, and the last result."""
    best = float("inf")
    for _ in range(repeat):
        gc.collect()
        gc.freeze()  # So that neither side pays for what earlier benchmarks left alive.
        began = time.perf_counter()
        result = function()
        best = min(best, time.perf_counter() - began)
    return best, result


def python(*arguments, repeat=1):
    """The least wall time of a fresh interpreter."""
    command = [sys.executable, *map(str, arguments)]
    return timed(lambda: subprocess.run(command, check=True, capture_output=True), repeat)[0]


def command(*arguments, repeat=1):
    return python("-m", "nerkit", *arguments, repeat=repeat)


def megabytes(*arguments):
    """The peak memory of a command. A small process starts it, since a child inherits its parent's peak."""
    code = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    words = [sys.executable, "-c", code, sys.executable, "-m", "nerkit", *map(os.fspath, arguments)]
    return round(int(subprocess.check_output(words)) / 1024)


def timed_with_stage(name, function):
    """The time of a call, that of one stage inside it, and its result."""

    class Clock(Listener):
        seconds = 0

        def ended(self, stage):
            self.seconds += stage.seconds * (stage.name == name)

    with listening(clock := Clock()):
        whole, result = timed(function)
    return whole, clock.seconds, result


@cache
def corpus(name):
    return list(nerkit.read(catalogue.fetch(name)))


def unseen_abstracts():
    """Those that the bundled model and word file hold out."""
    return [each for each in corpus("pubmed_text/recent") if int(each.id) % 4 == 0]
