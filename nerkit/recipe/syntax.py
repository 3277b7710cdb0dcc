"""YAML text as nodes.

PyYAML only parses. Its YAML 1.1 types would read `1e-3` as text, `no` as false and `-2:2` as a number, so
scalars are typed here as in YAML 1.2.
"""

import math
import re
from typing import Any

import yaml

from nerkit.errors import RecipeError
from nerkit.recipe.nodes import DEEPEST, Node, Place

LARGEST_RECIPE = 1_000_000
_MOST_VALUES = 200_000
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"[-+]?[0-9][0-9_]{0,30}(?<!_)")
_REAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")


def parse(text: str | bytes, place: Place) -> Node:
    """One YAML document. Nodes get line numbers if `place` has one."""
    if len(text) > LARGEST_RECIPE:
        raise RecipeError(f"{place.origin} is over {LARGEST_RECIPE:,} bytes, too large for a recipe.")
    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        cause = ", ".join(filter(None, (error.context, error.problem)))
        remedy = "Indent with spaces, close every bracket, and quote text that holds : [ { or #."
        raise RecipeError(f"{_at(place, error.problem_mark)}: not valid YAML: {cause}. {remedy}") from None
    except yaml.YAMLError as error:
        cause = str(error).partition("\n")[0]
        raise RecipeError(f"{place.origin}: not YAML text: {cause}. Save it as UTF-8.") from None
    except (RecursionError, ValueError, OverflowError) as error:
        raise RecipeError(f"{place.origin}: not valid YAML: {error}.") from None
    return Node(None, place, "") if root is None else _Converter(place).node(root, root, 0)


def _at(place: Place, mark: Any) -> Place:
    return place._replace(line=mark.line + 1) if place.line and mark else place


def _scalar(text: str) -> Any:
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _INTEGER.fullmatch(text):
        return int(text.replace("_", ""))
    return float(text) if _REAL.fullmatch(text) and math.isfinite(float(text)) else text


class _Converter:
    def __init__(self, place: Place) -> None:
        self._place = place
        self._values = 0

    def node(self, item: yaml.Node, key: yaml.Node, depth: int) -> Node:
        place = _at(self._place, key.start_mark)
        self._values += 1  # Aliases can make a short text huge.
        if depth > DEEPEST or self._values > _MOST_VALUES:
            raise RecipeError(f"{place}: a recipe may hold {_MOST_VALUES:,} values, {DEEPEST} deep, at most.")
        if item.tag not in (f"tag:yaml.org,2002:{kind}" for kind in ("str", "seq", "map")):
            raise RecipeError(f"{place}: a recipe is plain data. Remove the tag {item.tag!r}.")
        if isinstance(item, yaml.ScalarNode):
            return Node(item.value if item.style else _scalar(item.value), place, item.value)
        if isinstance(item, yaml.SequenceNode):
            return Node([self.node(each, each, depth + 1) for each in item.value], place)
        entries: dict[str, Node] = {}
        for name, value in item.value:
            here = _at(self._place, name.start_mark)
            if not isinstance(name, yaml.ScalarNode):
                raise RecipeError(f"{here}: a key must be a name, not a list or a map.")
            if name.value in entries:
                first = entries[name.value].place
                raise RecipeError(f"{here}: the key {name.value!r} is already set at {first}. Remove one.")
            entries[name.value] = self.node(value, name, depth + 1)
        return Node(entries, place)
