import os
from pathlib import Path

import pytest
from hypothesis import settings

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
