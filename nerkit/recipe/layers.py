"""A recipe over the one that it extends, and `--set` over both."""

import os
from pathlib import Path
from typing import Any

from nerkit.errors import RecipeError, suggestion
from nerkit.recipe.nodes import DEEPEST, Node, Place

_PACKAGE = Path(__file__).parent.parent
# An editable install keeps them beside the package.
_BUNDLED = _PACKAGE / "recipes" if (_PACKAGE / "recipes").is_dir() else _PACKAGE.parent / "recipes"


def bundled_recipes() -> list[str]:
    """The names of the recipes that come with nerkit."""
    return sorted(file.relative_to(_BUNDLED).with_suffix("").as_posix() for file in _BUNDLED.rglob("*.yaml"))


def description_of(name: str) -> str:
    """What a bundled recipe says of itself."""
    described = read(_BUNDLED / f"{name}.yaml").value.get("description")
    return str(described.plain()) if described else ""


def parse_value(text: str, origin: str = "the value") -> Any:
    """A value as `--set` reads it."""
    return _typed(text, Place(origin)).plain()


def _typed(text: str, place: Place) -> Node:
    from nerkit.recipe.syntax import parse

    return parse(text, place)


def find(name: str, folder: Path = Path(), where: str = "") -> Path:
    """A recipe's file: the one of this name if it exists, else a bundled one."""
    if os.path.isfile(folder / name):  # noqa: PTH113 - Path.is_file raises for an impossible name
        return folder / name
    short = Path(name).as_posix().removeprefix("recipes/").removesuffix(".yaml")
    if short in bundled_recipes():
        return _BUNDLED / f"{short}.yaml"
    hint = suggestion(short, bundled_recipes())
    raise RecipeError(f"{where}{name!r} is neither a recipe file nor a bundled recipe. {hint}")


def read(file: Path, extending: tuple[Path, ...] = ()) -> Node:
    """A recipe file, merged over all that it extends."""
    from nerkit.recipe.syntax import LARGEST_RECIPE, parse

    if file.resolve() in extending or len(extending) > DEEPEST:
        raise RecipeError(f"{file} extends itself, directly or through other recipes. Break the circle.")
    try:
        with file.open("rb") as stream:
            text = stream.read(LARGEST_RECIPE + 1)
    except OSError as error:
        raise RecipeError(f"Cannot read the recipe {file}: {error.strerror}.") from None
    origin = f"recipes/{file.relative_to(_BUNDLED)}" if file.is_relative_to(_BUNDLED) else str(file)
    return extended(parse(text, Place(origin, 1, file.parent)), (*extending, file.resolve()))


def extended(recipe: Node, extending: tuple[Path, ...] = ()) -> Node:
    """The recipe merged over the one that its `extends` names."""
    if not isinstance(recipe.value, dict):
        raise RecipeError(f"{recipe.place}: a recipe is a map of keys. It could start `extends: default`.")
    own = dict(recipe.value)
    parent = own.pop("extends", Node(None, recipe.place))
    if parent.value is None:
        return Node(own, recipe.place)
    if not isinstance(parent.value, str):
        raise RecipeError(f"{parent.place}: extends names one recipe.")
    base = read(find(parent.value, parent.place.folder, f"{parent.place}: extends: "), extending)
    for own_key in ("description", "weaknesses"):
        base.value.pop(own_key, None)
    return layered(base, Node(own, recipe.place))


def override(key: str, value: Any, typed: bool = False) -> Node:
    """A layer that sets one dotted key, to a Python value or to `typed` YAML."""
    place = Place(f"--set {key}")
    names = [name.strip() for name in key.split(".")]
    if not all(names) or len(names) > DEEPEST or (typed and not value.strip()):
        raise RecipeError(f"{place}: write KEY=VALUE, such as learner.C=10 or features.pos=null.")
    node = _typed(value, place) if typed else Node.of(value, place)
    for name in reversed(names):
        node = Node({name: node}, place)
    return node


def layered(base: Node, layer: Node) -> Node:
    """One whole recipe over another. Published figures hold only for the data that they were measured on."""
    stale = "published" if {"data", "scoring", "published"} & layer.value.keys() else None
    kept = {key: node for key, node in base.value.items() if key != stale}
    return _merged(Node(kept, base.place), layer, "")


def _merged(old: Node | None, new: Node, key: str) -> Node:
    """Maps merge, lists replace, null removes, and a component's new name drops the old one's options."""
    if old is None:
        return new
    if new.value is None:
        return new._replace(removed=old.value is not None or old.removed)
    if key in ("features", "postprocessors"):
        old = as_map(old)
    if isinstance(old.value, str) and isinstance(new.value, dict) and "source" not in new.value:
        old = Node({"name": old}, old.place)
    if not isinstance(old.value, dict):
        return new
    old_name = old.value["name"].value if "name" in old.value else key
    if not isinstance(new.value, dict):
        return old if new.value == old_name else new
    if "name" in new.value and new.value["name"].value != old_name and key:
        return new
    changed = {name: _merged(old.value.get(name), node, name) for name, node in new.value.items()}
    return Node(old.value | changed, new.place)


def as_map(node: Node) -> Node:
    """`[word, pos]` as `{word: {}, pos: {}}`. Anything else stays as it is."""
    if isinstance(node.value, list) and all(isinstance(item.value, str) for item in node.value):
        return Node({item.value: Node({}, item.place) for item in node.value}, node.place)
    return node
