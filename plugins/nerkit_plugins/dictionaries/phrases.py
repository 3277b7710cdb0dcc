"""The matcher's inner loops. They avoid branches on the text, which a processor cannot predict.

A word is a row of three numbers: its hash, what it multiplies the hash before it by, and its flags (the low
16 bits), length (the next 16) and number as a name plus one (the high 32).
"""

import numpy as np

import nerkit
from nerkit_plugins.dictionaries.spelling import BASE, Spelled

# The first four are the case bits of `spelling`: numba's cache would not notice a change in another file.
_HAS_LOWER, _FIRST_UPPER, _LATER_UPPER, _ENDS_IN_S = 1, 2, 4, 8
EMPTY = 16
BEGINS = 32
"""A longer name may start with the word."""
WEAK = 64
"""The word ends a name only if a sign joins it on: "TNF-a" is a name, "TNF a" is not."""
BREAK = 128
"""A sign that only a long name may hold: "collagen, type I" is a name, "IL, 2" is not."""
ONLY_AS_PLURAL = 256

_LONG_NAME = 12
_STIR = np.uint64(0xD6E8FEB86659FD93)
_ONE = np.uint64(1)

Arrays = tuple[nerkit.Array, ...]


def word_table(spelled: Spelled, flags: nerkit.Array, names: nerkit.Array) -> nerkit.Array:
    packed = flags | np.minimum(spelled.lengths, 0xFFFF) << 16 | (names.astype(np.int64) + 1) << 32
    multipliers = BASE ** spelled.lengths.astype(np.uint64)
    return np.stack([spelled.hashes, multipliers, packed.astype(np.uint64)], axis=1)


def may_begin(prefixes: nerkit.Array, hashes: nerkit.Array) -> nerkit.Array:
    """Whether a name may start with each string. There are false alarms, on which no result depends."""
    answers = np.empty(len(hashes), bool)
    _may_begin_each(prefixes, hashes, answers)
    return answers


def first_words(words: nerkit.Array, word_ids: nerkit.Array) -> tuple[Arrays, nerkit.Array, nerkit.Array]:
    """The matches of one token; then the tokens that may begin a longer one, and their hashes."""
    singles, starts = np.empty((2, len(word_ids)), np.int32)
    found, hashes = np.empty(len(word_ids), np.int64), np.empty(len(word_ids), np.uint64)
    matched, begun = _first_words(words, word_ids, singles, found, starts, hashes)
    singles, found = singles[:matched], found[:matched]
    cases = (found & 7 | (found & ONLY_AS_PLURAL) >> 5).astype(np.int32)
    return (singles, singles + 1, (found >> 32).astype(np.int32) - 1, cases), starts[:begun], hashes[:begun]


def grown(
    words: nerkit.Array,
    word_ids: nerkit.Array,
    spaced: nerkit.Array,
    base: np.uint64,
    prefixes: nerkit.Array,
    starts: nerkit.Array,
    hashes: nerkit.Array,
    longest: int,
) -> Arrays:
    """The phrases that may be names, shortest first: start, length, hash and whether to try it as a plural."""
    rounds = []
    for length in range(2, longest + 1):
        room = 2 * len(starts) + 1
        out = np.empty(room, np.int32), np.empty(room, np.uint64), np.empty(room, bool)
        alive, count = _extend(words, word_ids, spaced, base, prefixes, starts, hashes, length - 1, *out)
        rounds.append((out[0][:count], np.full(count, length, np.int32), out[1][:count], out[2][:count]))
        starts, hashes = starts[:alive], hashes[:alive]
        if not alive:
            break
    return tuple(map(np.concatenate, zip(*rounds, strict=True)))


def judge(
    words: nerkit.Array,
    word_ids: nerkit.Array,
    sentence_bounds: nerkit.Array,
    starts: nerkit.Array,
    ends: nerkit.Array,
    plural: nerkit.Array,
) -> nerkit.Array:
    """The case bits of each phrase that spells a name, or -1 where it does so by accident."""
    cases = np.empty(len(starts), np.int32)
    _judge(words, word_ids, starts, ends, plural, cases)
    cases[ends > sentence_bounds[np.searchsorted(sentence_bounds, starts, side="right")]] = -1
    return cases


def leftmost_longest(starts: nerkit.Array, ends: nerkit.Array, tokens: int) -> nerkit.Array:
    """The indices of the matches that do not overlap, taking the last of those with the first start."""
    last_at = np.full(tokens, -1, np.int32)
    return last_at[: _leftmost_longest(starts, ends, last_at)]


@nerkit.kernel(inline="always")
def _bit_of(prefixes: nerkit.Array, value: np.uint64) -> tuple[np.uint64, np.uint64]:
    stirred = value * _STIR
    return (stirred >> np.uint64(36)) & np.uint64(len(prefixes) - 1), stirred >> np.uint64(61)


