"""Which tokens a token classifier learns from."""

import numpy as np

from nerkit.errors import RecipeError, suggestion
from nerkit.kernels import Array
from nerkit.learning import Gold
from nerkit.progress import log
from nerkit.recipe import Recipe


def sampled(recipe: Recipe, gold: Gold) -> Array | None:
    """The indices of the training tokens that the recipe's `sampling` draws, in order."""
    if (sampling := recipe.sampling) is None:
        return None
    random = np.random.default_rng(recipe.seed)
    most = max(1, round(sampling.fraction * len(gold.ids)))
    if sampling.ratios is None:
        return np.sort(random.choice(len(gold.ids), most, replace=False))
    names = ("O", *gold.labels.types)
    if unknown := [name for name in sampling.ratios if name not in names]:
        problem = (
            f"sampling.ratios: the training data has no type {unknown[0]!r}. {suggestion(unknown[0], names)}"
        )
        if "Did you mean" in problem:
            raise RecipeError(f"{recipe.name}: {problem}")
        log.warning("%s", problem)
    classes = gold.labels.type_of[gold.ids] + 1
    counts = np.bincount(classes, minlength=len(names))
    ratios = np.array([sampling.ratios.get(name, 1.0) for name in names]) * (counts > 0)
    # The largest sample in these proportions: the scarcest class sets its size, unless `fraction` does.
    unit = min(most / ratios.sum(), (counts[counts > 0] / ratios[counts > 0]).min())
    sizes = np.minimum(counts, np.ceil(unit * ratios).astype(int))
    drawn = [random.choice(np.flatnonzero(classes == each), size, False) for each, size in enumerate(sizes)]
    return np.sort(np.concatenate(drawn))
