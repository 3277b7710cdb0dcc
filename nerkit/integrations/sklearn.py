"""A scikit-learn estimator over lists of tokens and lists of labels."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import Any, Self

from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

import nerkit
from nerkit.document import Document, Entity, spans_of_words
from nerkit.errors import InputError
from nerkit.io.label_sequences import UNTYPED, Scheme, runs, scheme_of, split_label

Sentences = Iterable[Sequence[str]]


class SequenceTagger(BaseEstimator):  # type: ignore[misc]
    """Trains a recipe on sentences. It takes the place of `sklearn_crfsuite.CRF` and of its feature functions.

    `overrides` change keys of the recipe, as `{"learner.l2": 1}` does. `set_params` and a grid search may
    also name such a key, with `__` for each dot. After `fit`, `model_` is an ordinary `nerkit.Model`.
    """

    def __init__(
        self,
        recipe: Any = "default",
        overrides: Mapping[str, Any] | None = None,
        plugins: Sequence[str] | None = None,
    ) -> None:
        self.recipe = recipe
        self.overrides = overrides
        self.plugins = plugins

    def set_params(self, **params: Any) -> Self:
        super().set_params(
            **{name: params.pop(name) for name in self.get_params(deep=False) if name in params}
        )
        if params:
            keys = {name.replace("__", "."): value for name, value in params.items()}
            self.overrides = {**(self.overrides or {}), **keys}
        return self

    def fit(self, X: Sentences, y: Sentences) -> Self:
        """Learn from each sentence's tokens and labels, in IOB, IOBES or BILOU."""
        y = list(y)
        self.classes_ = sorted(set(chain.from_iterable(y)))
        self.scheme_ = scheme_of(chain.from_iterable(y))
        self.model_ = nerkit.train(
            self.recipe, _labelled(X, y, self.scheme_), None, self.overrides, self.plugins
        )
        return self

    def predict(self, X: Sentences) -> list[list[str]]:
        """A label for each token, spelt as in training."""
        check_is_fitted(self)
        spelling = {split_label(label) or ("I", label): label for label in self.classes_}

        def label(prefix: str, kind: str) -> str:
            return spelling.get((prefix, kind)) or (prefix if kind == UNTYPED else f"{prefix}-{kind}")

        predicted = []
        for document in self.model_.tag_many(map(_document, X)):
            labels = ["O"] * len(document.tokens)
            firsts = (
                {start: index for index, (start, _) in enumerate(document.tokens)}
                if document.entities
                else {}
            )
            previous = None
            for entity in document.entities:
                first, last = firsts[entity.start], firsts.get(entity.end + 1, len(labels)) - 1
                labels[first : last + 1] = [label("I", entity.label)] * (last + 1 - first)
                if self.scheme_ in ("iob2", "iobes") or (
                    self.scheme_ == "iob1" and previous == (first, entity.label)
                ):
                    labels[first] = label("B", entity.label)
                if self.scheme_ == "iobes":
                    labels[last] = label("S" if first == last else "E", entity.label)
                previous = last + 1, entity.label
            predicted.append(labels)
        return predicted

    def score(self, X: Sentences, y: Sentences) -> float:
        """The F-score of whole mentions."""
        check_is_fitted(self)
        gold = _labelled(X, list(y), self.scheme_)
        return nerkit.evaluate(gold, self.model_.tag_many(gold)).f1


def _document(words: Sequence[str]) -> Document:
    if isinstance(words, str) or not (
        all(map(isinstance, words, repeat(str))) and all(map(str.strip, words))
    ):
        raise InputError(
            f"A sentence must be a list of words, none blank, not {words!r:.60}. The recipe makes the features."
        )
    text = " ".join(words)
    return Document("", text, tokens=spans_of_words(words), sentences=((0, len(text)),) if text else ())


def _labelled(sentences: Sentences, labels: Sequence[Sequence[str]], scheme: Scheme) -> list[Document]:
    documents = list(map(_document, sentences))
    if len(documents) != len(labels):
        raise InputError(f"There are {len(documents):,} sentences but {len(labels):,} lists of labels.")
    for number, (document, own) in enumerate(zip(documents, labels, strict=True)):
        if len(own) != len(document.tokens):
            raise InputError(f"Sentence {number} has {len(document.tokens)} tokens but {len(own)} labels.")
        spans = [
            (document.tokens[run.first][0], document.tokens[run.last][1], run.type)
            for run in runs(own, scheme)
        ]
        document.id = str(number)
        document.entities = [Entity(start, end, document.text[start:end], kind) for start, end, kind in spans]
    return documents
