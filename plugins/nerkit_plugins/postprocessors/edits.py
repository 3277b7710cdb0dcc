"""What post-processors that add mentions have in common."""

import numpy as np

import nerkit
from nerkit import Array
from nerkit.wordspace.traits import DIGIT, HYPHEN, LETTER, word_traits


def untouched(mentions: nerkit.Mentions, starts: Array, ends: Array) -> Array:
    """Whether each token range is clear of every mention."""
    reach = np.append(0, np.maximum.accumulate(mentions.ends))
    clear: Array = reach[np.searchsorted(mentions.starts, ends)] <= starts
    return clear


def mention_at(mentions: nerkit.Mentions, tokens: Array) -> Array:
    """The index of the mention that holds each token, or -1."""
    indices = np.searchsorted(mentions.starts, tokens, side="right") - 1
    return np.where(np.append(mentions.ends, 0)[indices] > tokens, indices, -1)


def whole(batch: nerkit.Batch, starts: Array, ends: Array) -> Array:
    """Whether each token range can be a name by itself, unlike the `IL` of `IL-2` or the `Jun` of `c-Jun`."""
    traits, words = word_traits(batch.vocabulary), batch.word_ids
    cut = np.zeros(len(starts), bool)
    for edge, step in ((starts, -1), (ends - 1, 1)):
        mark, other = (np.clip(edge + distance * step, 0, len(batch) - 1) for distance in (1, 2))
        trio = np.sort((edge, mark, other), axis=0)
        glued = (batch.ends[trio[:-1]] == batch.starts[trio[1:]]).all(axis=0)
        glued &= batch.document_of(edge) == batch.document_of(other)
        numbered, short = traits[words[other]] == DIGIT, batch.ends[other] - batch.starts[other] <= 2
        cut |= (
            glued
            & (traits[words[mark]] == HYPHEN)
            & (numbered | (short & (traits[words[other]] & (LETTER | DIGIT) != 0)))
        )
    return ~cut


def with_more(mentions: nerkit.Mentions, more: nerkit.Mentions) -> nerkit.Mentions:
    """Both lots of mentions, in order."""
    if not len(more):
        return mentions
    ids = None
    if mentions.ids is not None:
        ids = [*mentions.ids, *(more.ids or [()] * len(more))]
    starts, ends, types, scores = (
        np.concatenate((getattr(mentions, part), getattr(more, part)))
        for part in ("starts", "ends", "types", "scores")
    )
    both = nerkit.Mentions(starts, ends, types, scores, mentions.labels, ids)
    return both.select(np.argsort(both.starts, kind="stable"))
