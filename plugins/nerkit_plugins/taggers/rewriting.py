"""The loops that apply encoded rules, for tagging and for learning alike.

They work on `layers`, an int32 row per layer, in which sentences are set apart by columns of zeros, so that
no condition has to test for a sentence's edge. A rule takes effect at once, from left to right, as in
Brill's program.
"""

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.taggers.rules import REACH, SPELLING, TAG


def lay_out(sentence_bounds: Array, tags: Array, words: Array, spellings: Array) -> tuple[Array, Array]:
    """The layers of some sentences, and the column of each token in them."""
    gaps = REACH * np.arange(1, len(sentence_bounds))
    places = np.arange(len(tags)) + np.repeat(gaps, np.diff(sentence_bounds))
    layers = np.zeros((3, len(tags) + REACH * len(sentence_bounds)), np.int32)
    for layer, values in zip(layers, (tags, words, spellings), strict=True):
        layer[places] = values
    return layers, places


@nerkit.kernel(inline="always")
def _holds(rule: Array, place: int, layers: Array, spellings: Array) -> bool:
    for start in (2, 6):
        layer, value = rule[start], rule[start + 3]
        found = False
        if layer == SPELLING:
            found = (spellings[layers[layer, place], value >> 3] >> (value & 7)) & 1 == 1
        else:
            for neighbour in range(place + rule[start + 1], place + rule[start + 2] + 1):
                found |= layers[layer, neighbour] == value
        if not found:
            return False
    return True


@nerkit.kernel
def rewrite(
    rules: Array, places: Array, entries: Array, allowed: Array, layers: Array, spellings: Array
) -> None:
    """Apply the rules in turn. The token at `places[i]` may only take the tags in `allowed[entries[i]]`."""
    block = 1024  # Tokens looked through at a time, without a branch, for those with a rule's old tag.
    tags = np.empty(len(places), np.int32)
    for token in range(len(places)):
        tags[token] = layers[TAG, places[token]]
    matches = np.empty(block, np.int64)
    for rule in rules:
        old, new = rule[0], rule[1]
        for first in range(0, len(places), block):
            count = 0
            for token in range(first, min(first + block, len(places))):
                matches[np.uint64(count)] = token
                count += 1 if old < 0 or tags[np.uint64(token)] == old else 0
            for token in matches[:count]:
                if allowed[entries[token], new] and _holds(rule, places[token], layers, spellings):
                    tags[token] = layers[TAG, places[token]] = new


@nerkit.kernel
def gain(rule: Array, places: Array, right: Array, layers: Array, spellings: Array, most_spoiled: int) -> int:
    """How many more of these tokens, which have the rule's old tag, it would leave with their `right` tag.

    The answer is 0 as soon as it spoils more than `most_spoiled`. The layers end as they were.
    """
    changed = np.empty(len(places), np.int64)
    count = mended = spoiled = 0
    for place in places:
        if _holds(rule, place, layers, spellings):
            layers[TAG, place] = rule[1]
            changed[count] = place
            count += 1
            mended += int(right[place] == rule[1])
            spoiled += int(right[place] == rule[0])
            if spoiled > most_spoiled:
                mended = spoiled
                break
    for place in changed[:count]:
        layers[TAG, place] = rule[0]
    return mended - spoiled
