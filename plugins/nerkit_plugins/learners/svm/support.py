"""What kernel SVMs share: support vectors, and the two-class contests that they decide."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.learners.svm.index import Index
from nerkit_plugins.learners.svm.rows import Rows
from nerkit_plugins.learners.svm.voting import Contests


class Support:
    """Support vectors. Their index lists the rows that `members` names, where one may come several times."""

    def __init__(self, rows: Rows, members: Array) -> None:
        self.rows, self.members = rows, members

    @classmethod
    def among(cls, rows: Rows, members: Array) -> "Support":
        """Keep each of these rows once."""
        distinct, which = np.unique(members, return_inverse=True)
        return cls(rows.select(distinct), which)

    @cached_property
    def index(self) -> Index:
        return Index.of(self.rows, self.members)


class KernelSvm(nerkit.TokenClassifier, ABC):
    support: Support
    contests: Contests

    @abstractmethod
    def decision_values(self, rows: Rows) -> Array:
        """A column for each of the contests, positive for its first side."""

    def score_rows(self, matrix: nerkit.Matrix) -> Array:
        with nerkit.uncompiled(False):  # Even one token is too much for plain Python.
            return self.contests.scores(self.decision_values(Rows.of(matrix)))

    def state(self) -> nerkit.State:
        support = {**self.support.rows.state(), "members": self.support.members}
        return {**super().state(), "support": support, "sides": self.contests.sides}

    def restore(self, saved: nerkit.Saved) -> None:
        super().restore(saved)
        rows = Rows.restored(part := saved.part("support"), self.attributes.width)
        self.support = Support(rows, part.array("members", np.int64, (None,), range(rows.height)))
        self.contests = Contests.restored(saved, self.attributes.labels)
