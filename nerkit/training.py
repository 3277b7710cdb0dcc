"""From a recipe, or a model to go on from, and documents to a model."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any
from zipfile import is_zipfile

import numpy as np

import nerkit
from nerkit.assembly import Built
from nerkit.batch import Batch
from nerkit.calibration import FEWEST_MENTIONS, Scale, outcomes
from nerkit.components import Source
from nerkit.corpora import credits, read_split, trainable
from nerkit.describing import Computed, Describer
from nerkit.document import Document
from nerkit.errors import InputError, RecipeError
from nerkit.files import FilePath
from nerkit.kernels import Array
from nerkit.labels import Labels
from nerkit.learning import Examples, Gold, Task
from nerkit.model import Model
from nerkit.opening import bundled_models, load, restored
from nerkit.progress import log, stage
from nerkit.recipe import Calibration, Overrides, Recipe, RecipeLike, load_recipe
from nerkit.recipe.loading import recipe_again
from nerkit.sampling import sampled
from nerkit.spans import learnable, place
from nerkit.state import Saved
from nerkit.tokenizing import segment
from nerkit.vocabulary import Vocabulary

__all__ = ["TrainingSet", "model_of", "read_split", "train"]

MOST_TYPES = 1_000


def train(
    recipe: RecipeLike | Model,
    documents: Iterable[Document] | None = None,
    dev: Iterable[Document] | None = None,
    overrides: Overrides | None = None,
    plugins: Iterable[FilePath] | None = None,
) -> Model:
    """Train a model by a recipe, or go on from a `Model`, which stays as it is.

    Without `documents` it learns from the recipe's own data. A learner may use `dev` to stop early.
    `overrides` change keys of the recipe: `{"learner": "crf"}` or `["learner=crf"]`.
    """
    start = recipe if isinstance(recipe, Model) else None
    checked = (
        _to_go_on(recipe, overrides) if isinstance(recipe, Model) else load_recipe(recipe, overrides, plugins)
    )
    if documents is None:
        if not checked.data["train"]:
            raise RecipeError(f"{checked.name} names no training data. Give yours, as --train FILE does.")
        documents = read_split(checked, "train")
        dev = read_split(checked, "dev") if dev is None else dev
    else:
        checked = replace(checked, data={split: [] for split in checked.data}, published=None)
    return TrainingSet(checked, documents, start).fit(dev=dev)


def model_of(source: Source) -> Model:
    """The model that an option names: a file or a bundled one, or else one trained now by that recipe."""
    if source.name in bundled_models() if source.file is None else is_zipfile(source.file):
        return load(source.file or source.name, source.plugins)
    with stage(f"Training {source.name}"):
        return train(load_recipe(source.file or source.name, None, source.plugins, source.sample))


def _to_go_on(model: Model, overrides: Overrides | None) -> Recipe:
    old = model.recipe
    if not model.learner.can_resume:
        raise RecipeError(f"The learner {old.learner.name} cannot go on from a model. Train from a recipe.")
    before = {
        key: value for key, value in old.resolved(portable=True).items() if key not in ("data", "published")
    }
    recipe = recipe_again(before, old.name, old.registry, False, saved=True, overrides=overrides)
    after = recipe.resolved(portable=True)
    fixed = [
        key
        for key in {*before, *after} - {"learner", "calibration", "seed", "description", "weaknesses"}
        if before.get(key) != after.get(key)
    ]
    if fixed or recipe.learner.name != old.learner.name:
        raise RecipeError(
            f"Going on from a model cannot change its {min(fixed, default='learner')}. "
            "Set only the learner's options, the calibration, the seed or the description."
        )
    return recipe


class TrainingSet:
    """Documents to train on, all or some at a time. What does not depend on labels is done once."""

    def __init__(self, recipe: Recipe, documents: Iterable[Document], start: Model | None = None) -> None:
        self.recipe = recipe
        self.documents = list(documents)
        self._usable = np.array(trainable(self.documents), bool)
        self._start = start and restored(Saved(start.state()), recipe)
        self._types(self.documents)  # Refuse a corpus without mentions before any dictionary is read.
        if self._start:
            self._tokenizer, self._features = self._start._tokenizer, self._start._describer.features
            self._postprocessors, self._learner = self._start._postprocessors, self._start._learner
            return
        with stage("Preparing components"):
            self._learner = Built(recipe.learner).prepare()
            self._tokenizer = Built(recipe.tokenizer).prepare()
            self._features = {name: Built(spec).prepare() for name, spec in recipe.features.items()}
            self._postprocessors = {
                name: Built(spec).prepare() for name, spec in recipe.postprocessors.items()
            }

    def fit(
        self, indices: Sequence[int] | Array | None = None, dev: Iterable[Document] | None = None
    ) -> Model:
        """A model of the documents with these indices, by default of all."""
        chosen = np.arange(len(self.documents)) if indices is None else np.asarray(indices, np.int64)
        chosen, held_out = chosen[self._usable[chosen]], list(dev or ())
        model = self._fit(chosen, held_out, report=True)
        if calibration := self.recipe.calibration:
            with stage("Calibrating scores"):
                model._scale = _scale(model, held_out) if held_out else self._trial_scale(chosen, calibration)
        return model

    def _trial_scale(self, chosen: Array, calibration: Calibration) -> Scale | None:
        """The scale of a trial model, on documents of the model's own convention that it has not seen."""
        order = np.random.default_rng(self.recipe.seed).permutation(chosen)
        own = [index for index in order.tolist() if not self.documents[index].metadata.get("convention")]
        held_out = own[: int(calibration.hold_out * len(own))]
        rest = order[~np.isin(order, held_out)]
        if calibration.tokens:
            rest = rest[
                : 1
                + np.searchsorted(
                    np.diff(self.described[0].document_bounds)[rest].cumsum(), calibration.tokens
                )
            ]
        if sum(len(self.documents[index].entities) for index in held_out) < FEWEST_MENTIONS:
            return None
        try:
            trial = self._fit(np.sort(rest), [], report=False)
        except InputError:  # All that can be learned was held out.
            return None
        return _scale(trial, [self.documents[index] for index in held_out])

    def _fit(self, chosen: Array, dev: list[Document], report: bool) -> Model:
        documents = [self.documents[index] for index in chosen.tolist()]
        labels = Labels(self._types(documents), self.recipe.labels)
        batch, computed = self._part(chosen)
        gold = _gold(documents, batch, labels, report)
        if not len(gold.mentions):
            raise InputError("None of the training mentions can be learned. `nerkit check FILE` says why.")

        describer = Describer(self.recipe, self._features)
        describer = Describer(
            self.recipe, {n: b.copy() if n in describer.fitted else b for n, b in self._features.items()}
        )
        if describer.fitted:
            with stage("Fitting features"):
                computed = describer.compute(batch, computed, None if self._start else gold)
        describer.check_conjunctions(computed)
        examples = Examples(describer.inputs(batch, computed, labels), gold)

        info = self._info(batch, gold)
        parts = (self._tokenizer, describer, learner := self._learner.copy(), self._postprocessors)
        model = Model(self.recipe, labels, info, *parts)
        sample, start = sampled(self.recipe, gold), self._start.labels if self._start else None
        task = Task(examples, self.recipe.seed, _development(model, dev), sample, start)
        with stage(f"Training {learner.spec.name}"), learner.blamed("training"):
            learner.component.fit(task)
        return model

    @cached_property
    def described(self) -> tuple[Batch, Computed]:
        sound = [
            each if ok else each.unlabelled() for each, ok in zip(self.documents, self._usable, strict=True)
        ]
        with stage("Tokenising"), self._tokenizer.blamed("splitting", sound):
            batch = segment(sound, self._tokenizer.component, keep_mentions_whole=True)
        with stage("Computing features"):
            return batch, Describer(self.recipe, self._features).label_free(batch)

    def _part(self, chosen: Array) -> tuple[Batch, Computed]:
        whole, computed = self.described
        if np.array_equal(chosen, np.arange(len(self.documents))):
            return whole, computed
        batch, tokens = whole.select(chosen)
        batch = replace(batch, vocabulary=whole.vocabulary.twin())  # So that no fold's caches outlive it.
        return batch, {
            name: {n: c.select(tokens) for n, c in each.items()} for name, each in computed.items()
        }

    def _types(self, documents: Sequence[Document]) -> list[str]:
        found = sorted({entity.label for document in documents for entity in document.entities})
        if not found:
            raise InputError(
                f"The {len(documents):,} training documents have no mentions to learn from. "
                "`nerkit check FILE` shows what is read from a file."
            )
        if len(found) > MOST_TYPES:
            raise InputError(
                f"The training data has {len(found):,} labels, over the limit of {MOST_TYPES:,}."
            )
        return _renamed(self._start.labels.types, found) if self._start else found

    def _info(self, batch: Batch, gold: Gold) -> dict[str, Any]:
        recipe = self.recipe
        counts = np.bincount(gold.mentions.types, minlength=len(gold.labels.types)).tolist()
        plugins = [spec.registered.plugin for spec in recipe.specs()]
        datasets = recipe.data["train"] + recipe.data["dev"]
        inherited = self._start.info.get("credits", []) if self._start else []
        return {
            "nerkit": nerkit.__version__,
            "distributions": {plugin.name: plugin.version for plugin in plugins},
            "training": {
                "data": [dataset.source.name for dataset in recipe.data["train"]],
                "sample": recipe.sample,
                "from": self._start and self._start.recipe.name,
                "documents": len(batch.documents),
                "sentences": len(batch.sentence_bounds) - 1,
                "tokens": len(batch),
                "mentions": dict(zip(gold.labels.types, counts, strict=True)),
            },
            "credits": inherited if self._start else credits(recipe, datasets),
        }


