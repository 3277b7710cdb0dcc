"""The data sets that a recipe may name, and where their files are. The facts are in `catalogue.json`."""

import os
from functools import cache
from pathlib import Path

import msgspec

from nerkit.errors import DataError, suggestion


class File(msgspec.Struct, frozen=True):
    """One file of a data set."""

    path: str
    """Its place under the data folder."""
    url: str | None = None
    sha256: str | None = None
    """None where the source changes."""


class DataSet(msgspec.Struct, frozen=True):
    """A catalogued corpus or dictionary."""

    description: str
    licence: str
    credit: str
    files: tuple[File, ...]
    """The file to read, then the companions that must lie beside it."""
    note: str = ""
    """What to say beside a figure that depends on it: that the source changes, or was a stand-in."""


@cache
def _catalogue() -> dict[str, DataSet]:
    return msgspec.json.decode(Path(__file__).with_suffix(".json").read_bytes(), type=dict[str, DataSet])


def names() -> list[str]:
    """Every data set's name."""
    return list(_catalogue())


def describe(name: str) -> DataSet:
    """A data set's description, licence, credit, note and files."""
    if name not in _catalogue():
        raise DataError(f"There is no data set {name!r}. {suggestion(name, names())}")
    return _catalogue()[name]


def folder() -> Path:
    """Where data sets live: `NERKIT_DATA`, or the user's cache folder."""
    if chosen := os.environ.get("NERKIT_DATA"):
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 - Path.expanduser raises without a home
    import platformdirs

    return platformdirs.user_cache_path("nerkit")


def missing(name: str) -> list[File]:
    """The data set's files that are not in the data folder."""
    return [file for file in describe(name).files if not os.path.isfile(folder() / file.path)]  # noqa: PTH113


def fetch(name: str, sample: bool = False) -> Path:
    """The data set's main file, downloaded if it is missing, or else its small embedded stand-in."""
    main = describe(name).files[0]
    if sample:
        from nerkit.data.sample.stand_ins import write_stand_in

        return write_stand_in(name) / main.path
    if missing(name):
        from nerkit.data.download import download

        download(name)
    return folder() / main.path
