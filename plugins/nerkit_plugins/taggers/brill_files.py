"""Reads the three files of Brill's own tagger."""

from collections.abc import Iterator
from pathlib import Path

import nerkit
from nerkit_plugins.taggers.rules import (
    ANY,
    CONTEXTUAL_TEMPLATES,
    EDGE,
    OWN_SPELLING,
    WORD_AFTER,
    WORD_BEFORE,
    Condition,
    Rule,
)
from nerkit_plugins.taggers.spelling_tests import KINDS

# `NN $ fgoodright CD` is about a word to the right of `$`.
_NEIGHBOURS = {"goodright": WORD_BEFORE, "goodleft": WORD_AFTER}
_LEXICAL_KINDS = (*KINDS, *_NEIGHBOURS)


def numbered_lines(path: Path) -> list[tuple[int, str]]:
    """Every line without the space around it, blank ones too."""
    try:
        return list(enumerate(map(str.strip, path.read_text("utf-8-sig").split("\n")), 1))
    except UnicodeDecodeError:
        raise nerkit.InputError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise nerkit.InputError(f"Cannot read {path}: {error.strerror}. Name a readable file.") from None


def _fields_by_line(path: Path) -> Iterator[tuple[int, list[str]]]:
    return ((number, line.split()) for number, line in numbered_lines(path) if line)


def read_lexicon(path: Path) -> dict[str, list[str]]:
    """Each word's tags, the likeliest first."""
    lexicon: dict[str, list[str]] = {}
    for number, fields in _fields_by_line(path):
        if len(fields) == 1:
            raise nerkit.InputError(
                f"{path}:{number}: {fields[0][:60]!r} has no tag. A lexicon line is a word and its tags, the "
                "likeliest first."
            )
        lexicon.setdefault(fields[0], []).extend(fields[1:])
    if not lexicon:
        raise nerkit.InputError(f"{path}: the lexicon is empty. Give a line for each word, with its tags.")
    return lexicon


def read_lexical_rules(path: Path) -> list[Rule]:
    """Rules such as `ly hassuf 2 RB x` and, for one old tag only, `NN . fchar CD x`."""
    rules = []
    for number, fields in _fields_by_line(path):
        match fields:
            case [old, value, kind, *rest] if kind[0] == "f" and kind[1:] in _LEXICAL_KINDS:
                kind = kind[1:]
            case [value, kind, *rest] if kind in _LEXICAL_KINDS:
                old = ANY
            case _:
                kind, rest = "", []
        if kind.endswith(("suf", "pref")):
            rest = rest[1:] if rest and rest[0].isdecimal() else []  # The affix's length says nothing new.
        if not rest:
            raise nerkit.InputError(
                f"{path}:{number}: this is not one of Brill's unknown-word rules. Write it like "
                f"`ly hassuf 2 RB x` or `NN . fchar CD x`, with one of: {', '.join(_LEXICAL_KINDS)}."
            )
        if kind in _NEIGHBOURS:
            condition = Condition(_NEIGHBOURS[kind], EDGE if value == "S-T-A-R-T" else value)
        else:
            condition = Condition(OWN_SPELLING, f"{kind} {value}")
        rules.append(Rule(old, rest[0], (condition,)))
    return rules


def read_contextual_rules(path: Path) -> list[Rule]:
    """Rules such as `NN VB PREVTAG TO`."""
    rules = []
    for number, fields in _fields_by_line(path):
        problem = f"{path}:{number}: this is not a contextual rule like `NN VB PREVTAG TO`"
        if len(fields) < 4:
            raise nerkit.InputError(f"{problem}. Give the old tag, the new tag, a template and its values.")
        old, new, name, *values = fields
        if not (template := CONTEXTUAL_TEMPLATES.get(name)):
            hint = nerkit.suggestion(name, CONTEXTUAL_TEMPLATES)
            raise nerkit.InputError(f"{problem}: there is no template {name[:60]!r}. {hint}")
        if len(values) != len(template):
            raise nerkit.InputError(
                f"{problem}: give {name} {('one value', 'two values')[len(template) - 1]}."
            )
        rules.append(Rule(old, new, tuple(map(Condition, template, values))))
    return rules