def _renamed(old: Sequence[str], found: Sequence[str]) -> list[str]:
    """A model's types for going on with a corpus. One that the corpus lacks may take a new one's name."""
    types = list(old)
    new = [name for name in found if name not in old]
    for name in new:
        free = [each for each in types if each not in found]
        alike = [each for each in free if each.casefold() == name.casefold()]
        if alike or (len(new) == 1 and free[:1] == types[:1]):
            replaced = (alike or free)[0]
            types[types.index(replaced)] = name
            log.info("The label %r starts from what the model knew as %r.", name, replaced)
        else:
            types.append(name)
    return types


def _gold(documents: Sequence[Document], batch: Batch, labels: Labels, report: bool) -> Gold:
    mentions, losses = learnable(documents, batch, labels.types)
    if report and losses:
        total = sum(len(document.entities) for document in documents)
        counted = "; ".join(f"{count:,} {what}" for what, count in losses.items())
        log.warning("Of %s training mentions: %s. `nerkit check` lists them.", f"{total:,}", counted)
    others, exact = place([document.alternatives for document in documents], batch, labels.types)
    order = np.argsort(others.starts, kind="stable")
    accepted = order[(exact & (others.types >= 0) & (others.starts < others.ends))[order]]
    return Gold(labels, labels.encode(mentions, len(batch)), mentions, documents, others.select(accepted))


def _development(model: Model, documents: list[Document]) -> Examples | None:
    documents = [each for each, ok in zip(documents, trainable(documents, "development"), strict=True) if ok]
    if not documents:
        return None
    batch = model.batch(documents, Vocabulary())
    gold = _gold(documents, batch, model.labels, report=False)
    if not len(gold.mentions):
        raise InputError(f"The development data has no mentions of {', '.join(model.labels.types)}.")
    return Examples(model.inputs(batch), gold)


def _scale(model: Model, held_out: list[Document]) -> Scale | None:
    batch = model.batch(held_out)
    mentions = model.predict(batch)  # Its scores are not yet rounded.
    right = outcomes(held_out, batch, mentions, model.recipe.scoring.get("as_one", False))
    return Scale.fitted(mentions.scores, right)
