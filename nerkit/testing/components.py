"""Checks a component of a recipe, inside a small model that is trained on the sample."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import structs

from nerkit.assembly import Built, spec_of
from nerkit.columns import Bag, Column, Numbers
from nerkit.data import catalogue
from nerkit.document import Document
from nerkit.io import read
from nerkit.model import Model
from nerkit.recipe import load_recipe
from nerkit.registry import Kind, registry
from nerkit.testing.failures import ODD_TEXTS, require, require_same
from nerkit.training import train

_TRAINING_DOCUMENTS = 25
_TEST_DOCUMENTS = 4


def _recipe(kind: Kind, spec: dict[str, Any], features: Mapping[str, Any]) -> dict[str, Any]:
    own = {
        "feature": {"tested": spec},
        "tagger": {"pos": {"tagger": spec}},
        "dictionary": {"in_dictionary": {"dictionary": spec}},
        "learner": {"vectors": {"window": 0}, "ngrams": {"window": 0, "sizes": 2}, "preceding_class": {}},
    }
    return {
        "tokenizer": spec if kind == "tokenizer" else "biomedical",
        "window": 1,
        "features": {"word": {}, "shape": {}, **features, **own.get(kind, {})},
        "learner": spec if kind == "learner" else {"name": "crf", "epochs": 3},
        "postprocessors": {"tested": spec} if kind == "postprocessor" else {},
    }


def _sample(name: str, count: int) -> list[Document]:
    """Documents with an extra column, as a column file has, so that every kind of feature can work."""
    documents = list(read(catalogue.fetch(name, sample=True)))[:count]
    return [_with_column(each) for each in documents]


def _with_column(document: Document) -> Document:
    return structs.replace(document, columns=(tuple(str(end - start) for start, end in document.tokens),))


def check_component(
    kind: Kind, spec: dict[str, Any], plugins: Sequence[Path], features: Mapping[str, Any]
) -> None:
    recipe = load_recipe(_recipe(kind, spec, features), None, plugins, sample=True)
    training, test = _sample("jnlpba/train", _TRAINING_DOCUMENTS), _sample("jnlpba/test", _TEST_DOCUMENTS)
    model = train(recipe, training)
    require(train(recipe, training).digest() == model.digest(), "Training twice must give the same state")
    odd = [Document(f"odd {number}", text) for number, text in enumerate(ODD_TEXTS)]
    if kind != "tokenizer":
        odd = [_with_column(structs.replace(each, tokens=_tokens(model, each))) for each in odd]
    documents = [*test[:2], *odd, *test[2:]]
    model.warm_up(documents)

    expected = _results(model, documents)
    require_same(expected, _results(model, documents), "The same input must give the same result")
    alone = [result for document in documents for result in _results(model, [document])]
    require_same(expected, alone, "A document's result must not depend on its batch")
    require_same(expected, _results(model, documents[::-1])[::-1], "The order of documents must not matter")
    require(not list(model.tag_many([])), "No input must give no output")
    loaded = Model.from_bytes(model.to_bytes(), plugins)
    require_same(expected, _results(loaded, documents), "Saving and loading must change no result")
    require(loaded.digest() == model.digest(), "A loaded state must save as it was")
    if kind == "tokenizer":
        _check_tokens(model, documents)
    if kind == "learner":
        require(
            any(each.entities for each in model.tag_many(training)),
            "It must find something in its training data",
        )
    if kind == "dictionary":
        _check_entries(Built(spec_of(kind, spec, registry(plugins), sample=True)).prepare().component)


def _tokens(model: Model, document: Document) -> tuple[tuple[int, int], ...]:
    batch = model.batch([document])
    return tuple(zip(batch.starts.tolist(), batch.ends.tolist(), strict=True))


def _results(model: Model, documents: Sequence[Document]) -> list[Any]:
    """For each document its tokens, their values in each column, and its mentions."""
    batch = model.batch(documents)
    columns = model.inputs(batch).columns if len(batch) else {}
    tokens = [
        [
            word,
            start,
            int(place == 0),
            *((name, v) for name, column in columns.items() if (v := _value(column, token))),
        ]
        for token, (word, start, place) in enumerate(
            zip(batch.words(), batch.starts.tolist(), batch.before, strict=True)
        )
    ]
    bounds = batch.document_bounds.tolist()
    return [
        [tokens[first:last], tagged.entities]
        for first, last, tagged in zip(bounds, bounds[1:], model.tag_many(documents), strict=False)
    ]


def _value(column: Column, token: int) -> Any:
    row = column.rows[token]
    if isinstance(column, Numbers):
        return np.round(column.numbers[row], 5).tolist() if column.numbers[row].any() else None
    if isinstance(column, Bag):
        return sorted(column.keys[column.bounds[row] : column.bounds[row + 1]].tolist())
    return int(column.keys[row])


def _check_tokens(model: Model, documents: Sequence[Document]) -> None:
    for document in documents:
        words = [document.text[start:end] for start, end in _tokens(model, document)]
        require(all(word == word.strip() for word in words), "A token must not start or end with a space")
        kept, given = ("".join(filter(str.isalnum, text)) for text in ("".join(words), document.text))
        require(kept == given, f"Tokens must cover every letter and digit of {document.text!r:.80}")


def _check_entries(dictionary: Any) -> None:
    entries = list(dictionary.entries())
    require(entries and all(each.name.strip() for each in entries), "It must give names, none of them blank")
    require_same(entries, list(dictionary.entries()), "It must give the same entries each time")
