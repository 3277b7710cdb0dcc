"""Writing a set of result files so that old and new ones never stand side by side."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from nerkit.errors import OutputError
from nerkit.files import check_writable


def check_folder(folder: Path, names: Iterable[str], inputs: Iterable[Path | None]) -> None:
    """Fail now, not after the work, if these files could not be written or would replace an input."""
    if folder.exists() and not folder.is_dir():
        raise OutputError(f"Cannot write into {folder}: it is a file. Name a folder with --out.")
    sources = {path.resolve() for path in inputs if path}
    made = [each for each in (folder, *folder.parents) if not each.exists()]
    for name in names:
        if (folder / name).resolve() in sources:
            raise OutputError(f"{folder / name} is an input, and would be replaced. Write elsewhere.")
        check_writable(folder / name)
    with suppress(OSError):  # Work that then fails should leave no empty folder.
        for each in made:
            each.rmdir()


def replace_together(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write all the files or, on any failure, leave the earlier ones as they were."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".part-", dir=folder) as scratch:
            for name, content in files.items():
                Path(scratch, f"new-{name}").write_bytes(content)
            # Every old file goes before any new one comes, so not even a killed process leaves a mix.
            out = [
                (folder / name, Path(scratch, f"old-{name}")) for name in files if (folder / name).is_file()
            ]
            _move_all(out + [(Path(scratch, f"new-{name}"), folder / name) for name in files])
    except OSError as error:
        raise OutputError(
            f"Cannot write into {folder}: {error.strerror}. Choose a writable place with enough free space."
        ) from None


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    try:
        for source, target in moves:
            source.replace(target)
    except BaseException:
        for source, target in reversed(moves):
            if target.exists() and not source.exists():
                target.replace(source)
        raise
