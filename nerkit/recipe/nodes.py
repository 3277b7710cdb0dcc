"""Recipe values that remember where they were written."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from nerkit.errors import RecipeError

DEEPEST = 40


class Place(NamedTuple):
    """Where a value was written."""

    origin: str
    line: int | None = None
    folder: Path = Path()
    """What its paths are relative to."""

    def __str__(self) -> str:
        return self.origin if self.line is None else f"{self.origin}:{self.line}"


class Node(NamedTuple):
    """A scalar, or a list or dict of nodes."""

    value: Any
    place: Place
    text: str | None = None
    """A scalar as it was typed."""
    removed: bool = False
    """Whether it is a null that took something away."""

    @classmethod
    def of(cls, value: Any, place: Place, depth: int = 0) -> "Node":
        """Python values as nodes."""
        if depth > DEEPEST:
            raise RecipeError(f"{place}: a recipe may nest {DEEPEST} deep at most.")
        if isinstance(value, Mapping):
            return cls({str(key): cls.of(item, place, depth + 1) for key, item in value.items()}, place)
        if isinstance(value, list | tuple):
            return cls([cls.of(item, place, depth + 1) for item in value], place)
        if isinstance(value, os.PathLike):
            return cls(os.fspath(value), place)
        return cls(
            value.tolist() if hasattr(value, "tolist") else value, place
        )  # NumPy scalars, from a grid.

    def plain(self) -> Any:
        """The value without places, and without the keys that a null removes."""
        if isinstance(self.value, dict):
            return {key: item.plain() for key, item in self.value.items() if not item.removed}
        return [item.plain() for item in self.value] if isinstance(self.value, list) else self.value
