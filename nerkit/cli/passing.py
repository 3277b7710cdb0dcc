"""What `tag` and `convert` share: their output options, and the run itself."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nerkit.cli.console import say
from nerkit.errors import InputError

if TYPE_CHECKING:
    from nerkit.bulk.streaming import Work

InputFiles = Annotated[
    list[str] | None, typer.Argument(metavar="FILE...", help="Files or folders. By default standard input.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
]
OutDir = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="Write a file for each input here. Run it again to go on where it stopped."
    ),
]
SkipErrors = Annotated[
    bool, typer.Option("--skip-errors", help="Report bad records and go on. The exit status is then 3.")
]

SKIPPED = 3


def input_names(files: Sequence[str] | None, remedy: str) -> Sequence[str]:
    """The files, or else standard input, unless a person would be left waiting at it."""
    if not files and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError(f"There is nothing to read. {remedy}")
    return files or ["-"]


def pass_files(
    names: Sequence[str],
    work: "Work",
    output: Path | None,
    out_dir: Path | None,
    jobs: int,
    scheduler: str | None,
    also_read: Sequence[Path] = (),
) -> None:
    """Do the work on the files, and say how it went."""
    from nerkit.bulk.executors import executor
    from nerkit.bulk.streaming import stored_size, stream
    from nerkit.io import check_output, inputs
    from nerkit.progress import stage

    if output and out_dir:
        raise InputError("Give -o for one output or --out-dir for one for each input, not both.")
    files = inputs(names, work.plugins)
    if out_dir:
        from nerkit.bulk import folder

        planned = folder.plan(files, names, out_dir, work)
    else:
        check_output(output, work.writer, [*files, *also_read, *work.plugins])
    size = stored_size(files)
    if work.model and jobs > 1 and not scheduler:
        work.model.warm_up()  # Once here, rather than in each worker.
    with executor(jobs, scheduler, shared=work) as workers:
        if not (output or out_dir) and sys.stdout.isatty():  # A bar would get in the text's way.
            tally = stream(files, None, work, workers)
        else:
            with stage("Tagging" if work.model else "Converting", size) as progress:
                if out_dir:
                    tally = folder.run(planned, work, workers, progress.advance)
                else:
                    tally = stream(files, output, work, workers, progress.advance)
    tally.notes.log()
    if (output or out_dir) and tally.documents:
        say(f"Wrote {tally.documents:,} documents with {tally.mentions:,} mentions to {output or out_dir}")
    if tally.skipped:
        say(f"{tally.skipped:,} bad records or files were skipped.", label="Error", colour="red")
        raise typer.Exit(SKIPPED)
