"""Finds where phrases come again in their own document."""

from typing import NamedTuple

import numpy as np

import nerkit
from nerkit import Array

# Longer phrases are not looked for, which keeps the search linear in the text.
_LONGEST = 16


class Repeats(NamedTuple):
    """Occurrences as int64 token ranges, in order and apart. The earliest, then the longest, wins."""

    starts: Array
    ends: Array
    phrases: Array
    """For each occurrence, the index of the document's first phrase with its words."""
    firsts: Array
    """The same for each phrase."""


def find_repeats(batch: nerkit.Batch, starts: Array, ends: Array) -> Repeats:
    """Every occurrence of each phrase's words in its document, its own included. Phrases come in order."""
    firsts = np.arange(len(starts))
    if not len(starts):
        return Repeats(firsts, firsts, firsts, firsts)
    phrase_bounds = np.searchsorted(starts, batch.document_bounds)
    most = int(np.diff(nerkit.bounds_of(ends - starts)[phrase_bounds]).max())
    trie = np.zeros((3, 1 << (4 * most).bit_length()), np.int64)
    opens = np.zeros(len(batch.vocabulary), bool)
    found = np.empty((3, len(batch)), np.int64)
    bounds = batch.document_bounds, phrase_bounds, batch.sentence_bounds
    count = _find(batch.word_ids, *bounds, starts, ends, opens, trie, firsts, found)
    starts, ends, phrases = found[:, :count]
    return Repeats(starts, ends, phrases, firsts)


@nerkit.kernel(inline="always")
def _slot(trie: Array, mask: int, owner: int, edge: int) -> int:
    """Where an edge is, or would go. The trie's rows: each slot's document, edge, and phrase ending there."""
    slot = ((edge >> 32) * 40503 + (edge & 0xFFFFFFFF) * 1000003) & mask
    while trie[0, slot] == owner and trie[1, slot] != edge:
        slot = (slot + 1) & mask
    return slot


@nerkit.kernel
def _find(
    words: Array,
    document_bounds: Array,
    phrase_bounds: Array,
    sentence_bounds: Array,
    starts: Array,
    ends: Array,
    opens: Array,
    trie: Array,
    firsts: Array,
    found: Array,
) -> int:
    mask, count, sentence = trie.shape[1] - 1, 0, 0
    for owner in range(1, len(document_bounds)):
        if phrase_bounds[owner - 1] == phrase_bounds[owner]:
            continue
        for phrase in range(phrase_bounds[owner - 1], phrase_bounds[owner]):
            if ends[phrase] - starts[phrase] > _LONGEST:
                continue
            opens[words[starts[phrase]]] = True
            slot = -1
            for token in range(starts[phrase], ends[phrase]):
                edge = (slot + 1) << 32 | int(words[token])
                slot = _slot(trie, mask, owner, edge)
                if trie[0, slot] != owner:
                    trie[0, slot], trie[1, slot], trie[2, slot] = owner, edge, -1
            if trie[2, slot] < 0:
                trie[2, slot] = phrase
            firsts[phrase] = trie[2, slot]

        free = 0
        for start in range(document_bounds[owner - 1], document_bounds[owner]):
            if not opens[np.uint32(words[np.uint64(start)])] or start < free:
                continue
            while sentence_bounds[sentence] <= start:
                sentence += 1
            slot = -1
            for token in range(start, sentence_bounds[sentence]):
                slot = _slot(trie, mask, owner, (slot + 1) << 32 | int(words[token]))
                if trie[0, slot] != owner:
                    break
                if trie[2, slot] >= 0:
                    free = token + 1
                    found[0, count], found[1, count], found[2, count] = start, free, trie[2, slot]
            count += int(free > start)
        for phrase in range(phrase_bounds[owner - 1], phrase_bounds[owner]):
            opens[words[starts[phrase]]] = False
    return count
