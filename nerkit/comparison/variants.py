"""The rows of a comparison: recipes, the product of varied keys, and ablations."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from nerkit.errors import RecipeError
from nerkit.files import FilePath
from nerkit.recipe import Recipe, RecipeLike, load_recipe, parse_value

Settings = Sequence[str] | Mapping[str, Any]

MOST_VARIANTS = 1_000


class Variant(NamedTuple):
    name: str
    recipe: Recipe


def variants_of(
    recipes: Sequence[RecipeLike],
    vary: Settings,
    ablate: bool,
    overrides: Settings,
    plugins: Sequence[FilePath],
    sample: bool,
) -> list[Variant]:
    """Each recipe under each combination of the varied values, then the first one's ablations."""
    common = [_setting(*each) for each in overrides.items()] if isinstance(overrides, Mapping) else overrides
    common = [common] if isinstance(common, str) else common
    axes = _axes([vary] if isinstance(vary, str) else vary)
    if (count := len(recipes) * math.prod(map(len, axes.values()))) > MOST_VARIANTS:
        raise RecipeError(f"That makes {count:,} variants, and the limit is {MOST_VARIANTS:,}. Vary less.")
    variants = []
    for source, *values in product(recipes, *axes.values()):
        varied = [_setting(key, value) for key, value in zip(axes, values, strict=True)]
        # Outer keys first: a new `learner` drops the old one's options, and must not drop `learner.C`.
        settings = sorted([*common, *varied], key=lambda setting: setting.partition("=")[0].count("."))
        recipe = load_recipe(source, settings, plugins, sample)
        words = [recipe.name] if len(recipes) > 1 or not axes else []
        words += [f"{key}={_shown(value)}" for key, value in zip(axes, values, strict=True)]
        variants.append(Variant(" ".join(words), recipe))
    if ablate and variants:
        variants += _ablations(variants[0].recipe)
    return variants


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with a number after each repeat."""
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return numbered


def _setting(key: str, value: Any) -> str:
    return f"{key}={json.dumps(value, ensure_ascii=False, default=str)}"


def _shown(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key}: {_shown(each)}' for key, each in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_shown, value))}]"
    return json.dumps(value) if value is None or isinstance(value, bool) else str(value)


def _axes(vary: Settings) -> dict[str, Sequence[Any]]:
    axes: dict[str, Sequence[Any]] = {}
    for key, values in vary.items() if isinstance(vary, Mapping) else map(_parse_axis, vary):
        if key in axes:
            raise RecipeError(f"{key} is varied twice. Give all its values at once: --vary {key}=A,B,C.")
        if isinstance(values, str | Mapping) or not values:
            raise RecipeError(f"{key} needs a list of values to vary over, as in --vary {key}=A,B.")
        axes[key] = values
    return axes


def _parse_axis(text: str) -> tuple[str, Any]:
    key, equals, values = text.partition("=")
    if not equals or not key.strip():
        raise RecipeError(f"Cannot read --vary {text}. Write KEY=A,B, as in --vary learner=crf,poly_svm.")
    try:
        return key.strip(), parse_value(f"[{values}]", f"--vary {key}")
    except RecipeError as error:
        raise RecipeError(
            f"{error} The values are the items of a YAML list, as in A,B or [-1,1],[-2,2]."
        ) from None


def _ablations(base: Recipe) -> Iterator[Variant]:
    for name in base.features:
        try:
            recipe = load_recipe(base, {f"features.{name}": None})
        except RecipeError:  # Another feature reads this one, so it stays, out of the learner's sight.
            conjunctions = [
                " ".join(map(str, terms))
                for terms in base.conjunctions
                if all(term.column.partition(".")[0] != name for term in terms)
            ]
            recipe = load_recipe(base, {f"features.{name}.window": [], "conjunctions": conjunctions})
        yield Variant(f"without {name}", recipe)
    for name in base.postprocessors:
        yield Variant(f"without {name}", load_recipe(base, {f"postprocessors.{name}": None}))
