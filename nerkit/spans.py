"""Between mentions as characters in documents and mentions as tokens in a batch."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from operator import itemgetter

import numpy as np
from msgspec import structs

from nerkit.batch import Batch, Mentions
from nerkit.document import Document, Entity
from nerkit.kernels import Array
from nerkit.tokenizing import origins_of, spans_of

_DECIMALS = 4


def place(entities: Sequence[Sequence[Entity]], batch: Batch, types: Sequence[str]) -> tuple[Mentions, Array]:
    """The tokens that each document's entities touch, and whether they fit them exactly, in the order given.

    An entity that touches no token is empty, and one whose label is not among `types` has the type -1.
    """
    origins = origins_of(batch.documents)
    shift = np.repeat(origins[:-1], np.diff(batch.document_bounds))
    token_starts, token_ends = np.append(batch.starts + shift, -1), np.append(batch.ends + shift, -1)
    starts, ends = spans_of([[(each.start, each.end) for each in listed] for listed in entities], origins)
    firsts = np.searchsorted(token_ends[:-1], starts, side="right")
    lasts = np.maximum(firsts, np.searchsorted(token_starts[:-1], ends))
    number = {name: index for index, name in enumerate(types)}
    kinds = np.array([number.get(each.label, -1) for listed in entities for each in listed], np.int64)
    exact = (token_starts[firsts] >= starts) & (token_ends[lasts - 1] <= ends)
    return Mentions(firsts, lasts, kinds, np.ones(len(kinds)), types), exact


def learnable(
    documents: Sequence[Document], batch: Batch, types: Sequence[str]
) -> tuple[Mentions, Counter[str]]:
    """The gold mentions that one label per token can express, and a count of what became of the others."""
    whole = [[entity for entity in document.entities if not entity.fragments] for document in documents]
    mentions, exact = place(whole, batch, types)
    starts, ends, kinds = mentions.starts.tolist(), mentions.ends.tolist(), mentions.types.tolist()
    losses: Counter[str] = Counter()
    losses["left out because discontinuous"] = sum(len(each.entities) for each in documents) - len(mentions)
    taken, kept, seen = bytearray(len(batch)), [], set()
    for index in np.lexsort((mentions.starts, ~exact, mentions.starts - mentions.ends)).tolist():
        start, end = starts[index], ends[index]
        if kinds[index] < 0 or (start, end, kinds[index], exact[index]) in seen:
            continue
        seen.add((start, end, kinds[index], exact[index]))
        if start == end:
            losses["left out because blank"] += 1
        elif 1 in taken[start:end]:
            losses["left out for a longer one that overlaps it"] += 1
        else:
            taken[start:end] = b"\1" * (end - start)
            kept.append(index)
            losses["widened to whole tokens"] += not exact[index]
    return mentions.select(np.array(sorted(kept, key=starts.__getitem__), np.int64)), +losses


def annotated(batch: Batch, mentions: Mentions, min_score: float = 0.0) -> list[Document]:
    """The batch's documents with these mentions as their entities."""
    if min_score:
        mentions = mentions.select(mentions.scores.round(_DECIMALS) >= min_score)
    owners = batch.document_of(mentions.starts)
    starts, ends = batch.starts[mentions.starts].tolist(), batch.ends[mentions.ends - 1].tolist()
    texts = [document.text for document in batch.documents]
    entities = list(
        map(
            Entity,
            starts,
            ends,
            [
                texts[owner][start:end]
                for owner, start, end in zip(owners.tolist(), starts, ends, strict=True)
            ],
            map(mentions.labels.__getitem__, mentions.types.tolist()),
            mentions.scores.round(_DECIMALS).tolist(),
            mentions.ids or repeat(()),
        )
    )
    bounds = np.searchsorted(owners, np.arange(len(texts) + 1)).tolist()
    results = []
    for document, first, last in zip(batch.documents, bounds, bounds[1:], strict=False):
        own = entities[first:last]
        results.append(
            structs.replace(document, entities=_widened(own, document) if document.tokens else own)
        )
    return results


def _widened(entities: list[Entity], document: Document) -> list[Entity]:
    """A source's own tokens are not to be cut. Mentions that then share one become one."""
    tokens = document.tokens
    widened: list[Entity] = []
    for entity in entities:
        start = tokens[bisect_right(tokens, entity.start, key=itemgetter(0)) - 1][0]
        end = tokens[bisect_left(tokens, entity.end, key=itemgetter(1))][1]
        if widened and start < entity.start and start < widened[-1].end:
            start, end = widened[-1].start, max(end, widened.pop().end)
        if (start, end) != (entity.start, entity.end):
            entity = structs.replace(entity, start=start, end=end, text=document.text[start:end])
        widened.append(entity)
    return widened
