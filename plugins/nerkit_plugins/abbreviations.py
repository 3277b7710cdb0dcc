"""The abbreviations that each document defines, and where it uses them."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import nerkit
from nerkit.wordspace import Definitions, find_definitions
from nerkit_plugins.repeats import Repeats, find_repeats


class Abbreviated(NamedTuple):
    """Definitions and uses, as token ranges in a batch."""

    definitions: Definitions
    uses: Repeats
    """Each occurrence of a short form in a document that defines it. `uses.phrases` index `definitions`."""


_found: WeakKeyDictionary[nerkit.Batch, Abbreviated] = WeakKeyDictionary()


def abbreviations_in(batch: nerkit.Batch) -> Abbreviated:
    """The batch's abbreviations, found once however many components ask. Do not change the arrays."""
    if batch not in _found:
        definitions = find_definitions(batch)
        uses = find_repeats(batch, definitions.short_starts, definitions.short_ends)
        _found[batch] = Abbreviated(definitions, uses)
    return _found[batch]
