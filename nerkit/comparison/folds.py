"""Seeded folds."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from nerkit.document import Document
from nerkit.errors import InputError
from nerkit.kernels import Array


def assign_folds(documents: Sequence[Document], count: int, seed: int) -> Array:
    """Each document's fold. Those with one id, or one text, stay together: neither may test the other."""
    if count < 2:
        raise InputError(f"Cross-validation needs at least 2 folds, not {count}.")
    places = np.arange(len(documents))
    twins = [_first_equal([each.id for each in documents]), _first_equal([each.text for each in documents])]
    links = (np.ones(2 * len(places)), (np.tile(places, 2), np.concatenate(twins)))
    groups, group_of = connected_components(coo_array(links, (len(places),) * 2), directed=False)
    if groups < count:
        raise InputError(
            f"{count} folds need at least {count} documents with different ids and texts, and there are "
            f"{groups}. A fold never splits a document: use fewer folds or more documents."
        )
    folds: Array = np.random.default_rng(seed).permutation(groups)[group_of] % count
    return folds


def _first_equal(values: Sequence[str]) -> list[int]:
    first: dict[str, int] = {}
    return [first.setdefault(value, index) for index, value in enumerate(values)]
