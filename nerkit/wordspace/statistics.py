"""How a text uses each word, boiled down to a few small codes."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from nerkit.kernels import Array
from nerkit.keys import KeySet
from nerkit.wordspace.traits import CASES, LETTER, case_of, traits_of
from nerkit.wordspace.vectors import find_words

if TYPE_CHECKING:
    from nerkit.wordspace.spool import Stretch

_DOCUMENTS = (1, 2, 3, 5, 9, 17, 65, 257, 1025)
_DEFINED = (0.0, 1e-9, 0.1, 0.5)
_REPEATS = (1.0, 1.2, 1.6, 2.2, 3.2, 5.0)

STATISTICS: dict[str, tuple[str, ...]] = {
    "frequency": ("unknown", *(f"{least}+ documents" for least in _DOCUMENTS)),
    "case": ("unknown", *(f"{how} {case}" for case in CASES for how in ("mostly", "always"))),
    "defined": ("", "never", "seldom", "often", "mostly"),
    "burstiness": ("", *(f"{least:g}+ a document" for least in _REPEATS)),
    "head": (),
    "before": (),
    "after": (),
}
"""Each statistic, with the name of each of its codes. One without names is a 16-bit hash of another word."""

_NEIGHBOURS = 500


def count_words(stretches: Iterable["Stretch"], keys: KeySet) -> Array:
    """How often each word occurs."""
    counts = np.zeros(len(keys) + 1, np.int64)
    for stretch in stretches:
        np.add.at(counts, find_words(keys, stretch.words), np.bincount(stretch.word_ids))
    return counts[:-1]


def describe_words(stretches: Iterable["Stretch"], keys: KeySet, counts: Array) -> Array:
    """The uint16 codes, with a row for each word and a column for each of `STATISTICS`."""
    from scipy.sparse import csr_array

    size = len(keys)
    common = np.zeros(size + 1, bool)
    common[np.argsort(-counts, kind="stable")[:_NEIGHBOURS]] = True
    documents, cases = np.zeros(size), np.zeros((size, len(CASES)))
    heads, before, after = (csr_array((size, size)) for _ in range(3))

    def pairs(words: Array, others: Array, wanted: Array | bool = True) -> csr_array:
        kept = (words >= 0) & (others >= 0) & wanted
        return csr_array((np.ones(kept.sum()), (words[kept], others[kept])), (size, size))

    for stretch in stretches:
        rows = find_words(keys, stretch.words)[stretch.word_ids]
        traits = traits_of(stretch.words)[stretch.word_ids]
        inner = np.ones(len(rows), bool)
        inner[stretch.sentence_bounds[:-1]] = False
        known = rows >= 0
        owners = np.repeat(np.arange(len(stretch.document_bounds) - 1), np.diff(stretch.document_bounds))
        documents += np.bincount(np.unique((owners * size + rows)[known]) % size, minlength=size)
        np.add.at(cases, (rows[known & inner], case_of(traits)[known & inner]), 1)
        telling = common[rows] & (traits & LETTER != 0)
        heads += pairs(rows[stretch.shorts], rows[stretch.heads])
        before += pairs(rows[1:], rows[:-1], inner[1:] & telling[:-1])
        after += pairs(rows[:-1], rows[1:], inner[1:] & telling[1:])

    def usual(others: csr_array, weights: Array) -> Array:
        best = others.multiply(weights).tocsr().argmax(axis=1)
        hashes = np.maximum(keys.keys[best] >> np.uint64(48), 1)
        return np.where(others.sum(axis=1) > 0, hashes, 0)

    documents, cased = np.maximum(documents, 1), cases.sum(axis=1)
    # Without this, nearly every word's usual neighbours would be "the" and "of".
    surprise = np.maximum(counts, 1) ** -0.5
    columns = {
        "frequency": np.digitize(documents, _DOCUMENTS),
        "case": (1 + 2 * cases.argmax(axis=1) + (cases.max(axis=1) > 0.9 * cased)) * (cased > 0),
        "defined": np.digitize(heads.sum(axis=1) / documents, _DEFINED),
        "burstiness": np.digitize(counts / documents, _REPEATS),
        "head": usual(heads, np.ones(size)),
        "before": usual(before, surprise),
        "after": usual(after, surprise),
    }
    return np.stack([columns[name].astype(np.uint16) for name in STATISTICS], axis=1)
