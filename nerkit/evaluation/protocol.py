"""How a recipe's model is to be judged, and the checks that must pass before any training starts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nerkit.components import Source
from nerkit.data import catalogue
from nerkit.document import Document
from nerkit.errors import InputError, NerkitError
from nerkit.evaluation.label_view import LabelView
from nerkit.evaluation.pairing import check_placed
from nerkit.evaluation.rules import Rule
from nerkit.evaluation.scoring import labels_of

if TYPE_CHECKING:
    from nerkit.recipe import Recipe
    from nerkit.training import TrainingSet

_REHEARSED = 5

SAMPLE_NOTICE = (
    "This is the embedded sample: a few hundred model-labelled sentences. "
    "Its scores show that the recipe runs, and say nothing about real text."
)


@dataclass(frozen=True)
class Protocol:
    """A recipe's `scoring`."""

    rule: Rule | None = None
    as_one: bool = False

    @classmethod
    def of(cls, recipe: "Recipe") -> "Protocol":
        return cls(recipe.scoring.get("rule"), recipe.scoring.get("as_one", False))

    @property
    def view(self) -> LabelView:
        return LabelView(as_one=self.as_one)

    def check(self, train: Sequence[Document], test: Sequence[Document]) -> None:
        """Refuse test data on which no model of this training data could be scored."""
        check_placed(test, "gold")
        learned, wanted = labels_of(train), labels_of(test)
        if not wanted:
            raise InputError("The test data has no gold mentions to score against. Give a labelled file.")
        if learned and not self.view.can_match(wanted, learned):
            raise InputError(
                f"The training data has the labels {', '.join(sorted(learned))}, and the test data "
                f"{', '.join(sorted(wanted))}, so no prediction could be right. "
                "If they mean the same, add --set scoring.as_one=true."
            )


def rehearse(training_set: "TrainingSet", test: Sequence[Document]) -> None:
    """Fail now if the test data lacks tokens or columns that the recipe needs. A tiny model shows whether."""
    layouts = {_layout(document) for document in training_set.documents}
    odd = {
        _layout(document): document for document in test if _layout(document) not in layouts and document.text
    }
    if not odd:
        return
    labelled = [index for index, document in enumerate(training_set.documents) if document.entities]
    try:
        model = training_set.fit(labelled[:_REHEARSED])
    except NerkitError:  # Too little to learn from, or a fault that the real training will report.
        return
    list(model.tag_many(odd.values()))


def _layout(document: Document) -> tuple[bool, int]:
    return bool(document.tokens), len(document.columns)


def data_names(recipe: "Recipe", split: str) -> str:
    sources = [dataset.source for dataset in recipe.data[split]]
    return " + ".join(dict.fromkeys("the sample" if _stands_in(each) else each.name for each in sources))


def _stands_in(source: Source) -> bool:
    return source.sample and source.file is None


def data_notices(recipes: Iterable["Recipe"]) -> list[str]:
    """What must be said beside a figure that rests on these recipes' catalogued data."""
    sources = [source for recipe in recipes for source in recipe.sources() if source.file is None]
    if any(map(_stands_in, sources)):
        return [SAMPLE_NOTICE]
    names = dict.fromkeys(source.name for source in sources if source.name in catalogue.names())
    return [f"{name}: {note}" for name in names if (note := catalogue.describe(name).note)]


def overlap_notices(train: Sequence[Document], test: Sequence[Document]) -> list[str]:
    """Say so if test documents were trained on, however each side was tokenised."""
    trained = {"".join(document.text.split()) for document in train} - {""}
    shared = sum("".join(document.text.split()) in trained for document in test)
    return (
        [f"{shared:,} of the {len(test):,} test documents are also in the training data."] if shared else []
    )
