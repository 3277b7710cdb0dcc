"""A name does not open a bracket that it never closes."""

from dataclasses import replace
from typing import Literal

import numpy as np

import nerkit
from nerkit import Array
from nerkit.wordspace.traits import CLOSING, DIGIT, LETTER, OPENING, word_traits

# A mention may grow by this many tokens to take in a bracket's partner.
_REACH = 3
_KEPT_CONFIDENCE = 0.8


class Brackets(nerkit.PostProcessor):
    """Mends a mention with an unmatched bracket: `poly(A` grows to `poly(A)`; `kinase (ERK` becomes `kinase`.

    A mention grows if the partner is near, is in no other mention, and the brackets are written as part of
    a word. With `unmatched: drop`, every such mention is removed instead.
    """

    def __init__(self, unmatched: Literal["repair", "drop"] = "repair") -> None:
        self.unmatched = unmatched

    def process(self, mentions: nerkit.Mentions, batch: nerkit.Batch) -> nerkit.Mentions:
        traits = word_traits(batch.vocabulary).take(batch.word_ids)
        brackets = np.flatnonzero(traits & (OPENING | CLOSING) != 0)
        suspects = np.flatnonzero(
            np.diff(np.searchsorted(brackets, (mentions.starts, mentions.ends)), axis=0)
        )
        if not len(suspects):
            return mentions
        starts, ends = mentions.starts.copy(), mentions.ends.copy()
        _mend(suspects, traits, batch.starts, batch.ends, batch.sentence_bounds, starts, ends)
        intact = (starts == mentions.starts) & (ends == mentions.ends)
        scores = np.where(intact, 1, _KEPT_CONFIDENCE) * mentions.scores
        kept = np.flatnonzero(intact if self.unmatched == "drop" else starts < ends)
        mended = replace(mentions, starts=starts, ends=ends, scores=scores)
        return mended.select(kept[np.argsort(starts[kept], kind="stable")])


@nerkit.kernel
def _stray(traits: Array, first: int, stop: int, step: int, opener: int) -> int:
    """Going from `first` to `stop`, the first bracket that closes what `opener` never opened, or -1."""
    depth = 0
    for token in range(first, stop, step):
        if traits[token] & (OPENING | CLOSING):
            depth += 1 if traits[token] == opener else -1
            if depth < 0:
                return token
    return -1


@nerkit.kernel
def _mend(
    suspects: Array, traits: Array, firsts: Array, lasts: Array, sentences: Array, starts: Array, ends: Array
) -> None:
    sentence = 0
    for mention in suspects:
        start, end = starts[mention], ends[mention]
        while sentences[sentence + 1] <= start:
            sentence += 1
        left = max(sentences[sentence], ends[mention - 1] if mention else 0, start - _REACH)
        right = min(
            sentences[sentence + 1],
            starts[mention + 1] if mention + 1 < len(starts) else len(traits),
            end + _REACH,
        )

        stray = _stray(traits, start, end, 1, OPENING)
        while stray >= 0:
            partner = _stray(traits, start - 1, left - 1, -1, CLOSING)
            if (
                partner >= 0
                and stray + 1 < end
                and (lasts[stray] == firsts[stray + 1] or partner == start - 1)
            ):
                start = partner
            elif stray + 1 < end:
                start = stray + 1
            else:
                end = stray
            stray = _stray(traits, start, end, 1, OPENING)

        stray = _stray(traits, end - 1, start - 1, -1, CLOSING)
        while stray >= 0:
            partner = _stray(traits, end, right, 1, OPENING)
            if partner >= 0 and start < stray and lasts[stray - 1] == firsts[stray]:
                end = partner + 1
            elif start < stray:
                end = stray
            else:
                start = stray + 1
            stray = _stray(traits, end - 1, start - 1, -1, CLOSING)

        if start != starts[mention] or end != ends[mention]:
            while start < end and not traits[start] & (LETTER | DIGIT | OPENING):
                start += 1
            while start < end and not traits[end - 1] & (LETTER | DIGIT | CLOSING):
                end -= 1
            starts[mention], ends[mention] = start, end
