"""A factory's signature, read as the schema of its recipe options."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from nerkit.components import Component, Default, Dictionary, PostProcessor, Source, Tagger
from nerkit.features import Feature
from nerkit.learning import Learner
from nerkit.registry import Kind
from nerkit.tokenizing import Tokenizer

BASES: dict[Kind, type[Component]] = {
    "tokenizer": Tokenizer,
    "tagger": Tagger,
    "feature": Feature,
    "dictionary": Dictionary,
    "learner": Learner,
    "postprocessor": PostProcessor,
}
"""The class that each kind of component in a recipe extends."""


@dataclass(frozen=True)
class Option:
    """One keyword argument of a factory."""

    name: str
    annotation: Any
    default: Any
    """As a recipe would write it; None if the option is required."""
    required: bool
    kind: Kind | Literal["source"] | None
    """The kind of component that it takes, or a `Source`, or None for plain data."""
    many: Literal["list", "map"] | None
    """Whether it takes several of those."""


@cache
def _parameters(factory: Callable[..., Any]) -> tuple[inspect.Parameter, ...]:
    return tuple(inspect.signature(factory, eval_str=True).parameters.values())


def options_of(factory: Callable[..., Any]) -> dict[str, Option]:
    """The options that a factory names."""
    named = (
        each for each in _parameters(factory) if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    )
    return {parameter.name: _option(parameter) for parameter in named}


def takes_any_option(factory: Callable[..., Any]) -> bool:
    """Whether the factory has `**options`, and so checks the names itself."""
    return any(parameter.kind is parameter.VAR_KEYWORD for parameter in _parameters(factory))


def _option(parameter: inspect.Parameter) -> Option:
    annotation = Any if parameter.annotation is parameter.empty else parameter.annotation
    required = parameter.default is parameter.empty
    default = parameter.default.value if isinstance(parameter.default, Default) else parameter.default
    held = annotation
    if get_origin(held) in (Union, UnionType):
        held = next(each for each in get_args(held) if each is not NoneType)
    many: Literal["list", "map"] | None = None
    if get_origin(held) in (list, tuple, Sequence) and get_args(held):
        many, held = "list", get_args(held)[0]
    elif get_origin(held) in (dict, Mapping) and get_args(held):
        many, held = "map", get_args(held)[1]
    kind = _kind_of(held)
    return Option(parameter.name, annotation, None if required else default, required, kind, kind and many)


def _kind_of(annotation: Any) -> Kind | Literal["source"] | None:
    if annotation is Source:
        return "source"
    ancestors = getattr(annotation, "__mro__", ())
    return next((kind for kind, base in BASES.items() if base in ancestors), None)
