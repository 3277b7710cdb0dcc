"""The life of a component, and the kinds that need little explaining.

A factory's keyword arguments are its recipe options. It is called to validate a recipe and to open a model,
so it only stores and checks them, raising `ValueError` for a bad one. Training then calls `prepare` and,
where there is one, `fit`; opening a model calls `restore` instead.

An option annotated with a component class, or a list of one, takes a component from the recipe. The engine
builds, prepares, saves and restores it before its owner. An option annotated `Source` takes a data set's
name or a path.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from nerkit.batch import Batch, Mentions
from nerkit.columns import Categorical
from nerkit.errors import DataError
from nerkit.state import Saved, State


class Component:
    """Anything that a recipe can name."""

    version: ClassVar[int] = 1
    """Raise it when the same state would give other results. Models of another version are refused."""

    def prepare(self) -> None:
        """Read whatever the component needs apart from the corpus. All folds share the result."""

    def state(self) -> State:
        """All that the component needs to work again without its files."""
        return {}

    def restore(self, saved: Saved) -> None:
        """Take back what `state` gave."""


@dataclass(frozen=True)
class Source:
    """A file that a recipe names: a catalogued data set, or the user's own."""

    name: str
    file: Path | None = None
    """Where the user's own file is."""
    sample: bool = False
    """Whether a catalogued data set gives way to its small embedded stand-in."""
    plugins: tuple[Path, ...] = ()
    """The recipe's plugin files, for a source that is itself a recipe or a model, bundled or not."""

    def path(self) -> Path:
        """Where to read it, after downloading it if need be."""
        from nerkit.data import catalogue

        if self.file is not None:
            return self.file
        if self.name not in catalogue.names():
            raise DataError(f"A model does not keep the file {self.name}. Train from a recipe that names it.")
        return catalogue.fetch(self.name, sample=self.sample)


@dataclass(frozen=True)
class Default:
    """The default of a component or `Source` option, as a recipe would write it."""

    value: Any


def default(value: Any) -> Any:
    """Give a component or `Source` option a default: `tagger: Tagger = nerkit.default("brill")`."""
    return Default(value)


class Tagger(Component, ABC):
    """Gives each token a part of speech."""

    @abstractmethod
    def tag(self, batch: Batch) -> Categorical:
        """The tags, with their names in `values`."""


class Entry(NamedTuple):
    """One name in a dictionary."""

    name: str
    kind: str = ""
    """What it names, where the source says: `gene` for a symbol, `protein` for a full name..."""
    ids: tuple[str, ...] = ()


class Dictionary(Component, ABC):
    """A source of names. It is read while training only: its user saves what tagging needs."""

    @abstractmethod
    def entries(self) -> Iterable[Entry]:
        """Every name, in a fixed order. A name may come more than once."""


class PostProcessor(Component, ABC):
    """Revises the learner's mentions."""

    @abstractmethod
    def process(self, mentions: Mentions, batch: Batch) -> Mentions:
        """The revised mentions, in order. What happens in one document must not affect another."""