@nerkit.kernel(inline="always")
def _may_begin(prefixes: nerkit.Array, value: np.uint64) -> np.uint64:
    byte, bit = _bit_of(prefixes, value)
    return (np.uint64(prefixes[byte]) >> bit) & _ONE


@nerkit.kernel
def _may_begin_each(prefixes: nerkit.Array, hashes: nerkit.Array, answers: nerkit.Array) -> None:
    for index in range(len(hashes)):
        answers[index] = _may_begin(prefixes, hashes[index]) == _ONE


@nerkit.kernel
def mark_prefixes(
    lines: nerkit.Array, lengths: nerkit.Array, numbers: nerkit.Array, base: np.uint64, prefixes: nerkit.Array
) -> None:
    """Set a bit for every beginning of each line that has a number, the whole line included."""
    start = 0
    for line in range(len(lengths)):
        if numbers[line] >= 0:
            value = np.uint64(0)
            for place in range(start, start + lengths[line]):
                value = value * base + np.uint64(lines[place])
                byte, bit = _bit_of(prefixes, value)
                prefixes[byte] |= np.uint8(_ONE << bit)
        start += lengths[line] + 1


@nerkit.kernel
def _first_words(
    words: nerkit.Array,
    word_ids: nerkit.Array,
    singles: nerkit.Array,
    found: nerkit.Array,
    starts: nerkit.Array,
    hashes: nerkit.Array,
) -> tuple[np.uint64, np.uint64]:
    matched = begun = np.uint64(0)
    for token in range(len(word_ids)):
        word = np.uint32(word_ids[token])
        packed = np.int64(words[word, 2])
        singles[matched], found[matched] = token, packed
        matched += np.uint64(packed >> 32 != 0)
        starts[begun], hashes[begun] = token, words[word, 0]
        begun += np.uint64(packed & BEGINS != 0)
    return matched, begun


@nerkit.kernel
def _extend(
    words: nerkit.Array,
    word_ids: nerkit.Array,
    spaced: nerkit.Array,
    base: np.uint64,
    prefixes: nerkit.Array,
    starts: nerkit.Array,
    hashes: nerkit.Array,
    length: int,
    out_starts: nerkit.Array,
    out_hashes: nerkit.Array,
    out_plural: nerkit.Array,
) -> tuple[np.uint64, np.uint64]:
    """Add a token to each phrase. Keeps those that may go on, in place, and lists those that may end."""
    alive = count = np.uint64(0)
    for index in range(len(starts)):
        start = starts[index]
        if start + length >= len(word_ids):
            break
        token = np.uint64(start + length)
        word = np.uint32(word_ids[token])
        flags = np.int64(words[word, 2])
        value = hashes[index] * base + np.uint64(32) if spaced[token] else hashes[index]
        value = value * words[word, 1] + words[word, 0]
        goes_on = _may_begin(prefixes, value)
        starts[alive], hashes[alive] = start, value
        alive += goes_on
        out_starts[count], out_hashes[count], out_plural[count] = start, value, True
        count += np.uint64(flags & _ENDS_IN_S != 0)
        out_starts[count], out_hashes[count], out_plural[count] = start, value, False
        count += goes_on & np.uint64(flags & EMPTY == 0)
    return alive, count


@nerkit.kernel
def _judge(
    words: nerkit.Array,
    word_ids: nerkit.Array,
    starts: nerkit.Array,
    ends: nerkit.Array,
    plural: nerkit.Array,
    cases: nerkit.Array,
) -> None:
    for index in range(len(starts)):
        case = seen = before = flags = letters = np.int64(0)
        for token in range(starts[index], ends[index]):
            before, flags = flags, np.int64(words[word_ids[token], 2])
            if case:
                case |= flags & _HAS_LOWER | (_LATER_UPPER if flags & (_FIRST_UPPER | _LATER_UPPER) else 0)
            else:
                case = flags & 7
            seen |= flags
            letters += flags >> 16 & 0xFFFF
        if (seen & BREAK and letters < _LONG_NAME) or (
            flags & WEAK and (plural[index] or not before & EMPTY)
        ):
            cases[index] = -1
        else:
            cases[index] = case | (_ENDS_IN_S if plural[index] else 0)


@nerkit.kernel
def _leftmost_longest(starts: nerkit.Array, ends: nerkit.Array, last_at: nerkit.Array) -> int:
    """Leaves the answer at the front of `last_at`."""
    for index in range(len(starts)):
        last_at[np.uint32(starts[index])] = index
    begun = np.uint64(0)
    for token in range(len(last_at)):
        match = last_at[token]
        last_at[begun] = match
        begun += np.uint64(match >= 0)
    count = 0
    free = np.int32(0)
    for index in range(begun):
        match = last_at[index]
        if starts[match] >= free:
            last_at[count] = match
            count += 1
            free = ends[match]
    return count
