"""A short form names what its long form names."""

from dataclasses import replace

import numpy as np

import nerkit
from nerkit_plugins.abbreviations import abbreviations_in
from nerkit_plugins.postprocessors.edits import mention_at, untouched, whole, with_more

_KEPT_CONFIDENCE = 0.7


class Abbreviations(nerkit.PostProcessor):
    """Where a long form is a mention of at least `min_score`, marks each missed use of its short form."""

    def __init__(self, min_score: float = 0.6) -> None:
        self.min_score = min_score

    def process(self, mentions: nerkit.Mentions, batch: nerkit.Batch) -> nerkit.Mentions:
        if not len(mentions):
            return mentions
        definitions, uses = abbreviations_in(batch)
        longs = mention_at(mentions, definitions.heads)
        sure = (
            (longs >= 0)
            & (mentions.ends[longs] == definitions.long_ends)
            & (mentions.scores[longs] >= self.min_score)
        )
        missed = np.flatnonzero(sure[uses.phrases] & untouched(mentions, uses.starts, uses.ends))
        missed = missed[whole(batch, uses.starts[missed], uses.ends[missed])]
        models = mentions.select(longs[uses.phrases[missed]])
        return with_more(
            mentions,
            replace(
                models,
                starts=uses.starts[missed],
                ends=uses.ends[missed],
                scores=models.scores * _KEPT_CONFIDENCE,
            ),
        )
