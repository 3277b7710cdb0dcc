import gzip
import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

import nerkit
from nerkit.cli import main
from nerkit.data import catalogue, download
from nerkit.progress import Listener, listening

BODY = b"BRCA1\nRAD51\n" * 20_000
PACKED = gzip.compress(BODY)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A loopback server, and a catalogue that names only it. `answers` come first, then the right one."""
    state = SimpleNamespace(answers=[], asked=[], waits=[], halfway=lambda: None, folder=tmp_path / "data")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.asked.append(self.path)
            right = (200, {}, PACKED if self.path.endswith(".gz") else BODY)
            status, headers, body = state.answers.pop(0) if state.answers else right
            self.send_response(status)
            for header in ({"Content-Length": len(body)} | headers).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body[: len(body) // 2])
            state.halfway()
            self.wfile.write(body[len(body) // 2 :])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        state.url = f"http://127.0.0.1:{http.server_port}"
        digest = hashlib.sha256(BODY).hexdigest()
        files = {
            "toy/train": [(f"toy/{name}", f"{state.url}/{name}", digest) for name in ("main", "companion")],
            "changing": [("changing.gz", f"{state.url}/changing.gz")],
            "homemade": [("homemade.txt",)],
        }
        state.sets = {
            name: catalogue.DataSet("A toy", "MIT", "us", tuple(catalogue.File(*each) for each in listed))
            for name, listed in files.items()
        }
        monkeypatch.setattr(catalogue, "_catalogue", lambda: state.sets)
        monkeypatch.setattr(download, "time", SimpleNamespace(sleep=state.waits.append))
        monkeypatch.setenv("NERKIT_DATA", str(state.folder))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        thread = threading.Thread(target=http.serve_forever, args=(0.01,))
        thread.start()
        state.stop = lambda: (http.shutdown(), http.server_close())
        yield state
        state.stop()
        thread.join()


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_a_data_set_is_downloaded_once_with_its_companions_and_progress(server):
    class Heard(Listener):
        def advanced(self, stage):
            totals.add(stage.total)

    totals = set()
    with listening(Heard()):
        assert catalogue.fetch("toy/train").read_bytes() == BODY
    catalogue.fetch("toy/train")
    assert server.asked == ["/main", "/companion"]
    assert files_in(server.folder) == ["companion", "main"]
    assert totals == {len(BODY)}


def test_a_file_that_is_there_is_used_as_it_is(server):
    server.folder.mkdir()
    (server.folder / "changing.gz").write_bytes(b"mine")
    assert catalogue.fetch("changing").read_bytes() == b"mine"
    assert server.asked == []


def test_a_busy_server_and_a_cut_transfer_are_tried_again(server):
    cut = (200, {"Content-Length": len(PACKED)}, PACKED[:100])
    server.answers += [(429, {"Retry-After": 7}, b"busy"), (503, {}, b""), cut]
    assert catalogue.fetch("changing").read_bytes() == PACKED
    assert server.waits == [7, 4, 8]


@pytest.mark.parametrize(
    ("name", "answers", "cause"),
    [
        ("toy/train", [(200, {}, BODY + b"x")], "checksum"),
        ("toy/train", [(404, {}, b"")], "answered 404"),
        ("changing", [(429, {}, b"")] * 6, "answered 429"),
        ("changing", [(200, {}, PACKED[:-9])], "not a whole gzip"),
        ("changing", [(200, {}, b"\n<!DOCTYPE html><p>Please log in")], "web page"),
        ("changing", [(200, {}, b"")], "empty"),
        ("homemade", [], "no public address"),
    ],
)
def test_a_failed_download_leaves_nothing(server, name, answers, cause):
    server.answers += answers
    with pytest.raises(nerkit.DataError, match=cause):
        catalogue.fetch(name)
    assert files_in(server.folder) == []


def test_offline_the_message_names_the_files_their_places_and_the_sample(server, capsys):
    server.stop()
    assert main(["data", "fetch", "toy"]) == 1
    message = capsys.readouterr().err
    for part in (server.folder / "toy/main", server.folder / "toy/companion", server.url, "--sample"):
        assert str(part) in message
    assert server.waits == []


@pytest.mark.parametrize("obstacle", [Path.mkdir, Path.touch])
def test_an_unwritable_folder_is_found_before_any_transfer(server, obstacle):
    obstacle(server.folder, 0o555)
    if server.folder.is_dir() and os.access(server.folder, os.W_OK):
        pytest.skip("this user can write anywhere")
    with pytest.raises(nerkit.DataError, match=r"Cannot write.*NERKIT_DATA"):
        catalogue.fetch("changing")
    assert server.asked == []


def test_two_processes_at_once_and_a_third_killed(server):
    script = (
        "from nerkit.data import catalogue as c; import sys\n"
        "c._catalogue = lambda: {'x': c.DataSet('', '', '', (c.File('x.gz', sys.argv[1]),))}\n"
        "print(c.fetch('x').stat().st_size)"
    )
    all_halfway, go_on = threading.Barrier(4, timeout=120), threading.Event()
    server.halfway = lambda: (all_halfway.wait(), go_on.wait())
    command = [sys.executable, "-c", script, f"{server.url}/x.gz"]
    killed, *others = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    all_halfway.wait()
    killed.kill()
    killed.communicate()
    appeared_early = (server.folder / "x.gz").exists()
    go_on.set()
    assert [int(each.communicate()[0]) for each in others] == [len(PACKED)] * 2
    assert not appeared_early
    assert (server.folder / "x.gz").read_bytes() == PACKED


def test_list_fetch_and_verify(server, capsys):
    assert main(["data"]) == 0
    assert "toy/train\tno\t" in capsys.readouterr().out
    assert main(["data", "fetch", "all"]) == 0
    assert "toy/train\tyes\t" in capsys.readouterr().out
    assert main(["data", "verify"]) == 0
    assert "toy/main\tok" in capsys.readouterr().out
    (server.folder / "toy/main").write_bytes(BODY[:-1])
    assert main(["data", "verify", "toy/train"]) == 1
    assert "toy/main\tits checksum" in capsys.readouterr().out
