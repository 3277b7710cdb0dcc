"""Which files to read, and which format reads or writes each."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from nerkit.errors import InputError, OutputError, PluginError, suggestion
from nerkit.files import FilePath
from nerkit.io.contract import Format
from nerkit.io.source import STANDARD_INPUT, Input, opened
from nerkit.progress import log
from nerkit.registry import Registered, Registry, registry

Paths = FilePath | Iterable[FilePath]
Plugins = Iterable[FilePath]


def _made(offer: Registered) -> Format:
    factory = offer.factory
    try:
        made = factory()
    except Exception as error:
        raise PluginError(f"Cannot make {offer}: {error!r}. Mend that plugin.") from error
    if not isinstance(made, Format):
        raise PluginError(f"Cannot use {offer}: it is not a nerkit.io.Format. Mend that plugin.")
    return made


@cache
def _formats(plugins: Registry) -> dict[str, Format]:
    """Every format that works, the highest rank first."""
    formats = {}
    for offer in plugins.offers("format"):
        try:
            formats[offer.name] = _made(offer)
        except PluginError as error:
            log.warning("%s", error)
    return dict(sorted(formats.items(), key=lambda item: -item[1].rank))


def _able(ability: str, plugins: Plugins) -> dict[str, Format]:
    return {name: each for name, each in _formats(registry(plugins)).items() if getattr(each, ability)}


def _named(format: str | Format, ability: str, plugins: Plugins) -> Format:
    if isinstance(format, Format):
        return format
    name, known = format.lower().replace("-", "_"), registry(plugins)
    name = format if format in known.names("format") else name
    if name in known.names("format") and getattr(made := _made(known.get("format", name)), ability):
        return made
    message = f"nerkit {ability} no format {format!r}. {suggestion(format, _able(ability, plugins))}"
    raise (InputError if ability == "reads" else OutputError)(message)


def _by_extension(path: Path, formats: Iterable[Format]) -> Format | None:
    name = path.name.lower().removesuffix(".gz")
    fitting = [(len(ending), each) for each in formats for ending in each.extensions if name.endswith(ending)]
    return max(fitting, key=lambda pair: pair[0])[1] if fitting else None


def reader_for(source: Input | None, format: str | Format | None = None, plugins: Plugins = ()) -> Format:
    """The format of this name, or else the one that recognises the input."""
    plugins = tuple(plugins)
    if format is not None:
        return _named(format, "reads", plugins)
    assert source is not None
    readers = _able("reads", plugins)
    if source.path and not source.head.strip() and (usual := _by_extension(source.path, readers.values())):
        return usual
    for name, reader in readers.items():
        try:
            if reader.recognises(source):
                return reader
        except InputError:
            raise
        except Exception as error:
            log.warning("The format %s is left out, because it failed: %r", name, error)
    raise InputError(
        f"Cannot tell the format of {source.origin.name}, which starts {source.head.lstrip()[:40]!r}. "
        f"Name it with --from: {', '.join(sorted(readers))}."
    )


def format_of(path: FilePath, plugins: Plugins = ()) -> str:
    """The name of the format that a file is recognised as. It must be a file that can be read twice."""
    plugins = tuple(plugins)
    with opened(Path(path)) as source:
        reader = reader_for(source, None, plugins)
    return next(name for name, each in _able("reads", plugins).items() if each is reader)


def writer_for(path: FilePath | None, format: str | Format | None = None, plugins: Plugins = ()) -> Format:
    """The format of this name, or else the one that the path's extension stands for."""
    plugins = tuple(plugins)
    if format is not None:
        return _named(format, "writes", plugins)
    writers = _able("writes", plugins)
    if path is not None and (usual := _by_extension(Path(path), writers.values())):
        return usual
    raise OutputError(
        f"Cannot tell which format to write to {path or 'standard output'}. "
        f"Name it with --to: {', '.join(sorted(writers))}."
    )


def writer_name(
    path: FilePath | None, format: str | None, plugins: Plugins = (), usual: str | None = None
) -> str:
    """The name of the format that `writer_for` gives, or `usual` where neither a name nor the path says."""
    plugins = tuple(plugins)
    writers = _able("writes", plugins)
    if format is None and usual and not (path and _by_extension(Path(path), writers.values())):
        return usual
    kind = type(writer_for(path, format, plugins))
    return next(name for name, each in writers.items() if type(each) is kind)


def _possible_companions(path: Path, readers: Iterable[Format]) -> list[Path]:
    return [each for reader in readers for each in reader.companions(path) if each != path]


def companions(path: FilePath, plugins: Plugins = ()) -> list[Path]:
    """The existing files that may be read along with this one, so that a change in them changes the result."""
    return [
        each for each in _possible_companions(Path(path), _able("reads", plugins).values()) if each.is_file()
    ]


def _files_in(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.")

    found, visited = list[Path](), set[str]()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        visited.add(os.path.realpath(parent))
        unseen = (name for name in folders if os.path.realpath(Path(parent, name)) not in visited)
        folders[:] = sorted(name for name in unseen if not name.startswith((".", "__MACOSX")))
        found += (Path(parent, name) for name in names if not name.startswith("."))
    if not found:
        raise InputError(f"The folder {folder} has no files to read.")
    return sorted(found)


def inputs(paths: Paths, plugins: Plugins = ()) -> list[Path]:
    """The files to read, in order. A folder gives all below it but hidden files; companions are left out."""
    files = []
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        try:
            if path != STANDARD_INPUT:
                path.stat()
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise InputError(f"Cannot read {str(path)[:300]}: {cause}. Check the path.") from None
        files += _files_in(path) if path != STANDARD_INPUT and path.is_dir() else [path]
    if len(files) == 1:
        return files
    readers = _able("reads", plugins).values()
    kept, covered = [], set[Path]()
    for file in files:
        if file not in covered:  # Of two that name each other, the first stays.
            kept.append(file)
            covered.update(_possible_companions(file, readers))
    return [file for file in kept if file not in covered]
