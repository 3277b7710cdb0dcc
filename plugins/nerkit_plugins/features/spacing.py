"""Which tokens were written as one word."""

import numpy as np

import nerkit

_VALUES = ("alone", "first", "last", "inner")
# Corpora that come tokenised have spaces around these, so there they would look unlike raw text.
_SPACED_BY_CORPORA = frozenset("()[]{}.,;:?!%\"'")


def glued_to_next(batch: nerkit.Batch) -> nerkit.Array:
    """Whether the next token of each token's sentence follows it with no space between."""
    glued = np.zeros(len(batch), bool)
    np.equal(batch.ends[:-1], batch.starts[1:], out=glued[:-1])
    glued[batch.sentence_bounds[1:] - 1] = False
    return glued


def _joins(words: list[str]) -> nerkit.Array:
    return ~np.fromiter(map(_SPACED_BY_CORPORA.__contains__, words), bool, len(words))


class Spacing(nerkit.ContextFeature):
    """The token's place in a run written without spaces: `IL-2` is first, inner, last; `cell` is alone.

    Brackets, quotes and stops count as spaced unless `punctuation` is set, which needs raw training text.
    """

    def __init__(self, punctuation: bool = False) -> None:
        self.punctuation = punctuation

    def transform(self, batch: nerkit.Batch, columns: nerkit.Columns) -> nerkit.Categorical:
        glued = glued_to_next(batch)
        if not self.punctuation:
            joins = batch.vocabulary.per_word(_joins, _joins).take(batch.word_ids)
            glued[:-1] &= joins[:-1] & joins[1:]
        rows = glued.astype(np.uint8)
        rows[1:] += 2 * rows[:-1]
        return nerkit.Categorical.of(_VALUES, rows)
