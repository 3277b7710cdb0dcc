"""Reads corpora that are tagged with parts of speech."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import nerkit
from nerkit_plugins.taggers.brill_files import numbered_lines

Lines = Sequence[tuple[int, str]]

_ENTITY_LABEL = re.compile(r"NEWGENE1?|[BI](-.+)?")
_HEADERS = (["TI/LS", "-/:"], ["AB/LS", "-/:"])
_LAYOUTS = "Give a word and its tag on each line, a sentence of word/TAG pairs on each line, or CoNLL-U."


class Sentence(NamedTuple):
    """Words and their tags."""

    words: list[str]
    tags: list[str]
    document: int
    """Its number in the file. Where the file marks no documents, each sentence is one."""


def read_tagged(path: Path) -> list[Sentence]:
    """The sentences of a file of `word/TAG` or `word_TAG` pairs, of word and tag columns, or of CoNLL-U."""
    lines = numbered_lines(path)
    opening = [line for _, line in lines if line][:200]
    fields = " ".join(opening).split()
    joined, joiner = max((sum(joiner in field[1:-1] for field in fields), joiner) for joiner in "/_")
    if any(line.startswith("1\t") and line.count("\t") == 9 for line in opening):
        found = _conllu(path, lines)
    else:
        found = _pairs(path, lines, joiner) if 2 * joined > len(fields) else _columns(path, lines)
    if not (sentences := [sentence for sentence in found if sentence.words]):
        raise nerkit.InputError(f"{path}: there are no tagged words. {_LAYOUTS}")
    tags = {tag for sentence in sentences for tag in sentence.tags}
    if "NEWGENE" in tags or ("O" in tags and all(map(_ENTITY_LABEL.fullmatch, tags - {"O"}))):
        raise nerkit.InputError(
            f"{path}: its tags mark entities, so a tagger learned from it would give their labels away. "
            "Use a corpus of parts of speech alone, such as genia_pos/train."
        )
    return sentences


def _first_choice(tag: str) -> str:
    """Annotators write `JJ|NN` where they cannot decide."""
    return tag.partition("|")[0] or tag


def _pairs(path: Path, lines: Lines, joiner: str) -> Iterator[Sentence]:
    abstracts = 0
    untagged = []
    for number, line in lines:
        fields = line.split()
        if fields[:2] == ["UI/LS", "-/:"]:  # GENIA's headers are not text.
            abstracts += 1
            continue
        words, tags = [], []
        pieces: list[str] = []  # A few of GENIA's tokens hold a space.
        for field in fields[2:] if fields[:2] in _HEADERS else fields:
            word, _, tag = field.rpartition(joiner)
            if word and tag:
                words.append(" ".join([*pieces, word]))
                tags.append(_first_choice(tag))
                pieces = []
            else:
                pieces.append(field)
        if pieces:
            untagged.append(number)
        yield Sentence(words, tags, abstracts or number)
    if untagged:
        nerkit.log.warning(
            "%s:%d: words without a tag end this line, and are left out (%d such lines in all).",
            *(path, untagged[0], len(untagged)),
        )


def _blocks(lines: Lines) -> Iterator[Lines]:
    return (list(block) for filled, block in groupby(lines, key=lambda line: bool(line[1])) if filled)


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("\t") if cell.strip()] if "\t" in line else line.split()


def _columns(path: Path, lines: Lines) -> Iterator[Sentence]:
    widths = Counter(len(_cells(line)) for _, line in lines if line)
    width = max(2, max(widths, key=widths.__getitem__, default=0))
    documents = 0
    for block in _blocks(lines):
        words, tags = [], []
        for number, line in block:
            if line.startswith(("-DOCSTART-", "###MEDLINE:")):
                documents += 1
            elif len(cells := _cells(line)) == width:
                words.append(cells[0])
                tags.append(_first_choice(cells[1]))
            else:
                raise nerkit.InputError(
                    f"{path}:{number}: expected {width} columns, but {line[:60]!r} has {len(cells)}. {_LAYOUTS}"
                )
        yield Sentence(words, tags, documents or block[0][0])


def _conllu(path: Path, lines: Lines) -> Iterator[Sentence]:
    documents = 0
    for block in _blocks(lines):
        words, tags = [], []
        for number, line in block:
            cells = line.split("\t")
            if line.startswith("#"):
                documents += line.startswith("# newdoc")
            elif len(cells) != 10 or not all(cells[:5]):
                raise nerkit.InputError(f"{path}:{number}: give this CoNLL-U line ten fields between tabs.")
            elif cells[0].isdecimal():  # The others are merged or elided words.
                words.append(cells[1])
                tags.append(cells[3] if cells[4] == "_" else cells[4])
        yield Sentence(words, tags, documents or block[0][0])
