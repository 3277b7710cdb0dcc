"""`nerkit run`."""

from nerkit.cli.console import say
from nerkit.cli.options import Overrides, Plugins, RecipeName, Sample
from nerkit.cli.results import (
    DevFiles,
    OutFolder,
    TestFiles,
    TrainFiles,
    data_overrides,
    default_folder,
    show,
)


def command(
    recipe: RecipeName,
    overrides: Overrides = None,
    out: OutFolder = None,
    sample: Sample = False,
    plugins: Plugins = None,
    train: TrainFiles = None,
    dev: DevFiles = None,
    test: TestFiles = None,
) -> None:
    """Train a recipe, score it on its test data and write a report.

    Writes model.nerkit, predictions.jsonl, metrics.json and report.html.
    """
    from nerkit.recipe import load_recipe
    from nerkit.report.folder import check_folder, replace_together
    from nerkit.report.run import FILE_NAMES, run_recipe

    changes = [*(overrides or ()), *data_overrides(train, dev, test)]
    loaded = load_recipe(recipe, changes, plugins, sample)
    folder = out or default_folder(loaded.name, sample, changes)
    check_folder(folder, FILE_NAMES, [source.file for source in loaded.sources()])
    run = run_recipe(loaded)
    try:
        replace_together(folder, run.files())
    finally:  # The scores are worth seeing even if the disk is full.
        for notice in run.notices:
            say(notice, label="Note")
        show(run.summary())
    say(f"Wrote {', '.join(FILE_NAMES)} in {folder}")
