"""Components made from their specs, and taken through their life together with those that they hold."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from copy import copy
from typing import Any

from nerkit.components import Component
from nerkit.files import FilePath
from nerkit.recipe.checking import Checker
from nerkit.recipe.nodes import Node, Place
from nerkit.recipe.parts import Spec, mapped, within
from nerkit.registry import Kind, Registry, registry
from nerkit.state import Saved, State


class Built:
    """A component, its spec, and the components in its options."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        options = mapped(spec.options, Spec, Built)
        self._held: list[Built] = within(options, Built)
        with self.blamed("starting"):
            self.component: Any = spec.registered.factory(
                **mapped(options, Built, lambda held: held.component)
            )

    def blamed(self, doing: str, documents: Any = ()) -> AbstractContextManager[None]:
        """Turn an exception of the plugin's own into an error that names it and the input."""
        return self.spec.registered.blamed(doing, documents)

    def prepare(self) -> "Built":
        for held in self._held:
            held.prepare()
        with self.blamed("preparing"):
            self.component.prepare()
        return self

    def copy(self) -> "Built":
        """One to fit, leaving this as it is. `fit` replaces attributes, so a shallow copy will do."""
        twin = copy(self)
        twin._held = [held.copy() for held in self._held]
        twins = {id(old.component): new.component for old, new in zip(self._held, twin._held, strict=True)}
        twin.component = copy(self.component)
        for name, value in vars(self.component).items():
            # Containers are copied too, in case `fit` fills one that `__init__` made.
            setattr(twin.component, name, mapped(value, Component, lambda held: twins.get(id(held), held)))
        return twin

    def state(self) -> State:
        with self.blamed("saving"):
            own = self.component.state()
        return {
            "version": self.component.version,
            "state": own,
            "held": [each.state() for each in self._held],
        }

    def restore(self, saved: Saved) -> "Built":
        registered, then, now = self.spec.registered, saved.value("version", int), self.component.version
        saved.require(
            then == now,
            f"it was trained with version {then} of {registered}, which is now at version {now} and would "
            "give other results. Train again, or install the earlier release",
        )
        parts = saved.parts("held")
        saved.require(len(parts) == len(self._held), "its components do not match the recipe")
        for held, part in zip(self._held, parts, strict=True):
            held.restore(part)
        with self.blamed("opening its saved state"):
            self.component.restore(saved.part("state"))
        return self


def spec_of(kind: Kind, spec: str | Mapping[str, Any], plugins: Registry, sample: bool = False) -> Spec:
    """Check one component, written as in a recipe."""
    checker, node = Checker(plugins, sample), Node.of(spec, Place("the options"))
    with checker.noting(node, kind):
        checked = checker.component(node, kind, kind)
    checker.finish()
    return checked


def build(kind: Kind, spec: str | Mapping[str, Any], plugins: Iterable[FilePath] = ()) -> Any:
    """One component, ready to use: `build("tagger", "genia")`, `build("feature", {"name": "word"})`."""
    return Built(spec_of(kind, spec, registry(plugins))).prepare().component
