"""`nerkit eval`."""

from pathlib import Path
from typing import Annotated

import typer

import nerkit
from nerkit.cli.console import emit_json
from nerkit.cli.options import FromFormat, Json, Plugins
from nerkit.cli.results import show
from nerkit.errors import InputError
from nerkit.evaluation.rules import Rule
from nerkit.progress import stage


def command(
    gold: Annotated[list[str], typer.Option(metavar="FILE", help="The right answers. May be repeated.")],
    pred: Annotated[str | None, typer.Option(metavar="FILE", help="The predictions.")] = None,
    model: Annotated[
        str | None, typer.Option("--model", "-m", metavar="MODEL", help="Tag the gold text with this model.")
    ] = None,
    rule: Annotated[
        Rule | None, typer.Option(help="By default official where the gold lists alternatives, else exact.")
    ] = None,
    labels: Annotated[
        list[str] | None, typer.Option("--label", metavar="LABEL", help="Score only this. May be repeated.")
    ] = None,
    rename: Annotated[
        list[str] | None, typer.Option(metavar="OLD=NEW", help="Score one label as another. May be repeated.")
    ] = None,
    as_one: Annotated[bool, typer.Option("--as-one", help="Do not tell the labels apart.")] = False,
    strict: Annotated[
        bool,
        typer.Option("--strict", help="In predicted columns, an ill-formed label sequence is no mention."),
    ] = False,
    partial: Annotated[
        bool, typer.Option("--partial", help="Score even if documents are missing or mentions misplaced.")
    ] = False,
    min_score: Annotated[
        float, typer.Option(metavar="P", min=0, max=1, help="Leave out predictions that score less.")
    ] = 0.0,
    train: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="Training data, to tell seen names from unseen.")
    ] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Also write a page.")] = None,
    from_format: FromFormat = None,
    plugins: Plugins = None,
    as_json: Json = False,
) -> None:
    """Score predictions, or a model, against gold mentions, and analyse the errors."""
    from nerkit.evaluation.analysis import analyse
    from nerkit.evaluation.label_view import LabelView
    from nerkit.evaluation.predictions import above, reading_of, tagged
    from nerkit.evaluation.scoring import Alignment
    from nerkit.io import inputs, read
    from nerkit.report.analysis_tables import analysis_tables, commonest_tables, rule_note, scores_table
    from nerkit.report.folder import check_folder

    if bool(pred) == bool(model):
        raise InputError(
            "Give either the predictions, with --pred FILE, or a model to make them, with -m MODEL."
        )
    view, plugins = LabelView(labels, _renamings(rename or []), as_one), plugins or []
    if report:
        read_files = inputs([*gold, *([pred] if pred else []), *(train or ())], plugins)
        check_folder(report.parent, [report.name], [*read_files, Path(model or "")])
    with stage("Reading"):
        wanted = list(read(gold, from_format, plugins=plugins))
        training = list(read(train, plugins=plugins)) if train else None
        predicted = list(read(pred, onto=wanted, strict=strict, plugins=plugins)) if pred else []
    if model:
        predicted = tagged(nerkit.load(model, plugins), wanted)
    reading = reading_of(predicted, strict) if pred else None
    analysis = analyse(Alignment(wanted, above(predicted, min_score), view, partial), rule, training)
    name = Path(pred or model or "").name
    summary = scores_table(
        f"Scores on {' + '.join(gold)}, {analysis.scores.rule} rule",
        "system",
        [(name, analysis.scores.as_json())],
        rule_note(analysis, reading),
    )
    if as_json:
        emit_json(analysis.as_json() | {"label_sequences": reading})
    else:
        for each in (summary, *analysis_tables(analysis).values(), *commonest_tables(analysis)):
            show(each)
    if report:
        from nerkit.files import atomic_write
        from nerkit.report.analysis_page import analysis_page

        with atomic_write(report) as file:
            file.write(analysis_page(analysis, summary, name))


def _renamings(arguments: list[str]) -> dict[str, str]:
    pairs = [argument.partition("=")[::2] for argument in arguments]
    for argument, pair in zip(arguments, pairs, strict=True):
        if not all(pair):
            raise InputError(f"Cannot read --rename {argument}. Write OLD=NEW, as in --rename protein=Gene.")
    return dict(pairs)
