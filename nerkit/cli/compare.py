"""`nerkit compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nerkit.cli.console import emit_json, on_terminal, say, table
from nerkit.cli.options import Jobs, Json, Overrides, Plugins, Sample, Scheduler
from nerkit.cli.results import (
    DevFiles,
    OutFolder,
    TestFiles,
    TrainFiles,
    data_overrides,
    default_folder,
    show,
)
from nerkit.errors import InputError

if TYPE_CHECKING:
    from nerkit.comparison.results import Comparison


def command(
    recipes: Annotated[
        list[str] | None, typer.Argument(metavar="RECIPE...", help="Recipes. The first is the base.")
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=A,B", help="Try each value of a key. Several of these form a product."),
    ] = None,
    ablate: Annotated[
        bool, typer.Option("--ablate", help="Also try the base without each feature and post-processor.")
    ] = False,
    pred: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE", help="Add another tool's output. May be repeated."),
    ] = None,
    overrides: Overrides = None,
    train: TrainFiles = None,
    dev: DevFiles = None,
    test: TestFiles = None,
    folds: Annotated[
        int | None, typer.Option(metavar="N", min=2, help="Cross-validate on the training data.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Decides the folds and the resampling.")] = 0,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    out: OutFolder = None,
    cache: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", envvar="NERKIT_FOLDS", help="Keep finished folds here, not in your cache folder."
        ),
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Train again, whatever is kept.")] = False,
    sample: Sample = False,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Train variants on the same data, and test whether they differ.

    Writes JSON, CSV, Markdown, LaTeX and HTML. An interrupted comparison goes on where it stopped.
    """
    from nerkit.comparison.comparing import compare
    from nerkit.io import read
    from nerkit.report.comparison_files import FILE_NAMES, comparison_files
    from nerkit.report.folder import check_folder, replace_together

    if folds and test and recipes:
        raise InputError("--folds splits the training data, and uses no test data. Leave out one of the two.")
    predictions = _named_files(pred or [])
    changes = [*(overrides or ()), *data_overrides(train, dev, test)]
    folder = out or default_folder("compare", sample, recipes, vary, ablate, pred, changes, folds, seed)
    inputs = [*predictions.values(), *map(Path, [*(train or ()), *(dev or ()), *(test or ())])]
    check_folder(folder, FILE_NAMES, inputs)
    comparison = compare(
        recipes or [],
        vary=vary or [],
        ablate=ablate,
        overrides=changes,
        predictions=predictions,
        test=read(test, plugins=plugins or ()) if test and not recipes else None,
        folds=folds,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
        cache=cache,
        fresh=fresh,
        plugins=plugins or [],
        sample=sample,
    )
    try:
        if comparison.base:  # With no score to show, earlier results are worth more.
            replace_together(folder, comparison_files(comparison))
    finally:
        _print(comparison, as_json)
    if comparison.base:
        say(f"Wrote {', '.join(FILE_NAMES)} in {folder}")
    for row in comparison.failures:
        say(f"{row.name}: {row.error}", label="Error", colour="red")
    if comparison.failures:
        raise typer.Exit(1)


def _named_files(arguments: list[str]) -> dict[str, Path]:
    files = {}
    for argument in arguments:
        named = "=" in argument and not Path(argument).exists()
        name, file = argument.split("=", 1) if named else (argument, argument)
        if not name or not file or name in files:
            raise InputError(
                f"Cannot use --pred {argument}. Write NAME=FILE, with a different name for each."
            )
        files[name] = Path(file)
    return files


def _print(comparison: "Comparison", as_json: bool) -> None:
    from nerkit.report.comparison_tables import narrow_tables, title_of

    for notice in comparison.notices:
        say(notice, label="Note")
    if as_json:
        emit_json(comparison.as_json())
    elif on_terminal():
        for each in narrow_tables(comparison):
            show(each)
    else:
        say(f"{title_of(comparison)}. The p-values are those of the {comparison.test}.")
        records = comparison.records()
        table(list(records[0]), [[_plain(value) for value in record.values()] for record in records])


def _plain(value: object) -> object:
    return "" if value is None else round(value, 4) if isinstance(value, float) else value
