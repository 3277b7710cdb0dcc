"""Writing files so that they appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from nerkit.errors import OutputError

FilePath = str | os.PathLike[str]


def _cannot_write(path: Path, error: OSError) -> OutputError:
    return OutputError(
        f"Cannot write {path}: {error.strerror or error}. Choose a writable place with enough free space."
    )


def _temporary_beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.part")


def _is_stream(path: Path) -> bool:
    """A device or a pipe, such as /dev/stdout, must be written to, never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def check_writable(path: FilePath) -> None:
    """Fail now, not after the work, if this file could not be written. Makes its folder."""
    target = Path(path)
    try:
        if target.is_dir():
            raise OutputError(f"Cannot write {target}: it is a folder. Name a file.")
        if not _is_stream(target):
            probe = _temporary_beside(target.resolve())
            probe.touch(exist_ok=False)
            probe.unlink()
    except OSError as error:
        raise _cannot_write(target, error) from None


@contextmanager
def atomic_write(path: FilePath) -> Iterator[BinaryIO]:
    """A binary file that replaces `path` only if the block succeeds."""
    named = Path(path)
    try:
        if _is_stream(named):
            with named.open("wb") as stream:
                yield stream
            return
        target = named.resolve()
        temporary = _temporary_beside(target)
        try:
            with temporary.open("xb") as file:
                if target.exists():
                    temporary.chmod(target.stat().st_mode)
                yield file
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _cannot_write(named, error) from None
