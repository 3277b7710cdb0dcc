"""Words that stand near each type of entity, after Lee et al. (2004)."""

from collections.abc import Sequence

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.dictionaries.stop_words import STOP_WORDS
from nerkit_plugins.features.stem import stem_of

MOST_REACH = 20
# Distances are whole numbers, and a word that is always at the same one would have an infinite density.
_LEAST_DEVIATION = 0.5


class Collocates(nerkit.ContextFeature):
    """Three numbers per entity type that say how much the words around this one go with that type.

    A collocate is a stem, not of a stop word, that comes within `reach` tokens of the type's mentions more
    often than chance, with a t-score above `min_t`. The numbers are sums over the collocates around the
    token: of their frequency and their t-score, each scaled to 0..1, and of the normal density of their
    offset, given their usual distance from a mention. Give it `window: [0, 0]`.
    """

    def __init__(self, reach: int = 5, min_t: float = 2.576) -> None:
        if not 1 <= reach <= MOST_REACH or not min_t >= 0:
            raise ValueError(f"reach must be from 1 to {MOST_REACH}, and min_t at least 0")
        self.offsets = [offset for offset in range(-reach, reach + 1) if offset]
        self.min_t = min_t

    def fit(self, batch: nerkit.Batch, columns: nerkit.Columns, gold: nerkit.Gold) -> None:
        keys = _stem_keys(batch)
        stems = nerkit.KeySet.of(keys)
        stem_ids = stems.find(keys)
        mentions = gold.mentions
        # The extra row takes stop words and what lies beyond a sentence's edge.
        counts = np.zeros((len(stems) + 1, len(gold.labels.types), len(self.offsets)))
        places = np.zeros(len(gold.labels.types))
        for index, offset in enumerate(self.offsets):
            edges, room = (mentions.starts, batch.before) if offset < 0 else (mentions.ends - 1, batch.after)
            inside = room[edges] >= abs(offset)
            np.add.at(counts[:, :, index], (stem_ids[edges[inside] + offset], mentions.types[inside]), 1)
            np.add.at(places, mentions.types[inside], 1)

        frequency = counts[:-1].sum(axis=2)
        by_chance = np.outer(np.bincount(stem_ids[stem_ids >= 0]) / max(len(batch), 1), places)
        t_score = (frequency - by_chance) / np.sqrt(np.maximum(frequency, 1))
        significant = t_score > self.min_t
        kept = np.flatnonzero(significant.any(axis=1))
        frequency, t_score = (frequency * significant)[kept], (t_score * significant)[kept]
        shares = counts[kept] / np.maximum(frequency, 1)[:, :, None] * significant[kept, :, None]
        mean = shares @ self.offsets
        deviation = np.sqrt((shares * (self.offsets - mean[:, :, None]) ** 2).sum(axis=2))
        statistics = np.stack([_scaled(frequency), _scaled(t_score), mean, deviation], axis=2)
        self._use(gold.labels.types, nerkit.KeySet(stems.keys[kept]), statistics.astype(np.float32))

    def _use(self, types: Sequence[str], stems: nerkit.KeySet, statistics: Array) -> None:
        self.types, self.stems, self.statistics = list(types), stems, statistics
        frequency, t_score, mean, deviation = np.moveaxis(statistics.astype(np.float64), 2, 0)
        deviation = np.maximum(deviation, _LEAST_DEVIATION)
        table = np.empty((len(stems), len(self.offsets), len(types), 3), np.float32)
        for index, offset in enumerate(self.offsets):
            density = np.exp(-(((offset - mean) / deviation) ** 2) / 2) / (deviation * np.sqrt(2 * np.pi))
            table[:, index] = np.stack([frequency, t_score, density * (frequency > 0)], axis=2)
        self._table = table.reshape(len(stems), len(self.offsets), 3 * len(types))

    def transform(self, batch: nerkit.Batch, columns: nerkit.Columns) -> nerkit.Columns:
        sums = window_sums(batch, self.offsets, self._table, self.stems.find(_stem_keys(batch)))
        return {name: nerkit.Numbers.of(sums[:, 3 * i : 3 * i + 3]) for i, name in enumerate(self.types)}

    def state(self) -> nerkit.State:
        return {"types": self.types, "stems": self.stems.keys, "statistics": self.statistics}

    def restore(self, saved: nerkit.Saved) -> None:
        types, stems = saved.value("types", list[str]), saved.key_set("stems")
        self._use(types, stems, saved.array("statistics", np.float32, (len(stems), len(types), 4)))


def window_sums(batch: nerkit.Batch, offsets: Sequence[int], table: Array, rows: Array) -> Array:
    """For each token, the sum of `table[row, i]` over the rows of the tokens at `offsets[i]` in its sentence.

    A token whose row is -1 adds nothing.
    """
    sums = np.zeros((len(batch), table.shape[2]), np.float32)
    _add_neighbours(sums, np.array(offsets, np.int64), table, rows, batch.sentence_bounds)
    return sums


@nerkit.kernel
def _add_neighbours(sums: Array, offsets: Array, table: Array, rows: Array, sentence_bounds: Array) -> None:
    for sentence in range(len(sentence_bounds) - 1):
        first, last = sentence_bounds[sentence], sentence_bounds[sentence + 1]
        for neighbour in range(first, last):
            for index in range(len(offsets) if rows[neighbour] >= 0 else 0):
                token = neighbour - offsets[index]
                if first <= token < last:
                    for variable in range(sums.shape[1]):
                        sums[token, variable] += table[rows[neighbour], index, variable]


def _stem_keys(batch: nerkit.Batch) -> Array:
    keys: Array = batch.vocabulary.per_word(_hash_stems, _hash_stems)[batch.word_ids]
    return keys


def _hash_stems(words: Sequence[str]) -> Array:
    return nerkit.hash_strings(["" if word.lower() in STOP_WORDS else stem_of(word) for word in words])


def _scaled(values: Array) -> Array:
    """Each type's values over its greatest."""
    greatest = values.max(axis=0, initial=0)
    scaled: Array = values / np.where(greatest > 0, greatest, 1)
    return scaled
