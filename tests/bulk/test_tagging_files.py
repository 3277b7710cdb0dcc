import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import nerkit
from nerkit.bulk.executors import executor
from nerkit.bulk.streaming import Work, stream

NERKIT = [sys.executable, "-m", "nerkit"]


@pytest.fixture
def many(cases):
    return cases / "29_many.jsonl"


def outputs(folder):
    return {each.name: each.read_bytes() for each in Path(folder).iterdir() if each.is_file()}


def inputs(many, count, copies=1):
    Path("in").mkdir()
    for number in range(count):
        Path(f"in/{number}.jsonl").write_text(many.read_text().replace("clone", f"clone {number}") * copies)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_give_the_same_bytes(gene, many, tmp_path, method):
    work = Work(gene, "bioc_json")
    for jobs in (1, 2):
        with executor(jobs, shared=work, start_method=method) as workers:
            assert stream([many] * 3, tmp_path / str(jobs), work, workers).documents == 600
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_only_what_changed_is_done_again(cli, many):
    inputs(many, 3)
    cli("tag", "in", "--out-dir", "out", "--jobs", 2)
    first = outputs("out")
    assert first["1.jsonl"].decode() == cli("tag", "in/1.jsonl").out
    assert "3 of the 3" in cli("tag", "in", "--out-dir", "out").err
    Path("in/0.jsonl").write_text('{"id": "new", "text": "KRAS rose."}')
    Path("out/1.jsonl").write_text("spoiled")
    assert "1 of the 3" in cli("tag", "in", "--out-dir", "out").err
    assert outputs("out")["1.jsonl"] == first["1.jsonl"] and b"KRAS" in outputs("out")["0.jsonl"]
    Path("names.txt").write_text("KRAS\t3845\n")
    for change in (["--min-score", 0.5], ["--names", "names.txt"]):
        assert "done already" not in cli("tag", "in", "--out-dir", "out", *change).err


def test_inputs_of_one_name_never_share_an_output(cli):
    for folder in "abc":
        Path(folder).mkdir()
        Path(folder, "x.txt").write_text(f"Text {folder}.")
    cli("tag", "a/x.txt", "--out-dir", "out")
    for _ in range(2):
        cli("tag", "b/x.txt", "c/x.txt", "a/x.txt", "--out-dir", "out")
    assert sorted(json.loads(each)["text"] for each in outputs("out").values()) == [
        "Text a.",
        "Text b.",
        "Text c.",
    ]


def test_no_input_or_other_file_is_overwritten(cli, many):
    shutil.copy(many, "x.jsonl")
    Path("x.txt").write_text("Text.")
    for arguments in (
        ["x.jsonl", "-o", "x.jsonl"],
        ["x.jsonl", "--out-dir", "."],
        ["x.txt", "--out-dir", "."],
    ):
        cli("tag", *arguments, status=1)
    assert Path("x.jsonl").read_bytes() == many.read_bytes()


def test_an_output_folder_inside_the_input_is_not_read_back(cli, many):
    inputs(many, 2)
    for _ in range(2):
        cli("convert", "in", "--to", "brat", "--out-dir", "in/out")
    assert sorted(each.name for each in Path("in/out").iterdir()) == [".nerkit", "0", "1"]


def test_skipped_records_still_show_on_a_second_run(cli, cases):
    for _ in range(2):
        cli("tag", cases / "23_badbytes.pubtator", "--out-dir", "out", "--skip-errors", status=3)
    assert len(outputs("out")["23_badbytes.jsonl"].splitlines()) == 2


def wait_for_outputs(count):
    deadline = time.monotonic() + 120
    while len(list(Path().glob("out/*.jsonl"))) < count and time.monotonic() < deadline:
        time.sleep(0.002)


def test_a_killed_run_goes_on(cli, many):
    inputs(many, 12, copies=10)
    cli("tag", "in", "--out-dir", "whole")
    for count in (1, 5):
        with subprocess.Popen([*NERKIT, "tag", "in", "--out-dir", "out"]) as run:
            wait_for_outputs(count)
            run.send_signal(signal.SIGKILL)
        assert outputs("out").items() <= outputs("whole").items()
    assert "done already" in cli("tag", "in", "--out-dir", "out").err
    assert outputs("out") == outputs("whole") and not list(Path("out").rglob("*.part/"))


def test_dask_loses_and_doubles_nothing_when_a_worker_is_killed(cli, many, cluster):
    inputs(many, 16, copies=10)
    cli("tag", "in", "--out-dir", "whole")
    killer = threading.Thread(target=lambda: (wait_for_outputs(2), cluster.workers[0].kill()))
    killer.start()
    cli("tag", "in", "--out-dir", "out", "--scheduler", cluster.address)
    killer.join()
    assert outputs("out") == outputs("whole")


def test_standard_input_a_closed_pipe_and_a_full_disk(many):
    command = [*NERKIT, "convert", "--to", "pubtator"]
    assert subprocess.run(command, input=many.read_bytes(), capture_output=True).stdout.count(b"|t|") == 200
    reader, writer = os.pipe()
    os.close(reader)
    closed = subprocess.run([*command, many], stdout=writer, stderr=subprocess.PIPE)
    assert (closed.returncode, closed.stderr) == (141, b"")
    if Path("/dev/full").exists():
        full = subprocess.run([*command, many, "-o", "/dev/full"], capture_output=True, text=True)
        assert full.returncode == 1 and "No space" in full.stderr and len(full.stderr.splitlines()) == 1


def test_the_word_cache_is_bounded_and_changes_nothing(gene, many, monkeypatch):
    documents = list(nerkit.read(many))
    expected = list(gene.tag_many(documents))
    monkeypatch.setattr("nerkit.model._MOST_WORDS", 60)
    monkeypatch.setattr("nerkit.model._BATCH_DOCUMENTS", 10)
    assert list(gene.tag_many(documents)) == expected
    assert all(len(each) < 60 for each in gene._idle_vocabularies[-1:])
