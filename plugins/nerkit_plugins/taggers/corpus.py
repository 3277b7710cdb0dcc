"""Reads corpora that are tagged with parts of speech."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import nerkit
from nerkit_plugins.taggers.brill_files import fields_by_line

Line = tuple[int, list[str]]

_GENE_TAGS = re.compile(r"NEWGENE1?")
_HEADERS = (["TI/LS", "-/:"], ["AB/LS", "-/:"])


class Sentence(NamedTuple):
    """Words and their tags."""

    words: list[str]
    tags: list[str]
    document: int
    """Its number in the file. Where the file marks no documents, each sentence is one."""


def read_tagged(path: Path) -> list[Sentence]:
    """The sentences of a file of `word/TAG` lines, of columns that begin with word and tag, or of CoNLL-U."""
    lines = list(fields_by_line(path))
    opening = [field for _, fields in lines[:200] for field in fields]
    slashed = 2 * sum("/" in field[1:] for field in opening) > len(opening)
    sentences = [s for s in (_slashed(path, lines) if slashed else _columns(path, lines)) if s.words]
    if not sentences:
        raise nerkit.InputError(f"{path}: there are no tagged words. Give lines like `The/DT gene/NN`.")
    if any(map(_GENE_TAGS.fullmatch, {tag for sentence in sentences for tag in sentence.tags})):
        raise nerkit.InputError(
            f"{path}: its tags include NEWGENE, so a tagger learned from it would give the gene labels away. "
            "Use a corpus of parts of speech alone, such as genia_pos/train."
        )
    return sentences


def _first_choice(tag: str) -> str:
    """Annotators write `JJ|NN` where they cannot decide."""
    return tag.partition("|")[0] or tag


def _slashed(path: Path, lines: Sequence[Line]) -> Iterator[Sentence]:
    abstracts = 0
    untagged = []
    for number, fields in lines:
        if fields[:2] == ["UI/LS", "-/:"]:  # GENIA's headers are not text.
            abstracts += 1
            continue
        words, tags = [], []
        pieces: list[str] = []  # A few of GENIA's tokens hold a space.
        for field in fields[2:] if fields[:2] in _HEADERS else fields:
            word, _, tag = field.rpartition("/")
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


def _columns(path: Path, lines: Sequence[Line]) -> Iterator[Sentence]:
    documents = 0
    is_conllu = any(len(fields) == 10 and fields[0] == "1" for _, fields in lines[:200])
    for _, block in groupby(lines, key=lambda line: bool(line[1])):
        words, tags = [], []
        for number, fields in block:
            if fields[:1] == ["-DOCSTART-"] or (is_conllu and fields[:2] == ["#", "newdoc"]):
                documents += 1
            elif len(fields) == 1 and not is_conllu:
                raise nerkit.InputError(
                    f"{path}:{number}: {fields[0][:60]!r} has no tag. Give a word and its tag on each line, "
                    "or a sentence of word/TAG pairs."
                )
            elif fields and not is_conllu:
                words.append(fields[0])
                tags.append(_first_choice(fields[1]))
            elif len(fields) >= 10 and fields[0].isdecimal():  # Others are comments and merged words.
                words.append(fields[1])
                tags.append(fields[-7] if fields[-6] == "_" else fields[-6])
        yield Sentence(words, tags, documents or number)
