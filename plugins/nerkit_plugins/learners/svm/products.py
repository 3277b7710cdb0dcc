"""One row's dot products with all the rows of an index, and the loops built on them.

These kernels call each other, so they share a file.
"""

from typing import Any, NamedTuple

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.learners.svm.index import RARE_ONES, TILE, WORDS, Index, aligned, padded
from nerkit_plugins.learners.svm.rows import Rows

_GROUP = 15  # The most ones that four bits can count.
_BYTE_MAX = 255
# Going past each step's own optimum converges sooner; any factor under 2 still converges.
_OVERSHOOT = 1.4
_ONE, _TWO, _FOUR = np.uint64(1), np.uint64(2), np.uint64(4)
_EVEN_BITS = np.uint64(0x5555555555555555)
_EVEN_PAIRS = np.uint64(0x3333333333333333)
_LOW_NIBBLES = np.uint64(0x0F0F0F0F0F0F0F0F)


class Products(NamedTuple):
    """Room for one row's dot products with an index."""

    counts: Array
    """uint8: what the attributes that are 1 on both sides contribute."""
    count_words: Array
    """The same memory, eight counts at a time."""
    reals: Array
    """float32: the whole products, for a row whose `counts` cannot hold them."""
    homes: Array

    @classmethod
    def of(cls, index: Index) -> "Products":
        counts = aligned(padded(index.size), np.uint8)
        homes = np.zeros(_BYTE_MAX + _GROUP, np.uint32)
        return cls(counts, counts.view(np.uint64), aligned(index.size, np.float32), homes)


@nerkit.kernel
def _add_three(a: Any, b: Any, c: Any) -> tuple[Any, Any]:
    """A full adder for each of 64 bits: the sums and the carries."""
    return a ^ b ^ c, (a & b) | (c & (a | b))


@nerkit.kernel
def _interleave(low: Any, high: Any, mask: Any, shift: Any) -> tuple[Any, Any]:
    """Join the low and high halves of numbers: those at even places, and those at odd places."""
    return (low & mask) | (high << shift & ~mask), (low >> shift & mask) | (high & ~mask)


