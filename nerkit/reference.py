"""The installed components described: for people, and as a JSON Schema of recipes for editors."""

import inspect
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from nerkit.data import catalogue
from nerkit.errors import PluginError
from nerkit.labels import Scheme
from nerkit.options import BASES, Option, options_of, takes_any_option
from nerkit.progress import log
from nerkit.recipe import Calibration, Sampling, bundled_recipes
from nerkit.recipe.keys import DATASET_OPTIONS, SPLITS, Published, Scoring
from nerkit.registry import KINDS, Kind, Registered, Registry

Schema = dict[str, Any]

_NULL = {"type": "null"}
_TEXT = {"type": "string"}


class Described(NamedTuple):
    registered: Registered
    options: dict[str, Option]

    @property
    def documentation(self) -> str:
        return inspect.cleandoc(self.registered.factory.__doc__ or "")

    def shown_options(self) -> list[str]:
        """Each option with its default."""
        shown = [
            name if each.required else f"{name}={json.dumps(each.default, default=repr)}"
            for name, each in self.options.items()
        ]
        return shown + ["..."] * takes_any_option(self.registered.factory)


def components(registry: Registry, kinds: tuple[Kind, ...] = KINDS) -> Iterator[Described]:
    """Every component that can be imported. The others are reported."""
    for kind in kinds:
        for offer in registry.offers(kind):
            try:
                with offer.blamed("declaring its options"):
                    options = options_of(offer.factory)
            except PluginError as error:
                log.warning("%s", error)
            else:
                yield Described(offer, options)


def _any_of(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def _one_or_more(schema: Schema) -> Schema:
    return _any_of(schema, {"type": "array", "items": schema})


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _map(properties: Schema, others: Schema | bool = False) -> Schema:
    """Any key may be null, which removes what a recipe inherits."""
    nullable = {name: _any_of(schema, _NULL) for name, schema in properties.items()}
    rest = others if isinstance(others, bool) else _any_of(others, _NULL)
    return {"type": "object", "properties": nullable, "additionalProperties": rest}


def _plain(annotation: Any) -> Schema:
    with suppress(TypeError):
        (schema,), parts = msgspec.json.schema_components([annotation], ref_template="{name}")
        if "$ref" in schema:  # What a recipe inherits need not be there.
            return _map(parts[schema["$ref"]]["properties"])
        return {} if parts else schema
    return {}


def _option(option: Option) -> Schema:
    if option.kind is None:
        return _plain(option.annotation)
    if option.many == "map":
        return _reference(f"{option.kind}s")
    return _one_or_more(_reference(option.kind)) if option.many else _reference(option.kind)


def _kind(kind: Kind, registry: Registry) -> Schema:
    """The definitions of one component of a kind, and of a map of them by name."""
    described, window = list(components(registry, (kind,))), {"window": _reference("window")}
    names = {"enum": sorted({each.registered.name for each in described})}
    own = {
        each.registered.name: _map(
            {"name": names, **{name: _option(option) for name, option in each.options.items()}}
            | (window if kind == "feature" else {}),
            takes_any_option(each.registered.factory),
        )
        | {"description": each.documentation}
        for each in described
    }
    by_name = [
        {
            "if": {"properties": {"name": {"const": name}}, "required": ["name"]},
            "then": _reference(f"{kind}.{name}"),
        }
        for name in own
    ]
    one = _any_of(names, {"type": "object", "properties": {"name": names}, "allOf": by_name})
    renamed = {"anyOf": [names, {"type": "object", "required": ["name"]}], "allOf": [_reference(kind)]}
    several = _map({name: _any_of(_reference(f"{kind}.{name}"), renamed) for name in own}, _reference(kind))
    return {kind: one, f"{kind}s": several} | {f"{kind}.{name}": schema for name, schema in own.items()}


def recipe_schema(registry: Registry) -> Schema:
    """What a recipe may hold, given these plugins."""
    definitions = {name: schema for kind in BASES for name, schema in _kind(kind, registry).items()}
    definitions["source"] = _any_of({"enum": list(catalogue.names())}, _TEXT)
    definitions["window"] = _any_of(
        {"type": "array", "items": {"type": "integer"}}, {"type": ["integer", "string"]}
    )
    dataset = {name: _plain(annotation) for name, annotation in DATASET_OPTIONS.items()}
    dataset |= dict.fromkeys(("source", "teacher"), _reference("source")) | {
        "format": {"enum": registry.names("format")}
    }
    keys = {
        "extends": _any_of({"enum": bundled_recipes()}, _TEXT),
        "description": _TEXT,
        "weaknesses": _one_or_more(_TEXT),
        "data": _map(dict.fromkeys(SPLITS, _one_or_more(_any_of(_reference("source"), _map(dataset))))),
        "tokenizer": _reference("tokenizer"),
        "window": _reference("window"),
        "features": _reference("features"),
        "conjunctions": _one_or_more(_TEXT),
        "labels": _plain(Scheme),
        "sampling": _plain(Sampling),
        "learner": _reference("learner"),
        "postprocessors": _reference("postprocessors"),
        "calibration": _plain(Calibration),
        "seed": {"type": "integer", "minimum": 0},
        "scoring": _plain(Scoring),
        "published": _plain(Published),
    }
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "nerkit recipe"}
    return heading | _map(keys) | {"$defs": definitions}
