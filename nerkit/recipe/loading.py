"""From whatever names a recipe to a checked one."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from nerkit.files import FilePath
from nerkit.recipe import layers
from nerkit.recipe.keys import RecipeChecker
from nerkit.recipe.nodes import Node, Place
from nerkit.recipe.parts import Recipe
from nerkit.registry import Registry, registry

RecipeLike = FilePath | Mapping[str, Any] | Recipe
Overrides = Iterable[str] | Mapping[str, Any]
"""`["learner.C=10"]`, or `{"learner.C": 10}`."""


def load_recipe(
    recipe: RecipeLike,
    overrides: Overrides | None = None,
    plugins: Iterable[FilePath] | None = None,
    sample: bool = False,
) -> Recipe:
    """Read and check a recipe: a file, a bundled name, a dict or another `Recipe`.

    `plugins` are Python files with further components. With `sample`, the embedded sample stands in for every
    catalogued data set. A `RecipeError` lists all the mistakes.
    """
    files = list(plugins or ())
    if isinstance(recipe, Recipe):
        if not (overrides or files or sample > recipe.sample):
            return recipe
        name, root = recipe.name, Node.of(recipe.resolved(), Place(recipe.name))
        files, sample = [*recipe.registry.files, *files], sample or recipe.sample
    elif isinstance(recipe, Mapping):
        name = str(recipe.get("extends") or "recipe")
        name, root = os.path.basename(name), layers.extended(Node.of(recipe, Place("the recipe")))  # noqa: PTH119
    else:
        file = layers.find(os.fspath(recipe))
        name, root = file.stem, layers.read(file)
    return RecipeChecker(registry(files), sample).recipe(overridden(root, overrides), name)


def overridden(root: Node, overrides: Overrides | None) -> Node:
    """A recipe's nodes with each override laid over them in turn."""
    if isinstance(overrides, Mapping):
        changes = [layers.override(key, value) for key, value in overrides.items()]
    else:
        texts = [overrides] if isinstance(overrides, str) else overrides or ()
        changes = [layers.override(*text.partition("=")[::2], typed=True) for text in texts]
    for change in changes:
        root = layers.layered(root, change)
    return root


def recipe_again(
    resolved: Mapping[str, Any],
    name: str,
    plugins: Registry,
    sample: bool,
    saved: bool = False,
    overrides: Overrides | None = None,
) -> Recipe:
    """A recipe from its `resolved` form: in another process, or `saved` in a model."""
    root = overridden(Node.of(resolved, Place(name)), overrides)
    return RecipeChecker(plugins, sample, saved).recipe(root, name)
