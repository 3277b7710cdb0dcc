"""Database identifiers for mentions, from the user's own names."""

from dataclasses import replace
from itertools import chain

import nerkit
from nerkit_plugins.abbreviations import abbreviations_in
from nerkit_plugins.dictionaries.name_index import NameIndex


def _texts(batch: nerkit.Batch, starts: nerkit.Array, ends: nerkit.Array) -> list[tuple[int, str]]:
    """The document and the text of each token range."""
    documents = batch.document_of(starts).tolist()
    spans = zip(documents, batch.starts[starts].tolist(), batch.ends[ends - 1].tolist(), strict=True)
    return [(document, batch.documents[document].text[start:end]) for document, start, end in spans]


def _other_forms(batch: nerkit.Batch) -> dict[tuple[int, str], str]:
    """For each abbreviation that a document defines its long form, and the reverse."""
    defined = abbreviations_in(batch).definitions
    shorts = _texts(batch, defined.short_starts, defined.short_ends)
    longs = _texts(batch, defined.long_starts, defined.long_ends)
    forms: dict[tuple[int, str], str] = {}
    for (document, short), (_, long) in zip(shorts, longs, strict=True):
        forms.setdefault((document, short), long)
        forms.setdefault((document, long), short)
        forms.setdefault((document, long[0].swapcase() + long[1:]), short)
    return forms


class Names(nerkit.PostProcessor):
    """Gives each mention the ids whose names match it, or match its abbreviation or long form.

    Case, hyphens, spaces and the spelling of Greek letters do not count. Every candidate is kept, the likeliest
    first. A name that has no id stands for itself.
    """

    def __init__(self, dictionary: nerkit.Dictionary) -> None:
        self._dictionary = dictionary

    def prepare(self) -> None:
        self._index = NameIndex.of(self._dictionary)

    def state(self) -> nerkit.State:
        return self._index.state()

    def restore(self, saved: nerkit.Saved) -> None:
        self._index = NameIndex.restored(saved)

    def process(self, mentions: nerkit.Mentions, batch: nerkit.Batch) -> nerkit.Mentions:
        if not len(mentions):
            return mentions
        texts, forms = _texts(batch, mentions.starts, mentions.ends), _other_forms(batch)
        pairs = [(mention[1], forms.get(mention, "")) for mention in texts]
        found = self._index.look_up(chain.from_iterable(pairs))
        ids = {(text, other): _merged(found[text], found[other]) for text, other in set(pairs)}
        linked = [ids[pair] for pair in pairs]
        if mentions.ids is not None:
            linked = [_merged(*both) for both in zip(mentions.ids, linked, strict=True)]
        return replace(mentions, ids=linked)


def _merged(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    """The candidates of both, with those that they agree on in front."""
    if not first or not second:
        return first or second
    return tuple(dict.fromkeys((*filter(set(second).__contains__, first), *first, *second)))
