"""`nerkit train`."""

from pathlib import Path
from typing import Annotated

import typer

import nerkit
from nerkit.cli.console import say
from nerkit.cli.options import FromFormat, OptionalRecipeName, Overrides, Plugins, Sample
from nerkit.cli.results import DevFiles, TrainFiles
from nerkit.errors import InputError, OutputError


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    recipe: OptionalRecipeName = None,
    init: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Go on from this model, in place of a recipe.")
    ] = None,
    train: TrainFiles = None,
    dev: DevFiles = None,
    overrides: Overrides = None,
    from_format: FromFormat = None,
    sample: Sample = False,
    plugins: Plugins = None,
) -> None:
    """Train a model by a recipe, or fine-tune one."""
    from nerkit.data import catalogue
    from nerkit.files import check_writable
    from nerkit.io import companions, inputs
    from nerkit.progress import stage

    if bool(recipe) == bool(init):
        raise InputError("Give either a recipe, such as default, or a model to go on from, with --init.")
    if init and not train:
        raise InputError("--init goes on with your own documents. Give them with --train FILE.")
    checked = nerkit.load_recipe(recipe, overrides, plugins, sample) if recipe else None
    splits = [
        [catalogue.fetch(name, sample=sample) if name in catalogue.names() else name for name in names or ()]
        for names in (train, dev)
    ]
    read = [
        each for file in inputs([*splits[0], *splits[1]], plugins or ()) for each in (file, *companions(file))
    ]
    read += [source.file for source in checked.sources() if source.file] if checked else []
    for file in (*read, *(plugins or ()), Path(recipe or "")):
        if output.is_file() and file.is_file() and output.samefile(file):
            raise OutputError(f"{output} is also an input, and would be lost. Choose another name for -o.")
    check_writable(output)
    start = checked or nerkit.load(init or "", plugins)
    with stage("Reading"):
        documents, development = (
            list(nerkit.read(files, from_format, plugins=plugins or ())) if files else None
            for files in splits
        )
    model = nerkit.train(start, documents, development, overrides if init else None)
    with stage("Saving"):
        model.save(output)
    facts = model.info["training"]
    counts = ", ".join(f"{count:,} {label}" for label, count in facts["mentions"].items())
    say(f"Learned from {facts['sentences']:,} sentences with {counts}. Wrote {output}")
