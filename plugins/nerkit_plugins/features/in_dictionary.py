"""One dictionary's matches as a yes or a no."""

import numpy as np

import nerkit
from nerkit_plugins.dictionaries.matcher import Matcher
from nerkit_plugins.dictionaries.spelling import Matching


class InDictionary(nerkit.ContextFeature):
    """Whether the token is part of a name in the dictionary. `matching` is as for `longest_match`."""

    def __init__(self, dictionary: nerkit.Dictionary, matching: Matching = "variants") -> None:
        self._dictionary, self._matcher = dictionary, Matcher(matching, "ordinary")

    def prepare(self) -> None:
        self._matcher.learn_all(self._dictionary)

    def state(self) -> nerkit.State:
        return self._matcher.state()

    def restore(self, saved: nerkit.Saved) -> None:
        self._matcher.restore(saved)

    def transform(self, batch: nerkit.Batch, columns: nerkit.Columns) -> nerkit.Categorical:
        matches, rows = self._matcher.find(batch), np.zeros(len(batch), np.int32)
        rows[nerkit.ranges(matches.starts, matches.ends)] = 1
        return nerkit.Categorical.of(("N", "Y"), rows)
