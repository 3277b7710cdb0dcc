"""Text of any size, tokenised once and kept on disk for the passes that learning makes over it."""

from collections import Counter
from collections.abc import Iterator
from typing import IO, NamedTuple

import numpy as np

from nerkit.batch import Batch
from nerkit.kernels import Array
from nerkit.keys import Substrings
from nerkit.wordspace.definitions import find_definitions
from nerkit.wordspace.forms import end_to_end, folded, from_codes, lowered
from nerkit.wordspace.traits import INNER_CAPITAL, LETTER, traits_of

_LONGEST_WORD = 40
_SPELLINGS_COUNTED = 1_000_000
_LEAST_OCCURRENCES = 2
# `CAT` is a word apart from `cat` where each occurs this often.
_LEAST_TO_SPLIT = 4


class Stretch(NamedTuple):
    """Some documents, with a vocabulary of their own."""

    words: Substrings
    word_ids: Array
    sentence_bounds: Array
    document_bounds: Array
    shorts: Array
    """The first token of each short form that is defined."""
    heads: Array
    """The head of its long form."""


class Spool:
    """Takes batches, each with a new vocabulary, and gives them back as often as asked."""

    def __init__(self, file: IO[bytes]) -> None:
        self.tokens = 0
        self._file = file
        self._places: list[int] = []
        self._spellings: Counter[str] = Counter()

    def add(self, batch: Batch) -> None:
        """Keep a batch and count its words."""
        words, definitions = batch.vocabulary.words, find_definitions(batch)
        self._places.append(self._file.tell())
        tokens = batch.word_ids, batch.sentence_bounds, batch.document_bounds
        for array in (*end_to_end(words), *tokens, definitions.short_starts, definitions.heads):
            np.save(self._file, array)
        self.tokens += len(batch)
        counts = zip(words, np.bincount(batch.word_ids).tolist(), strict=True)
        self._spellings.update({word: count for word, count in counts if len(word) <= _LONGEST_WORD})
        if len(self._spellings) > _SPELLINGS_COUNTED:
            self._spellings = Counter(dict(self._spellings.most_common(_SPELLINGS_COUNTED // 2)))

    def stretches(self, shuffler: np.random.Generator | None = None) -> Iterator[Stretch]:
        """What was added, in order or shuffled."""
        for place in shuffler.permutation(self._places).tolist() if shuffler else self._places:
            self._file.seek(place)
            words = from_codes(np.load(self._file), np.load(self._file))
            yield Stretch(words, *(np.load(self._file) for _ in Stretch._fields[1:]))

    def commonest(self, most: int) -> list[str]:
        """The words worth an entry: in lower case unless capitals make another word, and numbers folded."""
        spellings = self._spellings
        words = Substrings.joining(list(spellings))
        entries: Counter[str] = Counter()
        for (word, count), lower, fold, traits in zip(
            spellings.items(), lowered(words), folded(words), traits_of(words).tolist(), strict=True
        ):
            if not traits & LETTER:
                entries[word if len(word) <= 2 else fold] += count
            else:
                apart = traits & INNER_CAPITAL and min(count, spellings[lower]) >= _LEAST_TO_SPLIT
                entries[word if apart else lower] += count
        return [word for word, count in entries.most_common(most) if count >= _LEAST_OCCURRENCES]
