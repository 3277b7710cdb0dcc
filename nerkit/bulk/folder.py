"""An output for each input, in a folder that remembers what is done.

Each output has a receipt in the folder's `.nerkit`. It is written before the work, to claim the name, and
again after it, with a digest of all that decided the output.
"""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from shutil import rmtree
from typing import NamedTuple

import msgspec

import nerkit
from nerkit.bulk.executors import Executor, executor
from nerkit.bulk.streaming import Tally, Work, stored_size, stream
from nerkit.errors import InputError, OutputError
from nerkit.files import atomic_write, check_writable
from nerkit.io import companions
from nerkit.io.source import STANDARD_INPUT
from nerkit.progress import log

_RECEIPTS = ".nerkit"
_LONGEST_STEM = 150


class _Receipt(msgspec.Struct):
    input: str
    """Relative to the folder, so that both may move together."""
    digest: str = ""
    output_size: int = -1
    skipped: int = 0


class _Job(NamedTuple):
    input: Path
    output: Path
    settings: str


def _receipt_path(output: Path) -> Path:
    return output.parent / _RECEIPTS / f"{output.name}.json"


def _read_receipt(output: Path) -> _Receipt | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(_receipt_path(output).read_bytes(), type=_Receipt)
    return None


def _write_receipt(output: Path, receipt: _Receipt) -> None:
    with atomic_write(_receipt_path(output)) as file:
        file.write(msgspec.json.encode(receipt))


def _called(file: Path, folder: Path) -> str:
    return ascii(os.path.relpath(file.resolve(), folder.resolve()))


def _size(output: Path) -> int | None:
    return stored_size(output.iterdir() if output.is_dir() else [output])


def _outputs(files: Sequence[Path], folder: Path, extension: str) -> list[Path]:
    """An input keeps its name, less its extension, unless another input has that name or has had it."""
    stems = [Path(file.name.removesuffix(".gz")).stem[:_LONGEST_STEM] for file in files]
    uses = Counter(stem.casefold() for stem in stems)
    outputs = []
    for file, stem in zip(files, stems, strict=True):
        called = _called(file, folder)
        plain = folder / f"{stem}{extension}"
        marked = folder / f"{stem}-{hashlib.sha256(called.encode()).hexdigest()[:8]}{extension}"
        receipt = _read_receipt(plain)
        own = receipt.input == called if receipt else uses[stem.casefold()] == 1 and not marked.exists()
        outputs.append(plain if own else marked)
    return outputs


def plan(files: Sequence[Path], named: Sequence[str], folder: Path, work: Work) -> list[_Job]:
    """Name each input's output, and refuse now what could not be written."""
    if STANDARD_INPUT in files or not all(map(Path.is_file, files)):
        raise InputError("--out-dir names each output after its file, so it cannot take a stream. Use -o.")
    writer, folder, explicit = work.writer, folder.absolute(), {Path(name).resolve() for name in named}

    def is_earlier_output(file: Path) -> bool:
        inside = file.is_relative_to(folder.resolve()) and file not in explicit
        return inside and bool(_read_receipt(folder / file.relative_to(folder.resolve()).parts[0]))

    distinct = {file.resolve(): file for file in files}
    files = [file for real, file in distinct.items() if not is_earlier_output(real)]
    extension = "" if writer.writes_folder else writer.extensions[0] if writer.extensions else ".txt"
    outputs = _outputs(files, folder, extension)
    sources = {each.resolve() for file in files for each in (file, *companions(file, work.plugins))}
    sources |= {parent for source in sources for parent in source.parents}
    for output in outputs:
        if output.resolve() in sources:
            raise OutputError(f"{output} would overwrite an input. Choose another --out-dir.")
        if output.exists() and not _read_receipt(output):
            raise OutputError(f"{output} is not from an earlier run, and would be lost. Move it away first.")
    check_writable(folder / _RECEIPTS / "probe")
    settings = _settings(work)
    return [_Job(file.absolute(), output, settings) for file, output in zip(files, outputs, strict=True)]


def _settings(work: Work) -> str:
    options = (nerkit.__version__, work.to_format, work.from_format, work.min_score, work.skip_errors)
    total = hashlib.sha256(ascii(options).encode())
    for plugin in work.plugins:
        total.update(plugin.read_bytes())
    if work.model:
        total.update(work.model.digest().encode())
    return total.hexdigest()


def _digest(job: _Job, work: Work) -> str:
    total = hashlib.sha256(job.settings.encode())
    for path in (job.input, *companions(job.input, work.plugins)):
        try:
            with path.open("rb") as file:
                total.update(hashlib.file_digest(file, "sha256").digest())
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    return total.hexdigest()


def _do(work: Work, job: _Job, workers: Executor | None = None) -> Tally | None:
    """None if it was done already, and cleanly."""
    called, digest = _called(job.input, job.output.parent), _digest(job, work)
    receipt = _read_receipt(job.output)
    if receipt and receipt.digest == digest and receipt.output_size == _size(job.output):
        if receipt.skipped:
            log.warning("%s is done, but for %s bad records.", job.input, f"{receipt.skipped:,}")
            return Tally(skipped=receipt.skipped)
        return None
    _write_receipt(job.output, _Receipt(called))
    # Staged under one name, so that whatever a killed run leaves is cleared by the next.
    staging = _receipt_path(job.output).with_suffix(".part")
    rmtree(staging, ignore_errors=True)
    staged = staging / os.urandom(4).hex() / job.output.name
    try:
        with executor(shared=work) as this_process:
            tally = stream([job.input], staged, work, workers or this_process)
        if tally.cut_short:  # Half a file must not pass for a whole one.
            return tally
        if job.output.is_dir():
            job.output.rename(staged.with_name(".replaced"))
        staged.replace(job.output)
    finally:
        rmtree(staging, ignore_errors=True)
    _write_receipt(job.output, _Receipt(called, digest, _size(job.output) or 0, tally.skipped))
    return tally


def _tried(work: Work, job: _Job, workers: Executor | None = None) -> Tally | None:
    try:
        return _do(work, job, workers)
    except InputError as error:
        if not work.skip_errors:
            raise
        (tally := Tally()).skip(error)
        return tally


def run(jobs: Sequence[_Job], work: Work, workers: Executor, advance: Callable[[int], object]) -> Tally:
    """Do each job that is not done. With fewer files than workers, the workers share each file."""

    def tallies() -> Iterator[tuple[_Job, Tally | None]]:
        if len(jobs) < workers.capacity and workers.is_local:
            return ((job, _tried(work, job, workers)) for job in jobs)
        return ((jobs[outcome.index], outcome.result()) for outcome in workers.outcomes(_tried, jobs))

    total, kept = Tally(), 0
    for job, tally in tallies():
        total.update(tally or Tally())
        kept += tally is None
        advance(job.input.stat().st_size)
    if kept:
        log.info("%s of the %s files were done already.", f"{kept:,}", f"{len(jobs):,}")
    return total
