"""Tokens and sentences for the writers that need them."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import NamedTuple

import nerkit
from nerkit import Document

# Below this, loading the compiled tokenizer takes longer than running it as plain Python.
_COMPILED_FROM_CHARACTERS = 20_000


class Segments(NamedTuple):
    """One document's tokens, and where its sentences start."""

    starts: list[int]
    ends: list[int]
    sentence_starts: list[int]


def segments(documents: Sequence[Document]) -> Iterator[Segments]:
    """Each document's own tokens and sentences, or else those of the default tokenizer."""
    raw = [document.unlabelled() for document in documents if not (document.tokens and document.sentences)]
    found = _tokenised(raw)
    for document in documents:
        if document.tokens and document.sentences:
            starts, ends = map(list, zip(*document.tokens, strict=True))
            yield Segments(starts, ends, [start for start, _ in document.sentences])
        else:
            yield next(found)


def _tokenised(documents: list[Document]) -> Iterator[Segments]:
    small = sum(len(document.text) for document in documents) < _COMPILED_FROM_CHARACTERS
    with nerkit.uncompiled() if small else nullcontext():
        batch = nerkit.batch_of(documents)
    starts, ends = batch.starts.tolist(), batch.ends.tolist()
    firsts, bounds = batch.sentence_bounds[:-1], batch.document_bounds
    sentence_starts = batch.starts[firsts].tolist()
    for tokens, sentences in zip(_slices(bounds), _slices(firsts.searchsorted(bounds)), strict=True):
        yield Segments(starts[tokens], ends[tokens], sentence_starts[sentences])


def _slices(bounds: "nerkit.Array") -> Iterator[slice]:
    return map(slice, bounds[:-1].tolist(), bounds[1:].tolist())
