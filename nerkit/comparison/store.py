"""Finished trials on disk, each under the digest of all that decided it. They hold offsets, and no text."""

import zlib
from pathlib import Path

import msgspec
import platformdirs

from nerkit.comparison.trials import Result
from nerkit.errors import OutputError
from nerkit.files import FilePath, atomic_write, check_writable
from nerkit.progress import log


class Store:
    def __init__(self, folder: FilePath | None) -> None:
        self.folder = platformdirs.user_cache_path("nerkit") / "folds" if folder is None else Path(folder)
        self._warned = False
        if folder is not None:
            check_writable(self._path("probe"))

    def get(self, key: str) -> Result | None:
        """The result, if it is there and whole: zlib checks the content."""
        try:
            return msgspec.json.decode(zlib.decompress(self._path(key).read_bytes()), type=Result)
        except (OSError, zlib.error, msgspec.DecodeError):
            return None

    def put(self, key: str, result: Result) -> None:
        """Keep a result. Failing to is no reason to lose the comparison under way."""
        try:
            with atomic_write(self._path(key)) as file:
                file.write(zlib.compress(msgspec.json.encode(result)))
        except OutputError as error:
            if not self._warned:
                log.warning("Finished folds are not being kept; --cache names another folder. %s", error)
            self._warned = True

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.fold"
