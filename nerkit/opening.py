"""From a model file to a model, with every part checked."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from nerkit import archive
from nerkit.assembly import Built
from nerkit.calibration import Scale
from nerkit.describing import Describer
from nerkit.errors import ModelError, PluginError, RecipeError, suggestion
from nerkit.files import FilePath
from nerkit.kernels import too_small_to_compile, uncompiled
from nerkit.labels import Labels
from nerkit.model import Model
from nerkit.recipe import Recipe
from nerkit.recipe.loading import recipe_again
from nerkit.registry import Kind, Registry, registry
from nerkit.state import Saved

_BUNDLED = Path(__file__).parent / "models"
_MOST_TYPES = 10_000


def bundled_models() -> dict[str, Path]:
    """The models that come with nerkit, by name."""
    return {file.stem: file for file in _BUNDLED.glob("*.nerkit")}


def model_file(model: FilePath) -> Path:
    """The file of this name if it exists, else the bundled model of this name. A folder is that of a run."""
    path = Path(model)
    bundled = bundled_models()
    if os.fspath(model) in bundled and not path.is_file():
        return bundled[os.fspath(model)]
    if os.path.isfile(path / "model.nerkit"):  # noqa: PTH113 - Path.is_file raises for an impossible name
        return path / "model.nerkit"
    if not os.path.exists(path):  # noqa: PTH110
        hint = suggestion(path.name, bundled)
        raise ModelError(f"{str(path)!r} is neither a model file nor a bundled model. {hint}")
    return path


def load(model: FilePath = "gene", plugins: Iterable[FilePath] | None = None) -> Model:
    """Open a model file, or a bundled model by name. No code in the file is ever run.

    `plugins` are the Python files, if any, whose components the model was trained with.
    """
    path = model_file(model)
    try:
        file = path.open("rb")
    except OSError as error:
        raise ModelError(f"Cannot open the model {path}: {error.strerror}.") from None
    with file:
        return read_model(file, f"the model {path}", plugins)


def read_model(file: IO[bytes], called: str, plugins: Iterable[FilePath] | None) -> Model:
    """The model in an open file."""
    installed = registry(plugins or ())
    try:
        saved = Saved(archive.read(file), "model")
        _check_needs(saved, installed)
        name, resolved = saved.value("name", str), saved.value("recipe", dict[str, Any])
        with uncompiled(too_small_to_compile(0)):
            return restored(saved, recipe_again(resolved, name, installed, sample=False, saved=True))
    except (ModelError, RecipeError, PluginError) as error:
        raise ModelError(f"Cannot open {called}: {str(error).rstrip('.')}.") from error.__cause__


def restored(saved: Saved, recipe: Recipe) -> Model:
    """A model from its state and its recipe."""
    types = saved.value("types", list[str])
    saved.require(0 < len(set(types)) == len(types) <= _MOST_TYPES, "its entity types make no sense")
    features, postprocessors = (
        {name: Built(spec).restore(saved.part(key).part(name)) for name, spec in specs.items()}
        for key, specs in (("features", recipe.features), ("postprocessors", recipe.postprocessors))
    )
    return Model(
        recipe,
        Labels(types, recipe.labels),
        saved.value("info", dict[str, Any]),
        Built(recipe.tokenizer).restore(saved.part("tokenizer")),
        Describer(recipe, features),
        Built(recipe.learner).restore(saved.part("learner")),
        postprocessors,
        saved.value("scale", Scale) if "scale" in saved else None,
    )


def _check_needs(saved: Saved, installed: Registry) -> None:
    for kind, name, provider in saved.value("needs", list[tuple[Kind, str, str]]):
        if name not in installed.names(kind):
            remedy = f"Pass --plugin {provider}" if provider.endswith(".py") else f"Install {provider}"
            raise ModelError(f"it needs the {kind} {name!r} of {provider}. {remedy}")