@nerkit.kernel
def _count_bits(bits: Array, homes: Array, used: int, count_words: Array) -> None:
    """Add `bits[homes[:used]]` to the counts, fifteen at a time."""
    for spare in range(used, used + _GROUP):
        homes[spare] = 0
    for first in range(0, used, _GROUP):
        a, b, c, d, e = homes[first], homes[first + 1], homes[first + 2], homes[first + 3], homes[first + 4]
        f, g, h, i, j = (
            homes[first + 5],
            homes[first + 6],
            homes[first + 7],
            homes[first + 8],
            homes[first + 9],
        )
        k, m, n, o, p = (
            homes[first + 10],
            homes[first + 11],
            homes[first + 12],
            homes[first + 13],
            homes[first + 14],
        )
        for tile in range(bits.shape[1] // WORDS):
            for word in range(WORDS):
                w = tile * WORDS + word
                ones, two_a = _add_three(bits[a, w], bits[b, w], bits[c, w])
                ones, two_b = _add_three(ones, bits[d, w], bits[e, w])
                ones, two_c = _add_three(ones, bits[f, w], bits[g, w])
                twos, four_a = _add_three(two_a, two_b, two_c)
                ones, two_a = _add_three(ones, bits[h, w], bits[i, w])
                ones, two_b = _add_three(ones, bits[j, w], bits[k, w])
                twos, four_b = _add_three(twos, two_a, two_b)
                ones, two_a = _add_three(ones, bits[m, w], bits[n, w])
                ones, two_b = _add_three(ones, bits[o, w], bits[p, w])
                twos, four_c = _add_three(twos, two_a, two_b)
                fours, eights = _add_three(four_a, four_b, four_c)
                low_even, low_odd = _interleave(ones, twos, _EVEN_BITS, _ONE)
                high_even, high_odd = _interleave(fours, eights, _EVEN_BITS, _ONE)
                bit0, bit2 = _interleave(low_even, high_even, _EVEN_PAIRS, _TWO)
                bit1, bit3 = _interleave(low_odd, high_odd, _EVEN_PAIRS, _TWO)
                at = np.uint64(tile * (TILE // 8) + word)
                count_words[at] += bit0 & _LOW_NIBBLES
                count_words[at + np.uint64(WORDS)] += bit1 & _LOW_NIBBLES
                count_words[at + np.uint64(2 * WORDS)] += bit2 & _LOW_NIBBLES
                count_words[at + np.uint64(3 * WORDS)] += bit3 & _LOW_NIBBLES
                count_words[at + np.uint64(4 * WORDS)] += bit0 >> _FOUR & _LOW_NIBBLES
                count_words[at + np.uint64(5 * WORDS)] += bit1 >> _FOUR & _LOW_NIBBLES
                count_words[at + np.uint64(6 * WORDS)] += bit2 >> _FOUR & _LOW_NIBBLES
                count_words[at + np.uint64(7 * WORDS)] += bit3 >> _FOUR & _LOW_NIBBLES


@nerkit.kernel
def _multiply(rows: Rows, row: int, index: Index, products: Products) -> bool:
    """Work out a row's dot products with the index. True if they are in `reals`, not in `counts`."""
    counts, count_words, reals, homes = products
    for word in range(len(count_words)):
        count_words[word] = 0
    counted = used = 0
    real = False
    for place in range(rows.indptr[row], rows.indptr[row + 1]):
        attribute = rows.indices[place]
        value = rows.values[place] if len(rows.values) else np.float32(1)
        home = index.homes[attribute]
        if value == 1 and counted < _BYTE_MAX and RARE_ONES <= home < len(index.bits):
            counted += 1
            if home == RARE_ONES:
                for entry in range(index.bounds[attribute], index.bounds[attribute + 1]):
                    counts[index.holders[np.uint64(entry)]] += 1
            else:
                homes[used] = home
                used += 1
            continue
        if not real:
            real = True
            for other in range(len(reals)):
                reals[other] = 0
        if home >= len(index.bits):
            column = index.floats[home - len(index.bits)]
            for other in range(len(reals)):
                reals[other] += value * column[other]
        else:
            for entry in range(index.bounds[attribute], index.bounds[attribute + 1]):
                reals[index.holders[entry]] += value * index.values[entry]
    _count_bits(index.bits, homes, used, count_words)
    if real:
        for other in range(len(reals)):
            reals[other] += np.float32(counts[other])
    return real


@nerkit.kernel
def dot_products(rows: Rows, chosen: Array, index: Index, products: Products, out: Array) -> None:
    """Each chosen row's dot product with each of the index's."""
    for place, row in enumerate(chosen):
        real = _multiply(rows, row, index, products)
        for other in range(index.size):
            out[place, other] = products.reals[other] if real else np.float32(products.counts[other])


@nerkit.kernel(fastmath={"contract"})
def _polynomial(product: Any, degree: int) -> Any:
    base = np.float32(product) + np.float32(1)
    return base * base if degree == 2 else base * base * base if degree == 3 else base


@nerkit.kernel(fastmath={"contract", "reassoc"})
def _weighted_sum(products: Array, degree: int, weights: Array) -> Any:
    total = np.float32(0)
    for other in range(len(weights)):
        total += weights[other] * _polynomial(products[other], degree)
    return total


@nerkit.kernel(fastmath={"contract"})
def _add_multiple(products: Array, degree: int, weight: Any, scores: Array) -> None:
    for other in range(len(scores)):
        scores[other] += weight * _polynomial(products[other], degree)


@nerkit.kernel
def decide(
    rows: Rows,
    chosen: Array,
    index: Index,
    products: Products,
    degree: int,
    weights: Array,
    bounds: Array,
    out: Array,
) -> None:
    """Each chosen row's decision value under each classifier, whose support vectors are a run of the index."""
    for place, row in enumerate(chosen):
        real = _multiply(rows, row, index, products)
        for classifier in range(len(bounds) - 1):
            first, end = bounds[classifier], bounds[classifier + 1]
            if real:
                out[place, classifier] = _weighted_sum(products.reals[first:end], degree, weights[first:end])
            else:
                out[place, classifier] = _weighted_sum(products.counts[first:end], degree, weights[first:end])


@nerkit.kernel
def _step(weight: float, score: float, curvature: float, limits: Array) -> float:
    """The best weight for one row, all others staying as they are. `solver` explains the limits."""
    low, kink, high = limits[0], limits[1], limits[2]
    raised = weight + (1 - score) / curvature
    lowered = weight - (1 + score) / curvature
    return float(max(raised, low) if raised <= kink else min(max(lowered, kink), high))


@nerkit.kernel
def _violation(weight: float, score: float, low: float, kink: float, high: float) -> float:
    floor = -np.inf if weight == high else 1.0 if weight < kink else -1.0
    ceiling = np.inf if weight == low else -1.0 if weight > kink else 1.0
    return max(floor - score, score - ceiling)


@nerkit.kernel
def violations(weights: Array, scores: Array, limits: Array) -> Array:
    """How far each row's score is from those that the optimum allows its weight; negative if within them."""
    found = np.empty(len(weights), np.float32)
    for row in range(len(weights)):
        found[row] = _violation(weights[row], scores[row], limits[row, 0], limits[row, 1], limits[row, 2])
    return found


@nerkit.kernel
def sweep(
    rows: Rows,
    members: Array,
    index: Index,
    products: Products,
    degree: int,
    limits: Array,
    weights: Array,
    scores: Array,
    order: Array,
    least: float,
) -> None:
    """Take a step for each of the index's members that is violated by over `least`, and update all scores."""
    for place in order:
        weight, own_limits = weights[place], limits[place]
        if _violation(weight, scores[place], own_limits[0], own_limits[1], own_limits[2]) <= least:
            continue
        real = _multiply(rows, members[place], index, products)
        own = products.reals[place] if real else np.float32(products.counts[place])
        weights[place] = _step(weight, scores[place], _polynomial(own, degree) / _OVERSHOOT, own_limits)
        change = np.float32(weights[place] - weight)
        if real:
            _add_multiple(products.reals, degree, change, scores)
        else:
            _add_multiple(products.counts, degree, change, scores)


@nerkit.kernel(fastmath={"contract", "reassoc"})
def sweep_linear(
    rows: Rows, members: Array, limits: Array, weights: Array, plane: Array, order: Array, found: Array
) -> None:
    """The same for degree 1, where the weights add up to a `plane`. Leaves the violations in `found`."""
    for place in order:
        first, end = rows.indptr[members[place]], rows.indptr[members[place] + 1]
        score, curvature = plane[-1], 1.0
        for cell in range(np.uint64(first), np.uint64(end)):
            value = rows.values[cell] if len(rows.values) else np.float32(1)
            score += value * plane[np.uint32(rows.indices[cell])]
            curvature += value * value
        weight, own_limits = weights[place], limits[place]
        found[place] = _violation(weight, score, own_limits[0], own_limits[1], own_limits[2])
        if found[place] > 0:
            weights[place] = _step(weight, score, curvature / _OVERSHOOT, own_limits)
            change = weights[place] - weight
            plane[-1] += change
            for cell in range(np.uint64(first), np.uint64(end)):
                value = rows.values[cell] if len(rows.values) else np.float32(1)
                plane[np.uint32(rows.indices[cell])] += value * change
