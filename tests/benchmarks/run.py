"""Rewrites docs/benchmarks.md, in about 20 minutes. With names of sections, it only prints those."""

import logging
import os
import platform
import sys
import tempfile
from contextlib import chdir
from importlib import import_module
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs/benchmarks.md"
HEADING = """# Benchmarks

`NERKIT_DATA=... PUBMED_FILES=... python tests/benchmarks/run.py` writes this page. Both sides of a row are timed in the
same run, on one core unless it says `--jobs`, with Python's bytecode and numba's loops already compiled.
A command's time includes starting Python. A speed under 1x means that nerkit is the slower.
Times vary by a fifth between runs.

Measured on {processor}, {cores} cores, Python {python}."""


def section(name):
    module, rows, notes = import_module(name), [], []
    for result in module.measure():
        if isinstance(result, str):
            notes.append(line := result)
        else:
            job, ours, peer, theirs = result
            rows.append(
                line
                := f"| {job} | {ours:.3g} | {peer} | {theirs:,.{3 if theirs < 1000 else 4}g} | {theirs / ours:,.2f}x |"
            )
        print(line, flush=True)
    table = ["| job | nerkit, s | beside | its time, s | nerkit's speed |", "|---|--:|---|--:|--:|", *rows]
    return "\n\n".join([f"## {name.title()}", module.__doc__, "\n".join(table), "\n".join(notes)])


if __name__ == "__main__":
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    os.environ |= {name: str(Path(os.environ[name]).resolve()) for name in ("NERKIT_DATA", "PUBMED_FILES")}
    logging.disable()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        sections = [section(name) for name in sys.argv[1:] or ("tagging", "training", "files")]
    if not sys.argv[1:]:
        processor = Path("/proc/cpuinfo").read_text().partition("model name")[2].split("\n")[0].strip("\t :")
        heading = HEADING.format(processor=processor, cores=os.cpu_count(), python=platform.python_version())
        PAGE.write_text("\n\n".join([heading, *sections]) + "\n")
