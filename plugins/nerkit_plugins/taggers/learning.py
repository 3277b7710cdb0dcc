"""Learns a lexicon and both kinds of rule from a tagged corpus."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np

import nerkit
from nerkit import Array
from nerkit_plugins.taggers import spelling_tests
from nerkit_plugins.taggers.corpus import Sentence
from nerkit_plugins.taggers.rewriting import lay_out
from nerkit_plugins.taggers.rules import (
    CONTEXTUAL_TEMPLATES,
    LEXICAL_TEMPLATES,
    SPELLING,
    TAG,
    WORD,
    decode,
    new_symbols,
)
from nerkit_plugins.taggers.search import Search
from nerkit_plugins.taggers.tables import MOST_TAGS, Grammar, Tables

_PARTS = 20
_LONGEST_AFFIX = 5
_MOST_TESTS = {"has": 1_500, "delete": 100, "add": 20}


def learn(sentences: Sequence[Sentence], min_gain: int, credit: str = "") -> Tables:
    """A tagger for such sentences. Each of its rules mends at least `min_gain` more tags than it spoils."""
    symbols = new_symbols()
    words = np.array([symbols[WORD][word] for sentence in sentences for word in sentence.words], np.int32)
    right = np.array([symbols[TAG][tag] for sentence in sentences for tag in sentence.tags], np.int32)
    tag_names, word_names = list(symbols[TAG]), list(symbols[WORD])
    if len(tag_names) > MOST_TAGS:
        raise ValueError(f"it has over {MOST_TAGS:,} tags")
    bounds = nerkit.bounds_of([len(sentence.words) for sentence in sentences])
    counts = _count(words, right, (len(word_names), len(tag_names)))
    lexicon: dict[str, list[str]] = {}
    pairs = np.argwhere(counts)
    for word, tag in pairs[np.argsort(-counts[counts > 0], kind="stable")].tolist():
        lexicon.setdefault(word_names[word], []).append(tag_names[tag])

    entries, likeliest, allowed = _held_out_entries(words, right, counts, bounds)
    tagless = np.count_nonzero(allowed, axis=1) == 0
    tags, unknown = likeliest[entries], tagless[entries]
    allowed[tagless] = True
    capital = np.array([word[0].isupper() for word in word_names], np.intp)[words]
    # The fraction makes the corpus's commonest tag the guess where no unknown word shows a better one.
    guesses = (
        _count(capital[unknown], right[unknown], (2, len(tag_names))) + counts.sum(0) / len(right) / 2
    ).argmax(1)
    tags[unknown] = guesses[capital[unknown]]

    strangers, spelling_rows = np.unique(words[unknown], return_inverse=True)
    stranger_names = [word_names[word] for word in strangers]
    tests = _likely_tests(stranger_names, set(lexicon), min_gain)
    spellings = spelling_tests.answers(
        tests, stranger_names, nerkit.KeySet.of(nerkit.hash_strings(list(lexicon)))
    )
    layers, places = lay_out(bounds, tags, words, np.zeros_like(words))
    layers[SPELLING, places[unknown]] = spelling_rows
    search = Search(layers, spellings, allowed, places, entries, right, min_gain)
    lexical = search.rules(LEXICAL_TEMPLATES, unknown)
    contextual = search.rules(list(CONTEXTUAL_TEMPLATES.values()), allowed.sum(axis=1)[entries] > 1)
    names = (tag_names, word_names, tests)
    guessing, correcting = ([decode(row, names) for row in rows] for rows in (lexical, contextual))
    return Tables.of(
        lexicon, Grammar((tag_names[guesses[0]], tag_names[guesses[1]]), guessing, correcting, credit)
    )


def _count(rows: Array, columns: Array, shape: tuple[int, int]) -> Array:
    counts = np.zeros(shape, np.int32)
    np.add.at(counts, (rows, columns), 1)
    return counts


def _held_out_entries(words: Array, right: Array, counts: Array, bounds: Array) -> tuple[Array, Array, Array]:
    """Each token's entry, and each entry's likeliest and allowed tags, by a lexicon of the other parts.

    The corpus then has unknown words, and errors, like those of new text.
    """
    entries = np.empty(len(words), np.int32)
    likeliest: list[Array] = []
    allowed = []
    cuts = bounds[np.linspace(0, len(bounds) - 1, _PARTS + 1).astype(int)]
    for part in map(slice, cuts, cuts[1:]):
        present, rows = np.unique(words[part], return_inverse=True)
        elsewhere = counts[present] - _count(rows, right[part], (len(present), counts.shape[1]))
        entries[part] = rows + sum(map(len, likeliest))
        likeliest.append(elsewhere.argmax(axis=1))
        allowed.append(elsewhere > 0)
    return entries, np.concatenate(likeliest), np.concatenate(allowed)


def _likely_tests(unknown: Sequence[str], lexicon: set[str], least: int) -> list[str]:
    """The spelling tests that the most unknown words pass."""
    strangers = set(unknown)
    counts: dict[str, Counter[str]] = {group: Counter() for group in _MOST_TESTS}
    for word, size in product(sorted(lexicon), range(1, _LONGEST_AFFIX + 1)):
        for end, affix, rest in (("suf", word[-size:], word[:-size]), ("pref", word[:size], word[size:])):
            if word in strangers and size <= len(word):
                counts["has"][f"has{end} {affix}"] += 1
                counts["delete"][f"delete{end} {affix}"] += rest in lexicon
            if rest in strangers:
                counts["add"][f"add{end} {affix}"] += 1
    counts["has"].update(f"char {letter}" for word in unknown for letter in sorted(set(word)))
    ranked = (pair for group, most in _MOST_TESTS.items() for pair in counts[group].most_common(most))
    return [test for test, count in ranked if count >= least]
