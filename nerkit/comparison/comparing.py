"""`nerkit.compare`: plan the variants, train those that are not kept from before, and judge them all."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any

from nerkit.comparison.corpora import Corpora
from nerkit.comparison.fingerprints import Fingerprints, digest
from nerkit.comparison.folds import assign_folds
from nerkit.comparison.judging import Judge
from nerkit.comparison.results import Comparison, Row
from nerkit.comparison.running import each_message_once, kept_trials, run_trials
from nerkit.comparison.store import Store
from nerkit.comparison.trials import Bench, Entrant, Trial
from nerkit.comparison.variants import Settings, Variant, distinct, variants_of
from nerkit.document import Document
from nerkit.errors import InputError, RecipeError
from nerkit.evaluation.protocol import Protocol, data_notices, overlap_notices
from nerkit.files import FilePath
from nerkit.io import read
from nerkit.kernels import Array
from nerkit.progress import stage
from nerkit.recipe import RecipeLike

Documents = Iterable[Document]

_FOLDS_FOR_SIGNIFICANCE = 6


def compare(
    recipes: RecipeLike | Sequence[RecipeLike] = (),
    *,
    vary: Settings = (),
    ablate: bool = False,
    overrides: Settings = (),
    predictions: Mapping[str, FilePath | Documents] | None = None,
    train: Documents | None = None,
    dev: Documents | None = None,
    test: Documents | None = None,
    folds: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    scheduler: str | None = None,
    cache: FilePath | None = None,
    fresh: bool = False,
    plugins: Sequence[FilePath] = (),
    sample: bool = False,
) -> Comparison:
    """Train variants of recipes on the same data, and test whether each differs from the first.

    The variants are each recipe under each combination of `vary` (`{key: values}`), then with `ablate` the
    first without each of its features and post-processors, then other tools' `predictions` by name.
    They are scored on the test data or, with `folds`, by cross-validation of the training data. `train`,
    `dev` and `test` take the place of the recipes' own. `seed` decides the folds and the resampling.
    Finished trainings are kept in `cache`, by default the user's cache folder, and reused unless `fresh`.
    A variant that fails while training does not raise: its row has the `error`.
    """
    listed: Any = recipes if isinstance(recipes, list | tuple) else [recipes]
    variants = variants_of(listed, vary, ablate, overrides, plugins, sample)
    if not variants and not predictions:
        raise RecipeError("There is nothing to compare. Name a recipe, or give --pred NAME=FILE.")
    if variants and folds is not None and test is not None:
        raise InputError("Folds split the training data, and use no test data. Give one or the other.")
    protocol, store = _common_protocol(variants), Store(cache)
    corpora = Corpora({"train": train, "dev": dev, "test": test})
    gold = corpora.common(variants, "test" if folds is None else "train")
    notices = data_notices(variant.recipe for variant in variants)
    fold_of = None if folds is None else assign_folds(gold.documents, folds, seed)

    # Variants that come to the same thing are one entrant.
    entrants: dict[str, Entrant] = {}
    identities = []
    fingerprints = Fingerprints()
    for _, recipe in variants:
        learned, tuned = corpora.get(recipe, "train"), corpora.get(recipe, "dev")
        if all(learned.documents is not each.train for each in entrants.values()):
            protocol.check(learned.documents, gold.documents)
            notices += overlap_notices(learned.documents if folds is None else [], gold.documents)
        identities.append(digest(fingerprints.of(recipe), learned.digest, tuned.digest, gold.digest))
        entrants.setdefault(identities[-1], Entrant(recipe, learned.documents, tuned.documents))
    bench = Bench(list(entrants.values()), gold.documents, fold_of)
    judge = Judge(bench, protocol, seed)
    outside = {name: _counts(name, given, judge, plugins) for name, given in (predictions or {}).items()}

    parts = [digest(folds and bench.tagged_in(fold)) for fold in range(folds or 1)]
    keys = [[digest(identity, part) for part in parts] for identity in entrants]
    done = {} if fresh else kept_trials(keys, store)
    with each_message_once():
        errors = run_trials(bench, keys, done, store, jobs, scheduler)

    names = distinct([*(variant.name for variant in variants), *outside])
    rows = [Row(name) for name in names]
    with stage("Testing the differences"), each_message_once():
        for row, variant, identity in zip(rows, variants, identities, strict=False):
            entrant = list(entrants).index(identity)
            row.recipe, row.error = variant.recipe, errors.get(entrant)
            if not row.error:
                judge.add_trials(row, [done[Trial(entrant, fold)] for fold in range(len(parts))])
        for row, counts in zip(rows[len(variants) :], outside.values(), strict=True):
            judge.add_counts(row, counts)
    if folds and folds < _FOLDS_FOR_SIGNIFICANCE and len(rows) > 1:
        notices.append(f"With {folds} folds no p-value can be under {2 / 2**folds:.3g}. Ten folds are usual.")
    return Comparison(rows, gold.name, len(gold.documents), judge.rule, folds, seed, notices)


def _common_protocol(variants: Sequence[Variant]) -> Protocol:
    protocols = {Protocol.of(variant.recipe): variant.name for variant in variants}
    if len(protocols) > 1:
        raise RecipeError(
            f"{' and '.join(protocols.values())} differ in `scoring`, so their scores cannot be compared. "
            "Give them all the same, as with --set scoring=null."
        )
    return next(iter(protocols), Protocol())


def _counts(name: str, given: FilePath | Documents, judge: Judge, plugins: Sequence[FilePath]) -> Array:
    try:
        if isinstance(given, str | PathLike):
            given = read(given, onto=judge.gold, plugins=plugins)
        return judge.counts(given)
    except InputError as error:
        raise InputError(f"The predictions {name}: {error}") from None
