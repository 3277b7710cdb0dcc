"""The documents of a comparison, each file read once however many variants name it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from nerkit.comparison.fingerprints import documents_digest
from nerkit.comparison.variants import Variant
from nerkit.document import Document
from nerkit.errors import RecipeError
from nerkit.evaluation.protocol import data_names
from nerkit.recipe import Recipe
from nerkit.training import read_split

_REMEDIES = {"train": "--train FILE", "test": "--test FILE, or cross-validate with --folds 10"}


class Corpus(NamedTuple):
    name: str
    documents: list[Document]
    digest: str

    @classmethod
    def of(cls, name: str, documents: Iterable[Document]) -> "Corpus":
        listed = list(documents)
        return cls(name, listed, documents_digest(listed))


class Corpora:
    def __init__(self, given: Mapping[str, Iterable[Document] | None]) -> None:
        """`given` has, by split, documents that take the place of every recipe's own."""
        self._given = {
            split: Corpus.of("the given data", documents)
            for split, documents in given.items()
            if documents is not None
        }
        if "train" in self._given:  # A recipe's development data belongs with its training data.
            self._given.setdefault("dev", Corpus.of("", []))
        self._read: dict[str, Corpus] = {}

    def get(self, recipe: Recipe, split: str) -> Corpus:
        if split in self._given:
            return self._given[split]
        datasets = recipe.data[split]
        if not datasets and split in _REMEDIES:
            raise RecipeError(f"The recipe {recipe.name} has no {split} data. Give {_REMEDIES[split]}.")
        key = repr(datasets)
        if key not in self._read:
            self._read[key] = Corpus.of(
                data_names(recipe, split), read_split(recipe, split) if datasets else []
            )
        return self._read[key]

    def common(self, variants: Sequence[Variant], split: str) -> Corpus:
        """The documents on which all variants are scored."""
        if not variants:
            if "test" not in self._given:
                raise RecipeError("Without a recipe, the predictions need their gold documents: --test FILE.")
            return self._given["test"]
        first = self.get(variants[0].recipe, split)
        for variant in variants[1:]:
            if (other := self.get(variant.recipe, split)).digest != first.digest:
                raise RecipeError(
                    f"{variants[0].name} would be scored on {first.name}, and {variant.name} on "
                    f"{other.name}, which cannot be compared. Give them all one --{split} FILE."
                )
        return first
