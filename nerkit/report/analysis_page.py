"""`report.html`: the scores, the errors in their sentences, and how the model was made."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from nerkit.evaluation.analysis import OUTCOMES, Analysis
from nerkit.evaluation.excerpts import Excerpt, Highlight
from nerkit.progress import Stage
from nerkit.report.analysis_tables import OUTCOME_NAMES, analysis_tables
from nerkit.report.pages import render
from nerkit.report.tables import Table

_SENTENCES = 300
_DEEPEST_STAGE = 2


class Piece(NamedTuple):
    """A stretch of text, and the mentions that cover all of it."""

    text: str
    highlights: list[Highlight]


def pieces(excerpt: Excerpt) -> Iterator[Piece]:
    """The text cut wherever a mention starts or ends, so that overlapping ones can all be shown."""
    cuts = {0, len(excerpt.text)} | {edge for each in excerpt.highlights for edge in (each.start, each.end)}
    for start, end in pairwise(sorted(cuts)):
        yield Piece(
            excerpt.text[start:end], [each for each in excerpt.highlights if each.start <= start < each.end]
        )


def analysis_page(
    analysis: Analysis,
    summary: Table,
    title: str,
    description: str = "",
    notices: Sequence[str] = (),
    recipe: str = "",
    stages: Sequence[Stage] = (),
) -> bytes:
    shares = {
        length: {key: getattr(scores, key) / max(1, getattr(analysis.scores, key)) for key in OUTCOMES}
        for length, scores in analysis.lengths.items()
    }
    page = render(
        "report.html",
        title=title,
        description=description,
        notices=notices,
        scores=analysis.scores,
        summary=summary,
        tables=analysis_tables(analysis),
        length_shares=shares,
        tallest=max(max(each.values()) for each in shares.values()) or 1,
        commonest=analysis.commonest,
        outcome_names=OUTCOME_NAMES,
        excerpts=_spread(analysis),
        pieces=pieces,
        recipe=recipe,
        steps=[each for each in stages if each.depth <= _DEEPEST_STAGE],
        longest=max((each.seconds for each in stages), default=0) or 1,
    )
    return page.encode(errors="backslashreplace")


def _spread(analysis: Analysis) -> list[Excerpt]:
    """Sentences from evenly spaced documents."""
    judged = [each for each in analysis.judged if any(each.verdict)]
    chosen = judged[:: -(-len(judged) // _SENTENCES) or 1]
    return [excerpt for each in chosen for excerpt in islice(each.excerpts(), _SENTENCES // len(chosen))]
