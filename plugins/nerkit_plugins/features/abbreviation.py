"""What a document's own definitions say about its abbreviations."""

from collections.abc import Sequence

import numpy as np

import nerkit
from nerkit.wordspace.traits import lower_keys
from nerkit_plugins.abbreviations import abbreviations_in
from nerkit_plugins.features.codes import Codes

_ROLES = Codes(
    ("", *(f"{form} {place}" for form in ("long", "short") for place in ("only", "first", "inner", "last")))
)
_LONG, _SHORT = 1, 5


class Abbreviation(nerkit.ContextFeature):
    """Carries a definition, such as "tumor necrosis factor (TNF)", to each use of its short form.

    `role` marks the tokens of long and short forms, and `head` gives every TNF the word `factor`. A use also
    takes that word's values in the features that `carry` names, as columns like `head_clusters_256`.
    """

    def __init__(self, carry: Sequence[str] = ()) -> None:
        self.reads = tuple(carry)

    def transform(self, batch: nerkit.Batch, columns: nerkit.Columns) -> nerkit.Columns:
        definitions, uses = abbreviations_in(batch)
        roles, rows = np.zeros((2, len(batch)), np.int32)
        _mark(roles, definitions.long_starts, definitions.long_ends, _LONG)
        rows[_mark(roles, uses.starts, uses.ends, _SHORT)] = np.repeat(
            uses.phrases + 1, uses.ends - uses.starts
        )

        def carried(keys: nerkit.Array, token_rows: nerkit.Array) -> nerkit.Array:
            return np.concatenate((np.zeros(1, np.uint64), keys[token_rows[definitions.heads]]))

        heads = [batch.vocabulary.words[word] for word in batch.word_ids[definitions.heads].tolist()]
        head = nerkit.Categorical(rows, carried(lower_keys(batch.vocabulary), batch.word_ids), ["", *heads])
        return {"role": _ROLES.column(roles), "head": head} | {
            f"head_{name.replace('.', '_')}": nerkit.Categorical(rows, carried(column.keys, column.rows))
            for name, column in columns.items()
            if isinstance(column, nerkit.Categorical)
        }


def _mark(roles: nerkit.Array, starts: nerkit.Array, ends: nerkit.Array, only: int) -> nerkit.Array:
    tokens = nerkit.ranges(starts, ends)
    roles[tokens] = only + 2
    roles[ends - 1] = only + 3
    roles[starts] = only + (ends - starts > 1)
    return tokens
