"""From documents to a batch of tokens and sentences."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from nerkit.batch import Batch, bounds_of, ranges
from nerkit.components import Component
from nerkit.document import Document, Span
from nerkit.errors import InputError
from nerkit.kernels import Array
from nerkit.keys import Substrings
from nerkit.vocabulary import Vocabulary


class Texts(NamedTuple):
    """What a tokenizer is given: all the documents of a batch as one text, in pieces."""

    pieces: Substrings
    """The stretches to split, in order. No token may reach outside its piece."""
    given: Array
    """bool: whether each piece is one of the source's own tokens."""


class Tokens(NamedTuple):
    """Offsets into `texts.pieces.text`, in order, none empty and none overlapping."""

    starts: Array
    ends: Array
    opens: Array
    """bool: whether a sentence starts here. The engine adds passages, and keeps given sentences."""


class Tokenizer(Component, ABC):
    """Splits text into tokens and sentences."""

    @abstractmethod
    def tokenize(self, texts: Texts) -> Tokens:
        """The tokens of all the pieces."""


def spans_of(spans: Sequence[Sequence[Span]], origins: Array) -> tuple[Array, Array]:
    """The starts and ends of each document's spans, moved to where that document lies in a joined text."""
    counts = [len(each) for each in spans]
    flat = np.fromiter(chain.from_iterable(chain.from_iterable(spans)), np.int64, 2 * sum(counts))
    shift = np.repeat(origins[: len(counts)], counts)
    return flat[0::2] + shift, flat[1::2] + shift


def origins_of(documents: Sequence[Document]) -> Array:
    """Where each document starts when all are joined by one character, and where another would."""
    return bounds_of([len(document.text) + 1 for document in documents])


def segment(
    documents: Sequence[Document],
    tokenizer: Tokenizer,
    vocabulary: Vocabulary | None = None,
    keep_mentions_whole: bool = False,
) -> Batch:
    """The documents as a batch. `keep_mentions_whole` is for training: gold may veto a sentence break."""
    origins = origins_of(documents)
    stretches = [
        [*document.sentences, *[(p.start, p.end) for p in document.passages]] for document in documents
    ]
    breaks = np.concatenate((origins[:-1], *_checked(documents, stretches, origins, ordered=False)))
    texts = _texts(documents, origins, breaks)
    tokens = _valid(tokenizer.tokenize(texts), texts.pieces)
    document_bounds = np.searchsorted(tokens.starts, origins)
    counts = np.diff(document_bounds)

    opens = np.append(tokens.opens, True)
    if any(given := [bool(document.sentences) for document in documents]):
        opens[:-1] &= ~np.repeat(given, counts)
    opens[np.searchsorted(tokens.starts, breaks)] = True
    if keep_mentions_whole:
        whole = [[(e.start, e.end) for e in document.entities if not e.fragments] for document in documents]
        starts, ends = spans_of(whole, origins)
        seconds = np.searchsorted(tokens.ends, starts, side="right") + 1
        opens[ranges(seconds, np.maximum(seconds, np.searchsorted(tokens.starts, ends)))] = False

    vocabulary = Vocabulary() if vocabulary is None else vocabulary
    shift = np.repeat(origins[:-1], counts)
    return Batch(
        [document.unlabelled() for document in documents],
        vocabulary,
        vocabulary.add(texts.pieces.slices(tokens.starts, tokens.ends)),
        tokens.starts - shift,
        tokens.ends - shift,
        np.flatnonzero(opens),
        document_bounds,
    )


def batch_of(texts: Iterable[str | Document], tokenizer: str | Tokenizer = "biomedical") -> Batch:
    """A batch of texts or documents, for trying a component."""
    from nerkit.assembly import build

    documents = [Document(str(n), each) if isinstance(each, str) else each for n, each in enumerate(texts, 1)]
    return segment(documents, build("tokenizer", tokenizer) if isinstance(tokenizer, str) else tokenizer)


def _checked(
    documents: Sequence[Document], spans: Sequence[Sequence[Span]], origins: Array, ordered: bool
) -> tuple[Array, Array]:
    starts, ends = spans_of(spans, origins)
    owners = np.repeat(np.arange(len(spans)), [len(each) for each in spans])
    wrong = (starts < origins[owners]) | (ends >= origins[owners + 1]) | (ends < starts + ordered)
    if ordered:
        wrong[1:] |= starts[1:] < ends[:-1]
    if wrong.any():
        what = "tokens are empty, overlap," if ordered else "sentences or passages run backwards"
        culprit = documents[owners[wrong.argmax()]].id
        raise InputError(f"Document {culprit!r}: its {what} or lie outside its text. Mend their offsets.")
    return starts, ends


def _texts(documents: Sequence[Document], origins: Array, breaks: Array) -> Texts:
    cuts = np.sort(np.concatenate((breaks, origins[1:] - 1)))
    starts, ends = cuts[:-1], cuts[1:]
    owners = np.searchsorted(origins, starts, side="right") - 1
    raw = np.array([not document.tokens for document in documents], bool)
    kept = (starts < ends) & (ends < origins[owners + 1]) & raw[owners]
    starts, ends, given = starts[kept], ends[kept], np.zeros(kept.sum(), bool)
    if not raw.all():
        firsts, lasts = _checked(documents, [each.tokens for each in documents], origins, ordered=True)
        order = np.argsort(np.concatenate((starts, firsts)), kind="stable")
        given = order >= len(starts)
        starts, ends = np.concatenate((starts, firsts))[order], np.concatenate((ends, lasts))[order]
    return Texts(Substrings("\n".join([document.text for document in documents]), starts, ends), given)


def _valid(tokens: Tokens, pieces: Substrings) -> Tokens:
    """Compiled loops trust these offsets, so a tokenizer's word is not taken for them."""
    starts, ends = np.asarray(tokens.starts, np.int64), np.asarray(tokens.ends, np.int64)
    opens = np.asarray(tokens.opens, bool)
    if not (starts.ndim == 1 and starts.shape == ends.shape == opens.shape):
        raise ValueError("starts, ends and opens must have one value for each token")
    if (ends <= starts).any() or (starts[1:] < ends[:-1]).any():
        raise ValueError("tokens must be in order, none empty and none overlapping")
    inside = np.searchsorted(ends, pieces.ends, side="right") - np.searchsorted(starts, pieces.starts)
    if inside.sum() != len(starts):
        raise ValueError("a token reaches outside its piece of the text")
    return Tokens(starts, ends, opens)
