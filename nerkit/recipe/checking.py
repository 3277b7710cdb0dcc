"""Reads nodes as typed values, files and components, and gathers every mistake on the way."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import msgspec

from nerkit.components import Source
from nerkit.errors import NerkitError, RecipeError, suggestion
from nerkit.options import BASES, Option, options_of, takes_any_option
from nerkit.recipe.layers import bundled_recipes
from nerkit.recipe.nodes import Node
from nerkit.recipe.parts import Spec, mapped
from nerkit.registry import Kind, Registry

_TRUTH = {"yes": True, "on": True, "no": False, "off": False}
_MOST_SHOWN = 20


class Mistake(Exception):
    """Something wrong with one node, or, without arguments, with a part of it that is already reported."""


class Checker:
    """Each method returns the checked value or raises `Mistake`, which `noting` records."""

    def __init__(self, registry: Registry, sample: bool = False, saved: bool = False) -> None:
        self.registry = registry
        self.sample = sample
        self.saved = saved
        """Whether the recipe comes from a model, whose files are not to be looked for."""
        self.mistakes: list[str] = []

    @contextmanager
    def noting(self, node: Node, key: str) -> Iterator[None]:
        """Record a mistake in this node, and go on after the block."""
        try:
            yield
        except (Mistake, NerkitError) as error:
            if error.args:
                where = "" if node.place.origin == f"--set {key}" else f"{key}: "
                self.mistakes.append(f"{node.place}: {where}{error}")

    def finish(self) -> None:
        """Raise all the mistakes as one error."""
        if self.mistakes:
            more = [f"And {len(self.mistakes) - _MOST_SHOWN} more."] * (len(self.mistakes) > _MOST_SHOWN)
            raise RecipeError("\n".join(self.mistakes[:_MOST_SHOWN] + more))

    def entries(self, node: Node, key: str, valid: Collection[str] | None) -> dict[str, Node]:
        """A map's entries, less the nulls and the names that are not `valid`."""
        if not isinstance(node.value, dict):
            raise Mistake(f"expected a map of keys, not {node.plain()!r}.")
        entries = {}
        for name, item in node.value.items():
            with self.noting(item, f"{key}.{name}".lstrip(".")):
                if valid is not None and name not in valid:
                    raise Mistake(f"unknown key. {suggestion(name, valid)}")
                if item.value is not None:
                    entries[name] = item
        return entries

    def value(self, node: Node, annotation: Any) -> Any:
        """The node as this type. Only the type can say whether `no` is false, or `2` a list of one."""
        plain = node.plain()
        readings = [plain]
        if not isinstance(plain, dict | list):
            readings += [_TRUTH.get(str(plain).lower(), plain), [plain], node.text or plain]
        if isinstance(plain, float) and plain.is_integer():
            readings.append(int(plain))
        errors = []
        for reading in readings:
            try:
                return msgspec.convert(reading, annotation)
            except msgspec.ValidationError as error:
                errors.append(str(error))
        if get_origin(annotation) is Literal:
            raise Mistake(f"{plain!r} is no choice. {suggestion(str(plain), map(str, get_args(annotation)))}")
        raise Mistake(f"cannot be {plain!r}. {errors[0].replace('`$.', '`').replace('`$', '`')}.")

    def source(self, node: Node) -> Source:
        """A catalogued data set, or a file relative to the recipe that names it."""
        name = self.value(node, str)
        if self.saved:
            return Source(name, plugins=self.registry.files)
        from nerkit.data import catalogue

        if name in (*catalogue.names(), *bundled_recipes()):  # A bundled model has its recipe's name.
            return Source(name, None, self.sample, self.registry.files)
        file = node.place.folder / os.path.expanduser(name) if "\0" not in name else name  # noqa: PTH111
        if not name or not os.path.exists(file):  # noqa: PTH110 - Path.exists raises for an impossible name
            hint = suggestion(name, catalogue.names())
            hint = hint if hint.startswith("Did") else "`nerkit data` lists the data sets."
            raise Mistake(f"there is no file {str(file)!r}, and no data set of that name. {hint}")
        found = Path(os.path.abspath(file))  # noqa: PTH100 - a link keeps its own name and companions
        return Source(found.name, found, self.sample, self.registry.files)

    def component(self, node: Node, key: str, kind: Kind, name: str | None = None) -> Spec:
        """`name`, or `{name: ..., option: ...}`. The factory is tried, so that it can refuse its options."""
        given = {"name": node} if isinstance(node.value, str) else node.value
        if not isinstance(given, dict):
            raise Mistake(f"expected the name of a {kind} or a map of options, such as {{}}.")
        given = dict(given)
        if "name" in given:
            name = self.value(given.pop("name"), str)
        if name is None:
            raise Mistake(f"needs a name. {suggestion('', self.registry.names(kind))}")
        registered = self.registry.get(kind, name)
        with registered.blamed("declaring its options"):
            declared = options_of(registered.factory)
        valid = None if takes_any_option(registered.factory) else declared
        before = len(self.mistakes)
        given = self.entries(Node(given, node.place), key, valid)
        options = {extra: item.plain() for extra, item in given.items() if extra not in declared}
        for option in declared.values():
            with self.noting(given.get(option.name, node), f"{key}.{option.name}"):
                options |= self._option(option, given.get(option.name), node, f"{key}.{option.name}")
        if len(self.mistakes) > before:
            raise Mistake
        spec = Spec(registered, options)
        trial(spec)
        return spec

    def _option(self, option: Option, node: Node | None, owner: Node, key: str) -> dict[str, Any]:
        if node is None:
            if option.required:
                raise Mistake("is required. Give it a value.")
            if option.default is None or option.kind is None:
                # A default is written out, so that a model outlives a change of it.
                return {option.name: option.default} if _is_data(option.default) else {}
            node = Node.of(option.default, owner.place)
        if option.kind is None:
            return {option.name: self.value(node, option.annotation)}
        kind = option.kind

        def held(item: Node, name: str | None = None) -> Source | Spec:
            return self.source(item) if kind == "source" else self.component(item, key, kind, name)

        if option.many == "map":
            entries = self.entries(node, key, None)
            return {option.name: {name: held(item, name) for name, item in entries.items()}}
        if option.many == "list":
            return {option.name: [held(item) for item in as_list(node)]}
        return {option.name: held(node)}


def as_list(node: Node) -> list[Node]:
    """A list's items, or a lone value as a list of one."""
    return node.value if isinstance(node.value, list) else [node]


def trial(spec: Spec) -> Any:
    """The component, made only to see whether it takes its options."""
    registered = spec.registered
    with registered.blamed("checking its options"):
        try:
            component = registered.factory(**mapped(spec.options, Spec, trial))
        except ValueError as error:
            raise RecipeError(f"{str(error).rstrip('.')}.") from None
        if not isinstance(component, base := BASES[registered.kind]):
            raise TypeError(f"its factory must give a nerkit.{base.__name__}, not {type(component).__name__}")
    return component


def _is_data(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_data, value))
    if isinstance(value, dict):
        return all(map(_is_data, value.values()))
    return value is None or isinstance(value, str | int) or (isinstance(value, float) and abs(value) < 1e308)
