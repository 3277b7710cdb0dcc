"""The dictionary alone: the baseline that any learner should beat."""

import numpy as np

import nerkit
from nerkit_plugins.dictionaries.matcher import Matcher, Matches
from nerkit_plugins.dictionaries.spelling import Matching


class LongestMatch(nerkit.Learner):
    """Tags the longest dictionary name at each place, from the left, and ignores the recipe's features.

    The training labels give only the type, which is the one that matches most often had, and the score, which
    is the share of matches that were right. `matching` and `stop_words` are as for the feature `dictionary`.
    """

    def __init__(
        self,
        dictionary: nerkit.Dictionary = nerkit.default("gpd1"),
        matching: Matching = "loose",
        stop_words: bool = True,
    ) -> None:
        self._dictionary = dictionary
        self._matcher = Matcher(matching, "any_case" if stop_words else "none")

    def prepare(self) -> None:
        self._matcher.learn_all(self._dictionary)

    def _matches(self, batch: nerkit.Batch) -> Matches:
        return self._matcher.find(batch).leftmost_longest(len(batch))

    def fit(self, task: nerkit.Task) -> None:
        inputs, gold = task.train
        matches, mentions = self._matches(inputs.batch), gold.mentions
        span = len(inputs.batch) + 1
        right = np.isin(
            mentions.starts * span + mentions.ends, matches.starts * np.int64(span) + matches.ends
        )
        counts = np.bincount(mentions.types[right] if right.any() else mentions.types, minlength=1)
        self._type = int(counts.argmax())
        self._score = (int((mentions.types[right] == self._type).sum()) + 1) / (len(matches.starts) + 2)

    def predict(self, inputs: nerkit.Inputs) -> nerkit.Prediction:
        if self._type >= len(inputs.labels.types):
            raise nerkit.ModelError("The model is damaged: its learner and its labels do not match.")
        matches, tokens = self._matches(inputs.batch), len(inputs.batch)
        starts, ends = matches.starts.astype(np.int64), matches.ends.astype(np.int64)
        types = np.full(len(starts), self._type)
        mentions = nerkit.Mentions(starts, ends, types, np.ones(len(starts)), inputs.labels.types)
        ids = inputs.labels.encode(mentions, tokens)
        return nerkit.Prediction(ids, np.where(ids > 0, self._score, 1.0))

    def explain(self, inputs: nerkit.Inputs, token: int) -> list[nerkit.Explanation]:
        """The tokens of the match that this one is in."""
        matches = self._matches(inputs.batch)
        return [
            nerkit.Explanation("dictionary match", place - token, 1 / (end - start))
            for start, end in zip(matches.starts.tolist(), matches.ends.tolist(), strict=True)
            if start <= token < end
            for place in range(start, end)
        ]

    def state(self) -> nerkit.State:
        return {"matcher": self._matcher.state(), "type": self._type, "score": self._score}

    def restore(self, saved: nerkit.Saved) -> None:
        self._matcher.restore(saved.part("matcher"))
        self._type, self._score = saved.value("type", int), saved.value("score", float)
        saved.require(self._type >= 0 and 0 <= self._score <= 1, "its type or score is out of range")
