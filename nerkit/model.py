"""A trained model: the way from texts to entities."""

import hashlib
import io
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from nerkit import archive
from nerkit.assembly import Built, spec_of
from nerkit.batch import Batch, Mentions
from nerkit.calibration import Scale
from nerkit.describing import Describer
from nerkit.document import Document
from nerkit.errors import InputError
from nerkit.files import FilePath, atomic_write
from nerkit.kernels import too_small_to_compile, uncompiled
from nerkit.labels import Labels
from nerkit.learning import Inputs, Learner
from nerkit.recipe import Recipe
from nerkit.spans import annotated
from nerkit.state import State
from nerkit.tokenizing import segment
from nerkit.vocabulary import Vocabulary

# Large enough to spread the cost of each NumPy call, and small enough to stay in the processor's cache.
_BATCH_CHARACTERS = 400_000
_BATCH_DOCUMENTS = 4_000
# The word cache starts afresh past either of these, so memory stays flat.
_MOST_WORDS = 100_000
_MOST_WORD_CHARACTERS = 4_000_000
_REHEARSAL = " ".join(
    f"Tumor necrosis factor (TNF) binds protein kinase p{n} (in T cells)." for n in range(300)
)


@dataclass(eq=False, repr=False)
class Model:
    """Finds entities in text. `nerkit.load` and `nerkit.train` make one. Threads may share it."""

    recipe: Recipe
    labels: Labels
    """Its entity types are `labels.types`."""
    info: dict[str, Any]
    """What it was trained on and with."""
    _tokenizer: Built
    _describer: Describer
    _learner: Built
    _postprocessors: Mapping[str, Built]
    _scale: Scale | None = None
    _idle_vocabularies: list[Vocabulary] = field(default_factory=list, init=False)

    def tag(self, text: str | Document, *, min_score: float = 0.0) -> Document:
        """The document with the entities found in it. A `Document`'s own entities are never looked at."""
        return self._tag([_document(text, 1)], min_score)[0]

    def tag_many(self, texts: Iterable[str | Document], *, min_score: float = 0.0) -> Iterator[Document]:
        """`tag` for each text, in order, as a stream. Much faster than calling `tag` on each."""
        if isinstance(texts, str | Document):
            raise InputError("tag_many takes a list of texts. For one text, use tag.")
        return (document for batch in _batches(texts) for document in self._tag(batch, min_score))

    def save(self, path: FilePath) -> None:
        """Write the model as one file, which appears only when whole."""
        state = self.state()
        with atomic_write(path) as file:
            archive.write(state, file)

    def to_bytes(self) -> bytes:
        """What `save` would write."""
        archive.write(self.state(), file := io.BytesIO())
        return file.getvalue()

    def digest(self) -> str:
        """A hash that changes whenever the model does."""
        return hashlib.sha256(archive.manifest(self.state(), {})).hexdigest()

    def warm_up(self, documents: Sequence[Document] = ()) -> None:
        """Load the compiled loops now, so that the next call, or a process forked from this, does not wait."""
        with uncompiled(False), suppress(InputError):  # A model may need columns, which plain text lacks.
            self.predict(self.batch(documents or [_REHEARSAL]))

    @staticmethod
    def from_bytes(data: bytes, plugins: Iterable[FilePath] | None = None) -> "Model":
        """The reverse of `to_bytes`."""
        from nerkit.opening import read_model

        return read_model(io.BytesIO(data), "the model", plugins)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model.from_bytes, (self.to_bytes(), self.recipe.registry.files)

    def __repr__(self) -> str:
        return f"<nerkit model {self.recipe.name!r} for {', '.join(self.labels.types)}>"

    def with_postprocessor(self, spec: str | Mapping[str, Any]) -> "Model":
        """This model with one more post-processor, written as in a recipe. It replaces one of its name."""
        added = Built(spec_of("postprocessor", spec, self.recipe.registry)).prepare()
        kept = {name: built for name, built in self._postprocessors.items() if name != added.spec.name}
        every = kept | {added.spec.name: added}
        recipe = replace(self.recipe, postprocessors={name: built.spec for name, built in every.items()})
        return replace(self, recipe=recipe, _postprocessors=every)

    @property
    def learner(self) -> Learner:
        learner: Learner = self._learner.component
        return learner

    def batch(self, texts: Iterable[str | Document], vocabulary: Vocabulary | None = None) -> Batch:
        """The first step of tagging: tokens and sentences."""
        documents = [_document(text, number) for number, text in enumerate(texts, 1)]
        with self._tokenizer.blamed("splitting", documents):
            return segment(documents, self._tokenizer.component, vocabulary)

    def inputs(self, batch: Batch) -> Inputs:
        """The second: what the learner is given."""
        return self._describer.inputs(batch, self._describer.compute(batch), self.labels)

    def predict(self, batch: Batch) -> Mentions:
        """All steps from a batch to its final mentions."""
        if not len(batch):
            return Mentions.of([], self.labels.types)
        inputs = self.inputs(batch)
        with self._learner.blamed("labelling", batch.documents):
            ids, scores = map(np.asarray, self.learner.predict(inputs))
            if not ids.shape == scores.shape == (len(batch),) or not 0 <= ids.min() <= ids.max() < len(
                self.labels
            ):
                raise ValueError("it must give each token one of the labels' ids, and a score")
            mentions = self.labels.decode(ids, scores, batch.sentence_bounds).checked(batch)
        for built in self._postprocessors.values():
            with built.blamed("revising", batch.documents):
                mentions = built.component.process(mentions, batch).checked(batch)
        return replace(mentions, scores=self._scale(mentions.scores)) if self._scale else mentions

    def _tag(self, documents: Sequence[Document], min_score: float) -> list[Document]:
        if not 0 <= min_score <= 1:
            raise InputError(f"The lowest score must be from 0 to 1, not {min_score}.")
        try:  # Each caller takes a word cache of its own, so threads need no lock.
            vocabulary = self._idle_vocabularies.pop()
        except IndexError:
            vocabulary = Vocabulary()
        with uncompiled(too_small_to_compile(sum(len(document.text) for document in documents))):
            batch = self.batch(documents, vocabulary)
            mentions = self.predict(batch)
        if len(vocabulary) < _MOST_WORDS and vocabulary.characters < _MOST_WORD_CHARACTERS:
            self._idle_vocabularies.append(vocabulary)
        else:
            vocabulary.forget()
        return annotated(batch, mentions, min_score)

    def state(self) -> State:
        """All that a model file holds. `nerkit.opening` reads it."""
        offers = [spec.registered for spec in self.recipe.specs()]
        return {
            "name": self.recipe.name,
            "recipe": self.recipe.resolved(portable=True),
            "needs": sorted({(each.kind, each.name, each.plugin.name) for each in offers}),
            "types": self.labels.types,
            "info": self.info,
            "scale": self._scale,
            "tokenizer": self._tokenizer.state(),
            "features": {name: built.state() for name, built in self._describer.features.items()},
            "learner": self._learner.state(),
            "postprocessors": {name: built.state() for name, built in self._postprocessors.items()},
        }


def _document(text: str | Document, number: int) -> Document:
    if isinstance(text, str):
        return Document(str(number), text)
    if isinstance(text, Document):
        return text
    hint = " To tag a file, pass nerkit.read(path)." if isinstance(text, os.PathLike) else ""
    raise InputError(f"Text {number} is {text!r:.40}, but must be a str or a nerkit.Document.{hint}")


def _batches(texts: Iterable[str | Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for number, text in enumerate(texts, 1):
        batch.append(document := _document(text, number))
        size += len(document.text)
        if size >= _BATCH_CHARACTERS or len(batch) >= _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
