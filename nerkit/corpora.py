"""The documents that a recipe's `data` names, and which documents are fit to learn from."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import structs

from nerkit.document import Document, Entity
from nerkit.errors import InputError, RecipeError, suggestion
from nerkit.model import Model
from nerkit.progress import log, stage
from nerkit.recipe import Dataset, Recipe

_MOST_PROBLEMS_SHOWN = 10


def read_split(recipe: Recipe, split: str) -> list[Document]:
    """The documents of `train`, `dev` or `test`; none if the recipe has no such data."""
    documents: list[Document] = []
    teachers: dict[str, Model] = {}
    for dataset in recipe.data[split]:
        with stage(f"Reading {dataset.source.name}"):
            documents += _read(dataset, recipe, teachers)
    return documents


def _read(dataset: Dataset, recipe: Recipe, teachers: dict[str, Model]) -> list[Document]:
    from nerkit.io import read

    documents = list(read(dataset.source.path(), dataset.format, plugins=recipe.registry.files))
    if every := dataset.hold_out:
        if odd := [each.id for each in documents if not each.id.isdecimal()]:
            raise RecipeError(f"{recipe.name}: hold_out needs ids that are numbers, not {odd[0]!r}.")
        documents = [each for each in documents if int(each.id) % every]
    if dataset.teacher:
        from nerkit.training import model_of

        if dataset.teacher.name not in teachers:
            teachers[dataset.teacher.name] = model_of(dataset.teacher)
        documents = list(teachers[dataset.teacher.name].tag_many(documents))
    if (names := dataset.labels) is not None:
        present = {entity.label for document in documents for entity in document.entities}
        if (absent := sorted(set(names) - present)) and not recipe.sample:
            hint = suggestion(absent[0], present)
            raise RecipeError(f"{recipe.name}: {dataset.source.name} has no label {absent[0]!r}. {hint}")

        def kept(entities: Sequence[Entity]) -> list[Entity]:
            return [
                structs.replace(each, label=names[each.label]) for each in entities if each.label in names
            ]

        for document in documents:
            document.entities, document.alternatives = (
                kept(document.entities),
                (*kept(document.alternatives),),
            )
    if dataset.convention:
        for document in documents:
            document.metadata = {**document.metadata, "convention": dataset.convention}
    return [each for each in documents if len(each.entities) >= (dataset.min_mentions or 0)]


def trainable(documents: Sequence[Document], purpose: str = "training") -> list[bool]:
    """Whether each document can be learned from. A misplaced mention would teach that its name is no name."""
    problems = [_problems(document) for document in documents]
    if listed := [problem for each in problems for problem in each]:
        spoiled = sum(map(bool, problems))
        lines = "\n".join(listed[:_MOST_PROBLEMS_SHOWN])
        lines += f"\nAnd {len(listed) - _MOST_PROBLEMS_SHOWN} more." * (len(listed) > _MOST_PROBLEMS_SHOWN)
        summary = f"{spoiled:,} of the {len(documents):,} {purpose} documents have mentions that fit no place"
        if 2 * spoiled > len(documents):
            raise InputError(f"{summary} in their text. Mend their offsets.\n{lines}")
        log.warning("%s in their text, and are left out.\n%s", summary, lines)
    return [not each for each in problems]


def _problems(document: Document) -> list[str]:
    if not isinstance(document, Document):
        raise InputError(f"Training takes nerkit.Documents, as nerkit.read gives, not {document!r:.40}.")
    text = document.text
    return list(document.problems) + [
        f"document {document.id!r}: the text at {each.start}-{each.end} is not {each.text!r}"
        for each in (*document.entities, *document.alternatives)
        if not 0 <= each.start <= each.end <= len(text) or text[each.start : each.end] != each.text
    ]


def credits(recipe: Recipe, datasets: Iterable[Dataset]) -> list[dict[str, Any]]:
    """The name, licence and credit of each catalogued data set that a model learned from."""
    from nerkit.data import catalogue

    unused = {each.source for sets in recipe.data.values() for each in sets} - {d.source for d in datasets}
    used = [each.name for each in recipe.sources() if each not in unused and not (each.file or each.sample)]
    described = {name: catalogue.describe(name) for name in used if name in catalogue.names()}
    return [
        {"data": name, "licence": each.licence, "credit": each.credit} for name, each in described.items()
    ]
