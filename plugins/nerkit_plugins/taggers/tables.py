"""A trained Brill tagger: its lexicon as hashed keys, its rules, and the tagging itself."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple, Self

import msgspec
import numpy as np

import nerkit
from nerkit_plugins.taggers import spelling_tests
from nerkit_plugins.taggers.rewriting import lay_out, rewrite
from nerkit_plugins.taggers.rules import SPELLING, TAG, WORD, Rule, encode, new_symbols

MOST_TAGS = 2_000
_MOST_ENTRIES = 60_000

Entry = Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
"""The tags that a word may have, the likeliest first."""


class Grammar(NamedTuple):
    """All that a tagger knows beyond its lexicon."""

    guesses: tuple[str, str]
    """The first tag of an unknown word without a capital first letter, and with one."""
    lexical_rules: Sequence[Rule]
    """They revise the tags of unknown words."""
    contextual_rules: Sequence[Rule]
    """They then revise any tag, but give a known word only a tag from its entry."""
    credit: str = ""
    """The notice that has to stay with every copy."""


class Tables:
    """A tagger in the form that is saved and run. Word `i` of `words` has `entries[entry_of[i]]`."""

    def __init__(
        self, words: nerkit.KeySet, entry_of: nerkit.Array, entries: Sequence[Entry], grammar: Grammar
    ) -> None:
        self.words, self.entry_of, self.entries, self.grammar = words, entry_of, entries, grammar
        symbols = new_symbols()
        self._lexical = encode(grammar.lexical_rules, symbols)
        self._contextual = encode(grammar.contextual_rules, symbols)
        self._rule_words, self._tests = dict(symbols[WORD]), list(symbols[SPELLING])
        # Unknown words take two entries more, one for each guess.
        rows = [[symbols[TAG][tag] for tag in entry] for entry in (*entries, *zip(grammar.guesses))]
        self._tags = list(symbols[TAG])
        if len(self._tags) > MOST_TAGS or len(entries) > _MOST_ENTRIES:
            raise ValueError(f"it has over {MOST_TAGS:,} tags or {_MOST_ENTRIES:,} combinations of tags")
        if not all(map(spelling_tests.is_test, self._tests)):
            raise ValueError("a rule has an unknown spelling test")
        self._likeliest = np.array([row[0] for row in rows], np.int32)
        self._allowed = np.zeros((len(rows), len(self._tags)), bool)
        self._allowed[[i for i, row in enumerate(rows) for _ in row], [t for row in rows for t in row]] = True
        self._allowed[len(entries) :] = True
        self._ambiguous = self._allowed.sum(axis=1) > 1
        self._tag_keys = nerkit.hash_strings(self._tags)

    @classmethod
    def of(cls, lexicon: Mapping[str, Sequence[str]], grammar: Grammar) -> Self:
        """Compile a lexicon that gives each word's tags, the likeliest first."""
        numbers: dict[Entry, int] = {}
        entry_of = [
            numbers.setdefault((best, *sorted(rest)), len(numbers)) for best, *rest in lexicon.values()
        ]
        keys, firsts = np.unique(nerkit.hash_strings(list(lexicon)), return_index=True)
        return cls(nerkit.KeySet(keys), np.array(entry_of).astype(np.uint16)[firsts], list(numbers), grammar)

    def state(self) -> nerkit.State:
        plain = msgspec.json.encode({"entries": self.entries, "grammar": self.grammar})
        return {"words": self.words.keys, "entry_of": self.entry_of, **msgspec.json.decode(plain)}

    @classmethod
    def restored(cls, saved: nerkit.Saved) -> Self:
        words, entries = saved.key_set("words"), saved.value("entries", list[Entry])
        entry_of = saved.array("entry_of", np.uint16, (len(words),), range(len(entries)))
        try:
            return cls(words, entry_of, entries, saved.value("grammar", Grammar))
        except ValueError as error:
            raise nerkit.ModelError(f"the part-of-speech tagger is damaged: {error}") from None

    def tag(self, batch: nerkit.Batch) -> nerkit.Categorical:
        """Each token's tag. A sentence's tags depend on nothing outside it."""
        per_word, ids = batch.vocabulary.per_word, batch.word_ids
        entries = per_word((self, "entry"), self._look_up)[ids]
        rule_words = per_word((self, "word"), self._number_rule_words)[ids]
        spellings = per_word((self, "spelling"), self._test_spellings)
        layers, places = lay_out(batch.sentence_bounds, self._likeliest[entries], rule_words, ids)
        for rules, open_to_change in (
            (self._lexical, entries >= len(self.entries)),
            (self._contextual, self._ambiguous[entries]),
        ):
            rewrite(rules, places[open_to_change], entries[open_to_change], self._allowed, layers, spellings)
        return nerkit.Categorical(layers[TAG, places], self._tag_keys, self._tags)

    def _look_up(self, words: Sequence[str]) -> nerkit.Array:
        found = self.words.find(nerkit.hash_strings(words))
        unknown = np.flatnonzero(found < 0)
        entries = np.empty(len(words), np.int32)
        entries[found >= 0] = self.entry_of[found[found >= 0]]
        entries[unknown] = [len(self.entries) + words[word][:1].isupper() for word in unknown.tolist()]
        return entries

    def _number_rule_words(self, words: Sequence[str]) -> nerkit.Array:
        return np.array([self._rule_words.get(word, -1) for word in words], np.int32)

    def _test_spellings(self, words: Sequence[str]) -> nerkit.Array:
        unknown = np.flatnonzero(self.words.find(nerkit.hash_strings(words)) < 0)
        answers = spelling_tests.answers(self._tests, [words[word] for word in unknown.tolist()], self.words)
        bits = np.zeros((len(words), answers.shape[1]), np.uint8)
        bits[unknown] = answers
        return bits
