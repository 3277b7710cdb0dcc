"""The two trained taggers that come with nerkit. `python -m nerkit_plugins.taggers.shipped` rebuilds them."""

import sys
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

import nerkit
from nerkit_plugins.taggers.tables import Tables

FOLDER = Path(__file__).with_name("trained")

_SOURCES = {
    "brill": {file: f"brill/{file}" for file in ("lexicon", "lexical_rules", "contextual_rules")},
    "genia": {"corpus": "genia_pos/train"},
}


@cache
def load(name: str) -> Tables:
    """A shipped tagger."""
    with np.load(FOLDER / f"{name}.npz") as archive:
        state = dict(archive)
    return Tables.restored(nerkit.Saved(state | msgspec.json.decode(state["json"].tobytes()), name))


def rebuild(name: str) -> Tables:
    """A shipped tagger, made again from its public sources."""
    from nerkit_plugins.taggers.brill import Brill

    options: dict[str, Any] = {option: nerkit.Source(source) for option, source in _SOURCES[name].items()}
    tagger = Brill(**options)
    tagger.prepare()
    return tagger.tables


def _save(name: str, state: nerkit.State) -> None:
    arrays = {key: value for key, value in state.items() if isinstance(value, np.ndarray)}
    rest = msgspec.json.encode({key: value for key, value in state.items() if key not in arrays})
    with nerkit.atomic_write(FOLDER / f"{name}.npz") as file:
        np.savez_compressed(file, allow_pickle=False, json=np.frombuffer(rest, np.uint8), **arrays)


if __name__ == "__main__":
    try:
        for shipped in _SOURCES:
            _save(shipped, rebuild(shipped).state())
    except nerkit.NerkitError as error:
        sys.exit(str(error))
