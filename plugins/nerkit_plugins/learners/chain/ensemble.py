"""Several chain learners as one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

import nerkit
from nerkit import Array, lattice
from nerkit_plugins.learners.chain.base import GROUP, Chain, require
from nerkit_plugins.learners.chain.sentences import Sentences


class Ensemble(Chain):
    """Averages the scores of several CRFs, and keeps the spans that are likely enough.

    `members` are `crf` and `neural_crf` learners by any names. The likeliest spans that do not overlap are
    kept, down to the probability `threshold`. With `pool_types`, a span's probability is that of its having
    any type.
    """

    def __init__(
        self,
        members: Mapping[str, nerkit.Learner] = nerkit.default({"crf": {}, "neural_crf": {}}),
        threshold: float = 0.35,
        pool_types: bool = False,
    ) -> None:
        self.members = {name: each for name, each in members.items() if isinstance(each, Chain)}
        require(0 < len(self.members) == len(members), "members must be one or more of crf and neural_crf")
        require(0.01 <= threshold <= 1, "threshold must be from 0.01 to 1")
        self.threshold, self.pool_types = threshold, pool_types

    @property
    def transitions(self) -> Array:  # type: ignore[override]
        total: Array = np.mean([each.transitions for each in self.members.values()], axis=0)
        return total

    def fit(self, task: nerkit.Task) -> None:
        for number, (name, member) in enumerate(self.members.items()):
            with nerkit.stage(f"Training {name}"):
                member.fit(replace(task, seed=task.seed * len(self.members) + number))

    def scores(self, inputs: nerkit.Inputs, sentences: Sentences) -> Array:
        total: Array = np.mean([each.scores(inputs, sentences) for each in self.members.values()], axis=0)
        return total

    def parts(self, inputs: nerkit.Inputs, token: int) -> Iterator[tuple[str, int, Array]]:
        for member in self.members.values():
            for column, offset, scores in member.parts(inputs, token):
                yield column, offset, scores / len(self.members)

    def predict(self, inputs: nerkit.Inputs) -> nerkit.Prediction:
        inputs, labels, tokens = self.checked(inputs), inputs.labels, len(inputs.batch)
        moves, spellings = lattice.moves_of(self.transitions, labels), lattice.spellings_of(labels)
        tables = [np.empty((0, 4))]
        for group in Sentences.of(inputs.batch).split(GROUP):
            # Spans that start together exclude each other, so only so many can be this likely.
            found = np.empty((int(len(group.tokens) / self.threshold) + 1, 4))
            count = lattice.likely_spans(
                self.scores(inputs, group),
                group.bounds,
                moves,
                spellings,
                self.threshold,
                self.pool_types,
                found,
            )
            found[:count, :2] += group.tokens[0]
            tables.append(found[:count])
        spans = np.concatenate(tables)
        starts, ends, types = spans[:, :3].T.astype(np.int64)
        mentions = nerkit.Mentions(starts, ends, types, spans[:, 3], labels.types)
        kept = np.zeros(len(mentions), bool)
        _without_overlaps(
            np.argsort(-mentions.scores, kind="stable"),
            starts.copy(),
            ends.copy(),
            np.zeros(tokens, bool),
            kept,
        )
        mentions, sure = mentions.select(kept), np.ones(tokens)
        sure[nerkit.ranges(mentions.starts, mentions.ends)] = np.repeat(
            mentions.scores, mentions.ends - mentions.starts
        )
        return nerkit.Prediction(labels.encode(mentions, tokens), sure)

    def state(self) -> nerkit.State:
        return {}

    def restore(self, saved: nerkit.Saved) -> None:
        saved.require(len({each.transitions.shape for each in self.members.values()}) == 1, "labels differ")


@nerkit.kernel
def _without_overlaps(order: Array, starts: Array, ends: Array, taken: Array, kept: Array) -> None:
    for span in order:
        kept[span] = True
        for token in range(starts[span], ends[span]):
            kept[span] &= not taken[token]
        for token in range(starts[span], ends[span]):
            taken[token] |= kept[span]
