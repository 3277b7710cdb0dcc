"""The labels of earlier tokens."""

from collections.abc import Sequence

import nerkit


def preceding_class(offsets: Sequence[int] = (-2, -1)) -> nerkit.History:
    """The labels of the tokens before this one: gold in training, the learner's own in tagging."""
    return nerkit.History(offsets)
