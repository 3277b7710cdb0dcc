"""Finds a dictionary's names among a batch's tokens, wherever the tokenizer happened to cut them.

A single word is looked up once and cached. Phrases grow a token at a time, all of them together, for as long
as a filter says that they may begin a name.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

import nerkit
from nerkit_plugins.dictionaries import phrases
from nerkit_plugins.dictionaries.bulk import columns_of, lines_of
from nerkit_plugins.dictionaries.name_set import NameSet
from nerkit_plugins.dictionaries.spelling import BASE, ENDS_IN_S, Matching, Spelled, singular
from nerkit_plugins.dictionaries.stop_words import STOP_WORDS

StopWords = Literal["none", "ordinary", "any_case"]
"""Which stop words may not start a match. `ordinary` spares those in capitals, such as the gene WAS."""

_ORDINARY = STOP_WORDS | {word.title() for word in STOP_WORDS}
_FLAGS = dict.fromkeys(",;:=<>()[]%", phrases.BREAK) | dict.fromkeys(STOP_WORDS, phrases.WEAK)
_MOST_FILTER_BYTES = 1 << 20


class Matches(NamedTuple):
    """Token ranges that spell a name. Of those with one start, the shorter come first."""

    starts: nerkit.Array
    ends: nerkit.Array
    names: nerkit.Array
    """Each name's number in the matcher's `names`."""
    cases: nerkit.Array
    """The case bits of the text, with `ENDS_IN_S` where it is the name's plural."""

    def leftmost_longest(self, tokens: int) -> "Matches":
        """The matches that a reader would take: from the left, each as long as it can be."""
        kept = phrases.leftmost_longest(self.starts, self.ends, tokens)
        return Matches(*(part.take(kept) for part in self))


class Matcher:
    """A set of names, and the search for those of up to `longest` tokens. First `learn` or `restore`."""

    def __init__(self, matching: Matching, stop_words: StopWords, longest: int = 32) -> None:
        self.matching = matching
        self._stop_words = stop_words
        self._longest = longest
        self.names = NameSet()
        self._prefixes = np.zeros(8, np.uint8)

    def learn(self, names: Spelled, wanted: nerkit.Array | None = None) -> nerkit.Array:
        """Take all these names, or those that a mask picks. Returns the number of each, or -1."""
        hashes = names.hashes if wanted is None else np.where(wanted, names.hashes, np.uint64(0))
        if self._stop_words == "any_case":
            stop_words = NameSet.of(Spelled(lines_of(sorted(STOP_WORDS)), self.matching).hashes)
            hashes = np.where(stop_words.numbers(hashes) < 0, hashes, np.uint64(0))
        self.names = NameSet.of(hashes)
        numbers = self.names.numbers(hashes)
        size = min(1 << (8 * len(self.names) + 7).bit_length(), _MOST_FILTER_BYTES)
        self._prefixes = np.zeros(size, np.uint8)
        phrases.mark_prefixes(names.lines, names.lengths, numbers, BASE, self._prefixes)
        return numbers

    def learn_all(self, dictionary: nerkit.Dictionary) -> None:
        """Take every name of a dictionary."""
        self.learn(Spelled("".join(column.lines for column in columns_of(dictionary)), self.matching))

    def state(self) -> nerkit.State:
        return {"names": self.names.packed(), "prefixes": self._prefixes}

    def restore(self, saved: nerkit.Saved) -> None:
        self.names = NameSet.restored(saved, "names")
        self._prefixes = saved.array("prefixes", np.uint8, (None,))
        saved.require(len(self._prefixes).bit_count() == 1, "the size of prefixes is not a power of two")

    def find(self, batch: nerkit.Batch) -> Matches:
        """Every match within a sentence. None starts or ends with a token that normalising empties."""
        words = batch.vocabulary.per_word(self, self._describe)
        singles, starts, hashes = phrases.first_words(words, batch.word_ids)
        spaced = np.zeros(len(batch), bool)
        if self.matching == "exact":
            spaced[1:] = batch.starts[1:] > batch.ends[:-1]
        starts, lengths, hashes, plural = phrases.grown(
            words, batch.word_ids, spaced, BASE, self._prefixes, starts, hashes, self._longest
        )
        hashes[plural] = singular(hashes[plural])
        names = self.names.numbers(hashes)
        found = np.flatnonzero(names >= 0)
        starts, ends = starts[found], starts[found] + lengths[found]
        cases = phrases.judge(words, batch.word_ids, batch.sentence_bounds, starts, ends, plural[found])
        kept = cases >= 0
        longer = (starts[kept], ends[kept], names[found][kept], cases[kept])
        return Matches(*map(np.concatenate, zip(singles, longer, strict=True)))

    def _describe(self, words: Sequence[str]) -> nerkit.Array:
        """A row for each word, laid out as `phrases` says."""
        spelled = Spelled(lines_of(words), self.matching)
        flags = spelled.cases().astype(np.int64)
        if self.matching == "variants":
            flags[spelled.lengths < 4] &= ~ENDS_IN_S
            flags |= np.array([_FLAGS.get(word, 0) for word in words], np.int64)
        else:
            flags &= ~ENDS_IN_S
        begins = spelled.lengths > 0
        flags[~begins] |= phrases.EMPTY
        if self._stop_words == "ordinary":
            begins &= ~np.fromiter(map(_ORDINARY.__contains__, words), bool, len(words))
        elif self._stop_words == "any_case":
            begins &= ~np.fromiter(map(STOP_WORDS.__contains__, map(str.lower, words)), bool, len(words))
        names = np.where(begins, self.names.numbers(spelled.hashes), -1)
        plurals = np.flatnonzero(begins & (names < 0) & (flags & ENDS_IN_S != 0))
        names[plurals] = self.names.numbers(singular(spelled.hashes[plurals]))
        flags[plurals] |= phrases.ONLY_AS_PLURAL
        flags[begins & phrases.may_begin(self._prefixes, spelled.hashes)] |= phrases.BEGINS
        return phrases.word_table(spelled, flags, names)
