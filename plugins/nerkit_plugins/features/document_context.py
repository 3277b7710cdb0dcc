"""What a word's other occurrences in its document say about it."""

from functools import cache
from string import ascii_lowercase

import numpy as np

import nerkit
from nerkit import Array
from nerkit.wordspace.traits import CAPITAL, DIGIT, INNER_CAPITAL, LETTER, case_of, lower_keys, word_traits
from nerkit_plugins.dictionaries.stop_words import STOP_WORDS
from nerkit_plugins.features.codes import Codes, keys_of

_OFFSETS = (-2, -1, 1, 2)
# A neighbour's row: its weight at each offset, then its number as a cue before a word and after one.
_CUE_BEFORE, _CUE_AFTER, _KIND = 4, 5, 6
_CUES = 300
_UNITS_A_LOGIT = 16
# Neighbours are judged by rare words, which behave most like the names that training never sees.
_RARE_DOCUMENTS = 3
_FEWEST_DOCUMENTS = 8

_KINDS = ("word", "symbol")
_LEVELS = 9
_TIMES = ("once", "twice", "3-4 times", "5+ times")
_COUNTS = Codes(
    ["", *(f"{kind} {times}{title}" for kind in _KINDS for times in _TIMES for title in ("", ", in title"))]
)
_EVIDENCE = Codes(
    ["", *(f"{kind} {times}, {n / 2 - 2:+g}" for kind in _KINDS for times in _TIMES for n in range(_LEVELS))]
)


class DocumentContext(nerkit.ContextFeature):
    """Evidence from the word's other occurrences in the document. A document of one sentence has none.

    `count` says how often it occurs, and whether in the first sentence, which is usually the title.
    Training learns which neighbours go with names: `evidence` sums up the neighbours of its other
    occurrences, and `cue` is the most telling word that stands beside any of them, such as `gene` or `cells`.
    """

    def __init__(self) -> None:
        self._neighbours = nerkit.KeySet(np.zeros(0, np.uint64))
        self._table = np.zeros((1, _KIND), np.int16)

    def fit(self, batch: nerkit.Batch, columns: nerkit.Columns, gold: nerkit.Gold) -> None:
        named = np.zeros(len(batch), bool)
        named[nerkit.ranges(gold.mentions.starts, gold.mentions.ends)] = True
        self._neighbours, weights = _neighbour_weights(batch, named)
        beside = weights[:, 1:3].ravel()
        best = np.argsort(beside, kind="stable")[-_CUES:]
        best = best[beside[best] > 0]
        cues = np.zeros(len(beside), np.int16)
        cues[best] = np.arange(1, len(best) + 1)
        table = np.hstack((np.rint(weights * _UNITS_A_LOGIT), cues.reshape(-1, 2)))
        self._table = np.vstack((table, np.zeros(_KIND))).astype(np.int16)  # The last is for any other word.

    def state(self) -> nerkit.State:
        return {"neighbours": self._neighbours.keys, "table": self._table}

    def restore(self, saved: nerkit.Saved) -> None:
        self._neighbours = saved.key_set("neighbours")
        self._table = saved.array("table", np.int16, (len(self._neighbours) + 1, _KIND))
        cues = self._table[:, _CUE_BEFORE:]
        saved.require(0 <= cues.min() <= cues.max() <= _CUES, "table has a cue out of range")

    def transform(self, batch: nerkit.Batch, columns: nerkit.Columns) -> nerkit.Columns:
        vocabulary = batch.vocabulary

        def rows_of(words: list[str]) -> Array:
            newest = slice(len(vocabulary) - len(words), None)
            keys, traits = lower_keys(vocabulary)[newest], word_traits(vocabulary)[newest]
            return np.column_stack((self._table[self._neighbours.find(keys)], _kinds(keys, traits)))

        table = vocabulary.per_word(self._neighbours, rows_of)  # Each fit makes another owner.
        bounds = batch.document_bounds
        titles = np.searchsorted(batch.sentence_bounds, bounds[:-1], side="right")
        title_ends = batch.sentence_bounds.take(titles, mode="clip")
        tallies = np.empty((np.diff(bounds).max(initial=0), 4), np.int32)
        counts, evidence, cues = codes = np.zeros((3, len(batch)), np.int32)
        _gather(batch.word_ids, bounds, title_ends, table, np.zeros(len(table), np.int32), tallies, codes)
        return {
            "count": _COUNTS.column(counts),
            "evidence": _EVIDENCE.column(evidence),
            "cue": nerkit.Categorical(cues, keys_of(np.arange(_CUES + 1))),
        }


@cache
def _never_names() -> nerkit.KeySet:
    return nerkit.KeySet.of(nerkit.hash_strings([*STOP_WORDS, *ascii_lowercase]))


