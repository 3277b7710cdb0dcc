"""Recipes: YAML that composes components. `nodes` holds the text, `layers` merges it, `checking` reads it."""

from nerkit.recipe.layers import bundled_recipes, parse_value
from nerkit.recipe.loading import Overrides, RecipeLike, load_recipe
from nerkit.recipe.parts import Calibration, Dataset, Recipe, Sampling, Spec

__all__ = [
    "Calibration",
    "Dataset",
    "Overrides",
    "Recipe",
    "RecipeLike",
    "Sampling",
    "Spec",
    "bundled_recipes",
    "load_recipe",
    "parse_value",
]
