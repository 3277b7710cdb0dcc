"""Transformation-based learning: again and again, add the rule that mends the most tags."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from nerkit import Array
from nerkit_plugins.taggers.rewriting import gain, rewrite
from nerkit_plugins.taggers.rules import SPELLING, TAG, Place, Template

Row = tuple[int, ...]
"""A rule as `rules.encode` writes it."""


@dataclass
class Search:
    """A corpus, laid out as for `rewrite`, whose tags improve as rules are found."""

    layers: Array
    spellings: Array
    allowed: Array
    places: Array
    entries: Array
    right: Array
    """Each token's right tag."""
    min_gain: int

    def rules(self, templates: Sequence[Template], tokens: Array) -> list[Row]:
        """Find and apply rules for the tokens that a mask picks, until none gains enough."""
        rules: list[Row] = []
        while found := list(self._round(templates, self.places[tokens], self.entries[tokens])):
            rules += found
        return rules

    def _round(self, templates: Sequence[Template], places: Array, entries: Array) -> Iterator[Row]:
        """The best rules that today's errors suggest, until gains have halved and new ones are worth a look.

        A candidate waits with the number of errors that it would mend, or with its last measured gain, and
        is measured only on reaching the top, and only until it has spoiled too many.
        """
        right = np.zeros(self.layers.shape[1], np.int32)
        right[self.places] = self.right
        errors = places[(self.layers[TAG, places] != right[places]) & self.allowed[entries, right[places]]]
        candidates = (pair for template in templates for pair in self._candidates(template, errors, right))
        queue = [(-mended, order, mended, row) for order, (mended, row) in enumerate(candidates)]
        heapq.heapify(queue)
        enough = self.min_gain
        holders: dict[int, Array] = {}
        changeable: dict[Row, Array] = {}
        while queue and -queue[0][0] >= enough:
            _, order, mended, row = heapq.heappop(queue)
            old, new = change = row[:2]
            if old not in holders:
                holders[old] = np.flatnonzero(self.layers[TAG].take(places) == old)
            if change not in changeable:
                changeable[change] = places[holders[old][self.allowed[:, new].take(entries[holders[old]])]]
            rule = np.array(row, np.int32)
            gained = gain(rule, changeable[change], right, self.layers, self.spellings, mended - enough)
            if gained < enough:
                continue
            if queue and (-gained, order) > queue[0][:2]:
                heapq.heappush(queue, (-gained, order, mended, row))
                continue
            rewrite(rule[None], places, entries, self.allowed, self.layers, self.spellings)
            holders = {tag: at for tag, at in holders.items() if tag not in change}
            changeable = {pair: at for pair, at in changeable.items() if pair[0] not in change}
            enough = max(enough, gained // 2)
            yield row

    def _candidates(self, template: Template, errors: Array, right: Array) -> Iterator[tuple[int, Row]]:
        """Each rule of this form that might mend enough errors, with at least as many as it does."""
        first, second = template[0], template[-1]
        seen = []
        for offsets in product(*(range(place.first, place.last + 1) for place in template)):
            at, values = self._values(first, errors, offsets[0])
            others = self.layers[second.layer, at + offsets[1]] if len(template) > 1 else values
            seen.append(np.stack([self.layers[TAG, at], right[at], values, others]))
        parts = np.concatenate(seen, axis=1)
        sizes = parts.max(axis=1, initial=0) + 1
        keys, counts = np.unique(np.ravel_multi_index(tuple(parts), sizes), return_counts=True)
        often = counts >= self.min_gain
        table = np.column_stack([counts[often], *np.unravel_index(keys[often], sizes)])
        for count, old, new, value, other in table.tolist():
            yield count, (old, new, *first, value, *second, other)

    def _values(self, place: Place, tokens: Array, offset: int) -> tuple[Array, Array]:
        """Pairs of a token and a value that it has there."""
        values = self.layers[place.layer, tokens + offset]
        if place.layer != SPELLING:
            return tokens, values
        rows, tests = np.nonzero(np.unpackbits(self.spellings[values], axis=1, bitorder="little"))
        return tokens[rows], tests
