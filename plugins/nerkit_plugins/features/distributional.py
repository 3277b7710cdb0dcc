"""What unlabelled text says about a word, from a file that `nerkit learn-words` made."""

from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np

import nerkit
from nerkit.wordspace import CLUSTER_COUNTS, STATISTICS, WordSpace
from nerkit.wordspace.traits import CASES, case_of, traits_of
from nerkit_plugins.features.codes import Codes, keys_of

Statistic = Literal["frequency", "case", "defined", "burstiness", "head", "before", "after"]


class _FromWordFile(nerkit.WordFeature):
    _space: WordSpace

    def __init__(self, source: nerkit.Source | None) -> None:
        self._source = source

    def prepare(self) -> None:
        self._space = WordSpace.load(self._source.path()) if self._source else WordSpace.load()

    def state(self) -> nerkit.State:
        return self._space.state()

    def restore(self, saved: nerkit.Saved) -> None:
        self._space = WordSpace.restored(saved)


class Clusters(_FromWordFile):
    """The word's cluster among 64, 256 and 1024 of words that are used alike: a column for each of `counts`.

    `source` is a word file, by default the bundled one. An unknown word is placed by its spelling.
    """

    def __init__(self, source: nerkit.Source | None = None, counts: Sequence[int] = CLUSTER_COUNTS) -> None:
        if not counts or not set(counts) <= set(CLUSTER_COUNTS):
            raise ValueError(f"counts must list one or more of {', '.join(map(str, CLUSTER_COUNTS))}")
        super().__init__(source)
        self._codes = {count: Codes([*map(str, range(count)), ""]) for count in counts}

    def compute(self, words: Sequence[str]) -> nerkit.Columns:
        clusters = self._space.clusters(words, list(self._codes))
        return {str(count): codes.column(clusters[count]) for count, codes in self._codes.items()}


class Vectors(_FromWordFile):
    """The word's vector of 64 numbers, at the length `scale`. Words that are used alike point alike.

    `source` is a word file, by default the bundled one. An unknown word's is guessed from its spelling.
    """

    def __init__(self, source: nerkit.Source | None = None, scale: float = 2.0) -> None:
        if not 0 < scale <= 1000:
            raise ValueError("scale must be above 0 and at most 1000")
        super().__init__(source)
        self.scale = scale

    def compute(self, words: Sequence[str]) -> nerkit.Numbers:
        return nerkit.Numbers.of(self._space.vectors(words) * np.float32(self.scale))


class WordStatistics(_FromWordFile):
    """How unlabelled text uses the word: how often, in what case, as an abbreviation of what, beside what.

    `frequency` counts documents, and `burstiness` occurrences in each. `case` sets the word's capitals here
    against its usual ones. `defined` is how often it is introduced as a short form, and `head` the usual head
    word of its long form. `before` and `after` are its typical neighbours. `source` is a word file, by
    default the bundled one.
    """

    def __init__(
        self, source: nerkit.Source | None = None, parts: Sequence[Statistic] = get_args(Statistic)
    ) -> None:
        if not parts:
            raise ValueError("parts must name at least one column")
        super().__init__(source)
        self.parts = tuple(parts)
        cases = [f"{case}, elsewhere {usual}" for usual in STATISTICS["case"] for case in CASES]
        self._codes = {part: Codes(names) for part, names in (STATISTICS | {"case": cases}).items() if names}

    def compute(self, words: Sequence[str]) -> nerkit.Columns:
        statistics = self._space.statistics(words)
        if "case" in self.parts:
            statistics["case"] = statistics["case"] * len(CASES) + case_of(traits_of(words))
        return {part: self._column(part, statistics[part]) for part in self.parts}

    def _column(self, part: str, codes: nerkit.Array) -> nerkit.Categorical:
        if part in self._codes:
            return self._codes[part].column(codes)
        return nerkit.Categorical(np.arange(len(codes), dtype=np.int32), keys_of(codes))
