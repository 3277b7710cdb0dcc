"""`nerkit tag`."""

from pathlib import Path
from typing import Annotated

import typer

import nerkit
from nerkit.cli.console import on_terminal
from nerkit.cli.options import FromFormat, Jobs, ModelName, Plugins, Scheduler, ToFormat
from nerkit.cli.passing import InputFiles, OutDir, Output, SkipErrors, input_names, pass_files
from nerkit.errors import InputError


def command(
    files: InputFiles = None,
    text: Annotated[str | None, typer.Option("--text", metavar="TEXT", help="Tag this text.")] = None,
    model: ModelName = "gene",
    from_format: FromFormat = None,
    to_format: ToFormat = None,
    output: Output = None,
    out_dir: OutDir = None,
    min_score: Annotated[
        float, typer.Option(metavar="P", min=0, max=1, help="Leave out mentions that score less.")
    ] = 0.0,
    names: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Give mentions the ids of these names: a list, HGNC or gene_info."),
    ] = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    skip_errors: SkipErrors = False,
    plugins: Plugins = None,
) -> None:
    """Find names in text.

    A terminal gets coloured text and a pipe gets JSONL. With -o, the file's extension chooses the format.
    """
    from nerkit.bulk.streaming import Work
    from nerkit.io import check_output, save, writer_name
    from nerkit.opening import model_file

    if text is not None and (files or out_dir):
        raise InputError("--text stands in for files. Give one or the other, and -o for its output.")
    sources = [] if text is not None else input_names(files, "Name a file, or give --text TEXT.")
    usual = "terminal" if on_terminal() and not (output or out_dir) else "jsonl"
    writer = writer_name(output, to_format, plugins or (), usual)
    loaded = nerkit.load(model, plugins)
    if names:
        loaded = loaded.with_postprocessor({"name": "names", "dictionary": {"name": "file", "source": names}})
    work = Work(loaded, writer, from_format, min_score, skip_errors, loaded.recipe.registry.files)
    also_read = [model_file(model), *([Path(names)] if names else [])]
    if text is None:
        pass_files(sources, work, output, out_dir, jobs, scheduler, also_read)
    else:
        check_output(output, work.writer, also_read)
        save([work.rendered([nerkit.Document("1", text)])[0]], output, work.writer).log()
