import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

import nerkit
from nerkit.cli import main
from nerkit.data import catalogue

settings.register_profile("quick", max_examples=50, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


def _folder_or_skip(name):
    root = os.environ.get("NERKIT_DATA")
    folder = root and (Path(root).resolve().parent / name if name else Path(root).resolve())
    if not folder or not folder.is_dir():
        pytest.skip(f"needs NERKIT_DATA with the real corpora{name and f', and {name}/ beside it'}")
    return folder


@pytest.fixture(scope="session")
def data():
    """The real corpora and dictionaries."""
    return _folder_or_skip("")


@pytest.fixture(scope="session")
def oracles():
    """Outputs of the official scorers and of the paper's SVM program."""
    return _folder_or_skip("oracles")


@pytest.fixture(scope="session")
def samples():
    """Real files in users' formats."""
    return _folder_or_skip("samples")


@pytest.fixture(scope="session")
def cases():
    """Small inputs that break similar tools."""
    return Path(__file__).parent / "cases"


class Ended(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capfd, tmp_path, monkeypatch):
    """Runs the command line in this process, in a scratch folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NERKIT_FOLDS", str(tmp_path / "folds"))

    def run(*arguments, status=0):
        capfd.readouterr()
        ended = Ended(main([str(each) for each in arguments]), *capfd.readouterr())
        assert ended.status == status, ended.err
        assert "Traceback" not in ended.err
        return ended

    return run


@pytest.fixture(scope="session")
def sample():
    """Reads the sample's stand-in for a data set."""
    return cache(lambda name: list(nerkit.read(catalogue.fetch(name, sample=True))))


@pytest.fixture(scope="session")
def gene():
    model = nerkit.load()
    model.warm_up()
    return model