def _kinds(keys: Array, traits: Array) -> Array:
    """For each word, 0 if it cannot be a name, else 1 more than its index into `_KINDS`."""
    possible = (_never_names().find(keys) < 0) | (traits & INNER_CAPITAL != 0)
    kinds: Array = (possible & (traits & LETTER != 0)) * (1 + (traits & (CAPITAL | DIGIT) != 0))
    return kinds.astype(np.int16)


def _neighbour_weights(batch: nerkit.Batch, named: Array) -> tuple[nerkit.KeySet, Array]:
    """The common neighbours, and what each adds at each offset to the log-odds that a word is in a name."""
    from scipy.sparse import csr_array
    from sklearn.linear_model import LogisticRegression

    keys, traits = lower_keys(batch.vocabulary), word_traits(batch.vocabulary)
    distinct, lower_ids = np.unique(keys, return_inverse=True)
    tokens = lower_ids[batch.word_ids]
    pairs = np.unique(batch.document_of(np.arange(len(batch))) * len(distinct) + tokens)
    documents = np.bincount(pairs % max(len(distinct), 1), minlength=len(distinct))
    neighbours = nerkit.KeySet(distinct[documents >= _FEWEST_DOCUMENTS])
    possible = _kinds(keys, traits)[batch.word_ids] > 0
    rare = np.flatnonzero(possible & (documents[tokens] <= _RARE_DOCUMENTS))
    if len(np.unique(named[rare])) < 2:
        return neighbours, np.zeros((len(neighbours), len(_OFFSETS)))

    rows = neighbours.find(keys)[batch.word_ids]
    # The word's own looks take part, so that neighbours get no credit for what those already tell.
    looks = (2 * case_of(traits) + (traits & DIGIT != 0))[batch.word_ids[rare]]
    slots = np.column_stack([*(batch.shifted(rows, offset, -1)[rare] for offset in _OFFSETS), looks])
    examples, places = np.nonzero(slots >= 0)
    features = places * len(neighbours) + slots[examples, places]
    width = len(_OFFSETS) * len(neighbours)
    matrix = csr_array(
        (np.ones(len(features)), (examples.astype(np.int32), features.astype(np.int32))),
        (len(rare), width + 6),
    )
    model = LogisticRegression(C=0.3, solver="liblinear", random_state=0).fit(matrix, named[rare])
    return neighbours, model.coef_[0, :width].reshape(len(_OFFSETS), -1).T


@nerkit.kernel
def _gather(
    words: Array, bounds: Array, title_ends: Array, table: Array, firsts: Array, tallies: Array, codes: Array
) -> None:
    """A word's tally is in the row of its first token: its count, total weight and best cue."""
    for document in range(len(title_ends)):
        start, end = bounds[document], bounds[document + 1]
        if title_ends[document] >= end:
            continue
        for token in range(start, end):
            place, word = np.uint64(token - start), np.uint32(words[np.uint64(token)])
            two_before = np.uint32(words[np.uint64(max(token - 2, start))])
            before = np.uint32(words[np.uint64(max(token - 1, start))])
            after = np.uint32(words[np.uint64(min(token + 1, end - 1))])
            two_after = np.uint32(words[np.uint64(min(token + 2, end - 1))])
            weight = int(table[two_before, 0]) + int(table[before, 1]) + int(table[after, 2])
            weight += int(table[two_after, 3])
            tallies[place, 0], tallies[place, 1], tallies[place, 2], tallies[place, 3] = 0, 0, 0, weight
            firsts[word] = firsts[word] if firsts[word] > start else token + 1
            first = np.uint64(firsts[word] - 1 - start)
            tallies[first, 0] += 1
            tallies[first, 1] += weight
            tallies[first, 2] = max(tallies[first, 2], table[before, _CUE_BEFORE], table[after, _CUE_AFTER])
        for token in range(start, end):
            at, word = np.uint64(token), np.uint32(words[np.uint64(token)])
            first, kind = np.uint64(firsts[word] - 1 - start), int(table[word, _KIND])
            count = int(tallies[first, 0])
            group = (kind - 1) * 4 + int(count > 1) + int(count > 2) + int(count > 4)
            others = int(tallies[first, 1]) - int(tallies[np.uint64(token - start), 3])
            logit = others / (_UNITS_A_LOGIT * max(count - 1, 1))
            level = int(min(max(2 * logit + 4.5, 0.0), _LEVELS - 1.0))
            repeated = int(kind > 0) * int(count > 1)
            codes[0, at] = int(kind > 0) * (1 + 2 * group + int(firsts[word] <= title_ends[document]))
            codes[1, at] = repeated * (1 + _LEVELS * group + level)
            codes[2, at] = repeated * tallies[first, 2]
