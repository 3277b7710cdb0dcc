"""Clusters words by edit distance, and finds what the words of each cluster share."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

import nerkit
from nerkit import Array


def common_substrings(words: Sequence[str], cutoff: float) -> set[str]:
    """The longest substring that all the words of a cluster have, for each cluster that has one.

    Clusters merge while the mean distance between their words is at most `cutoff`.
    """
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(words) < 2:
        return set(words)
    clusters = defaultdict(list)
    numbers = fcluster(linkage(edit_distances(words), "average"), cutoff, "distance")
    for number, word in zip(numbers.tolist(), words, strict=True):
        clusters[number].append(word)
    return {_longest_shared(cluster) for cluster in clusters.values()} - {""}


def _longest_shared(words: Sequence[str]) -> str:
    shortest = min(words, key=len)
    pieces = (
        shortest[start : start + size]
        for size in range(len(shortest), 0, -1)
        for start in range(len(shortest) - size + 1)
    )
    return next((piece for piece in pieces if all(piece in word for word in words)), "")


def edit_distances(words: Sequence[str]) -> Array:
    """Each pair's Levenshtein distance over the longer word's length, in SciPy's condensed order.

    Words have from 1 to 64 characters.
    """
    joined = nerkit.Substrings.joining(words)
    alphabet, letters = np.unique(joined.codes, return_inverse=True)
    distances = np.empty(len(words) * (len(words) - 1) // 2)
    _fill_distances(letters, joined.starts, joined.ends, np.zeros(len(alphabet), np.uint64), distances)
    return distances


@nerkit.kernel
def _fill_distances(letters: Array, starts: Array, ends: Array, places: Array, distances: Array) -> None:
    """Myers's algorithm: a column of the usual table is two words of bits, for where it rises and falls."""
    one = np.uint64(1)
    pair = 0
    for word in range(len(starts)):
        length = ends[word] - starts[word]
        for at in range(length):
            places[letters[starts[word] + at]] |= one << np.uint64(at)
        last = np.uint64(length - 1)
        for other in range(word + 1, len(starts)):
            rises, falls, distance = ~np.uint64(0), np.uint64(0), np.uint64(length)
            for letter in letters[starts[other] : ends[other]]:
                equal = places[np.uint64(letter)]
                level = (((equal & rises) + rises) ^ rises) | equal | falls
                gains, losses = falls | ~(level | rises), rises & level
                distance += ((gains >> last) & one) - ((losses >> last) & one)
                gains = (gains << one) | one
                rises, falls = (losses << one) | ~(level | gains), gains & level
            distances[pair] = distance / max(length, ends[other] - starts[other])
            pair += 1
        for at in range(length):
            places[letters[starts[word] + at]] = 0
