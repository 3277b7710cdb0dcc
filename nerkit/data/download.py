"""Downloads a data set's files. Each appears in the data folder only when it is whole and checked."""

import gzip
import hashlib
import time
import zlib
from pathlib import Path
from typing import BinaryIO

from nerkit.data import catalogue
from nerkit.errors import DataError, OutputError
from nerkit.files import atomic_write
from nerkit.progress import Stage, log, stage

_SECONDS_OF_SILENCE = 60
_SECONDS_BETWEEN_TRIES = (2, 4, 8, 16, 32)
_LONGEST_WAIT = 120
_BUSY = (429, 502, 503, 504)
_BLOCK = 1 << 16


class _Failed(Exception):
    """Why one try failed."""


class _WorthRetrying(_Failed):
    def __init__(self, cause: str, seconds: int = 0) -> None:
        super().__init__(cause)
        self.seconds = seconds
        """How long the server asks us to wait."""


class _Progress:
    """A stage, as the progress bar that pooch expects."""

    def __init__(self, step: Stage) -> None:
        self._step = step
        self.total = 0

    def update(self, size: int) -> None:
        self._step.total = self.total or None
        self._step.advance(size)

    def reset(self) -> None:
        self._step.completed = 0

    def close(self) -> None: ...


def damage(file: catalogue.File, path: Path) -> str:
    """What is wrong with a copy of a catalogued file, or nothing."""
    with path.open("rb") as stream:
        if file.sha256:
            found = hashlib.file_digest(stream, "sha256").hexdigest()
            return "" if found == file.sha256 else "its checksum is not the catalogue's"
        # A source that changes has no checksum, but the usual accidents still show.
        start = stream.read(200).lstrip().lower()
    if not start:
        return "it is empty"
    if start.startswith((b"<!doctype html", b"<html")):
        return "it is a web page, not the data"
    try:
        if file.path.endswith(".gz"):
            with gzip.open(path) as unpacked:
                while unpacked.read(_BLOCK):
                    pass
    except (EOFError, gzip.BadGzipFile, zlib.error):
        return "it is not a whole gzip file"
    return ""


def _transfer(url: str, stream: BinaryIO, step: Stage) -> None:
    import pooch
    import requests

    downloader = pooch.HTTPDownloader(_Progress(step), _BLOCK, timeout=(10, _SECONDS_OF_SILENCE))
    try:
        downloader(url, stream, None)
    except requests.HTTPError as error:
        status, wait = error.response.status_code, error.response.headers.get("Retry-After", "")
        cause = f"the server answered {status} {error.response.reason}"
        if status in _BUSY:
            raise _WorthRetrying(cause, int(wait) if wait.isdecimal() else 0) from None
        raise _Failed(cause) from None
    except requests.exceptions.ChunkedEncodingError:
        raise _WorthRetrying("the transfer was cut short") from None
    except requests.exceptions.SSLError:
        raise _Failed("no secure connection could be made to the server") from None
    except requests.RequestException:
        raise _Failed("the server cannot be reached, or stopped answering") from None


def _try_once(file: catalogue.File, target: Path) -> None:
    if not file.url:
        raise _Failed("it has no public address")
    with stage(f"Downloading {file.path}") as step, atomic_write(target) as stream:
        _transfer(file.url, stream, step)
        stream.flush()
        if fault := damage(file, Path(stream.name)):
            raise _Failed(f"what arrived was discarded, because {fault}")


def _keep_trying(file: catalogue.File, target: Path) -> None:
    for seconds in _SECONDS_BETWEEN_TRIES:
        try:
            return _try_once(file, target)
        except _WorthRetrying as failure:
            wait = min(max(seconds, failure.seconds), _LONGEST_WAIT)
            log.info("%s: %s. Trying again in %s s.", file.path, failure, wait)
            time.sleep(wait)
        if target.is_file():  # Another process had more luck.
            return None
    return _try_once(file, target)


def download(name: str) -> None:
    """Download the files that the data set lacks. Two processes may do so at once."""
    folder = catalogue.folder()
    while missing := catalogue.missing(name):
        try:
            _keep_trying(missing[0], folder / missing[0].path)
        except (_Failed, OutputError) as failure:
            raise DataError(_what_to_do(name, failure, missing, folder)) from None
        log.info("Downloaded %s to %s.", missing[0].path, folder)


def _what_to_do(name: str, failure: Exception, missing: list[catalogue.File], folder: Path) -> str:
    cause = str(failure)
    if isinstance(failure, OutputError):
        cause = f"{str(failure).rstrip('.')}, and set NERKIT_DATA to it"
    places = [f"  {folder / file.path}" + (f"\n    from {file.url}" if file.url else "") for file in missing]
    note = [] if missing[0].url else [catalogue.describe(name).note]
    return "\n".join(
        [
            f"The data set {name} lacks {missing[0].path}, which cannot be downloaded: {cause}.",
            *note,
            "Put in place by hand:",
            *places,
            "Or set NERKIT_DATA to a folder that has the data, or add --sample to use the embedded sample.",
        ]
    )
