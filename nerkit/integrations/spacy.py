"""A spaCy component: `nlp.add_pipe("nerkit")`, or with `config={"model": "mine.nerkit"}`."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise, tee
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

import nerkit

_FILE = "model.nerkit"
_SCORES = "nerkit_scores"


def _score(span: Span) -> float | None:
    score: float | None = span.doc.user_data.get(_SCORES, {}).get(f"{span.start_char}-{span.end_char}")
    return score


class NerkitComponent:
    """Sets `doc.ents`. A span's `_.nerkit_score` is its score, and `kb_id_` its ids, joined by `;`.

    A token that a mention starts or ends inside is split there. Earlier entities stay unless a mention
    overlaps them.
    """

    def __init__(self, model: str, min_score: float, plugins: list[str]) -> None:
        self._name, self._min_score, self._plugins = model, min_score, plugins
        self._model: nerkit.Model | None = None
        Span.set_extension("nerkit_score", getter=_score, force=True)

    @property
    def tagger(self) -> "nerkit.Model":
        """Opened on first use, as a saved pipeline brings its own. spaCy would probe one named `model`."""
        self._model = self._model or nerkit.load(self._name, self._plugins)
        return self._model

    @property
    def labels(self) -> tuple[str, ...]:
        # spaCy asks while it builds a saved pipeline, whose model is yet to be read.
        with suppress(nerkit.ModelError):
            return self.tagger.labels.types
        return ()

    def __call__(self, doc: Doc) -> Doc:
        return _annotate(doc, self.tagger.tag(doc.text, min_score=self._min_score))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """Batches go by the amount of text, not by `batch_size`."""
        ahead, behind = tee(docs)
        tagged = self.tagger.tag_many((doc.text for doc in ahead), min_score=self._min_score)
        return map(_annotate, behind, tagged)

    def to_bytes(self, **_: Any) -> bytes:
        return self.tagger.to_bytes()

    def from_bytes(self, data: bytes, **_: Any) -> "NerkitComponent":
        self._model = nerkit.Model.from_bytes(data, self._plugins)
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        self.tagger.save(Path(path, _FILE))

    def from_disk(self, path: str | Path, **_: Any) -> "NerkitComponent":
        self._model = nerkit.load(Path(path, _FILE), self._plugins)
        return self


def _annotate(doc: Doc, tagged: "nerkit.Document") -> Doc:
    found = tagged.entities
    if not found and doc.has_annotation("ENT_IOB"):
        return doc
    earlier = [(each.start_char, each.end_char, each.label, each.kb_id, each.id) for each in doc.ents]

    def spans() -> list[Span]:
        return [doc.char_span(each.start, each.end, each.label, ";".join(each.ids)) for each in found]

    made = spans()
    if cut := [each for each, span in zip(found, made, strict=True) if span is None]:
        _split(doc, sorted({offset for each in cut for offset in (each.start, each.end)}))
        made = spans()
    starts, ends = [each.start for each in found], [each.end for each in found]
    kept = [
        doc.char_span(start, end, label, kb_id, span_id=span_id)
        for start, end, label, kb_id, span_id in earlier
        if bisect_right(ends, start) == bisect_left(starts, end)
    ]
    doc.set_ents([*made, *kept])
    doc.user_data[_SCORES] = {f"{each.start}-{each.end}": each.score for each in found}
    return doc


def _split(doc: Doc, offsets: list[int]) -> None:
    starts, cuts = doc.to_array("IDX").tolist(), dict[int, list[int]]()
    for offset in offsets:
        index = bisect_right(starts, offset) - 1
        if 0 < offset - starts[index] < len(doc[index]):
            cuts.setdefault(index, []).append(offset - starts[index])
    parsed = doc.has_annotation("DEP")
    with doc.retokenize() as retokenizer:
        for index, inside in cuts.items():
            token = doc[index]
            pieces = [token.text[start:end] for start, end in pairwise([0, *inside, len(token)])]
            # The first piece takes the token's place in a parse, and the others hang from it.
            heads = [(token, 0 if parsed else place) for place in range(len(pieces))]
            if parsed and token.head.i != index:
                heads[0] = token.head
            attributes = {"DEP": [token.dep_] + ["dep"] * len(inside)} if parsed else {}
            retokenizer.split(token, pieces, heads, attributes)


@Language.factory(  # type: ignore[untyped-decorator]
    "nerkit", default_config={"model": "gene", "min_score": 0.0, "plugins": []}, assigns=["doc.ents"]
)
def make_component(
    nlp: Language, name: str, model: str, min_score: float, plugins: list[str]
) -> NerkitComponent:
    return NerkitComponent(model, min_score, plugins)
