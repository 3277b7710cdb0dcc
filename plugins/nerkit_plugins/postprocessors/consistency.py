"""A name means the same throughout a document."""

from dataclasses import replace

import numpy as np

import nerkit
from nerkit_plugins.postprocessors.edits import untouched, whole, with_more
from nerkit_plugins.repeats import find_repeats


class Consistency(nerkit.PostProcessor):
    """Marks the missed occurrences of a name that is a mention elsewhere in its document."""

    def __init__(self, support: float = 0.3) -> None:
        self.support = support

    def process(self, mentions: nerkit.Mentions, batch: nerkit.Batch) -> nerkit.Mentions:
        repeats = find_repeats(batch, mentions.starts, mentions.ends)
        missed = np.flatnonzero(untouched(mentions, repeats.starts, repeats.ends))
        missed = missed[whole(batch, repeats.starts[missed], repeats.ends[missed])]
        names = repeats.phrases[missed]
        votes = np.bincount(repeats.firsts, mentions.scores, len(mentions))
        voters = np.bincount(np.concatenate((repeats.firsts, names)), minlength=len(mentions))
        support = votes[names] / voters[names]
        more = replace(
            mentions.select(names), starts=repeats.starts[missed], ends=repeats.ends[missed], scores=support
        )
        return with_more(mentions, more.select(support >= self.support))
