"""What each top-level key of a recipe may hold."""

import re
from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, Literal

import msgspec

from nerkit.errors import suggestion
from nerkit.labels import Scheme
from nerkit.recipe.checking import Checker, Mistake, as_list, trial
from nerkit.recipe.layers import as_map
from nerkit.recipe.nodes import Node
from nerkit.recipe.parts import Calibration, Dataset, Recipe, Sampling, Spec, Term
from nerkit.registry import Kind

SPLITS = ("train", "dev", "test")
FARTHEST = 50
_WINDOW = re.compile(r"([-+]?\d{1,4}) *(?:\.\.|:|,) *([-+]?\d{1,4})")
_TERM = re.compile(r"([^\s\[\]]+)\[([-+]?\d{1,4})\]")

DEFAULTS: dict[str, Any] = {
    "description": "",
    "weaknesses": [],
    "data": {},
    "tokenizer": "biomedical",
    "window": [0, 0],
    "features": {},
    "conjunctions": [],
    "labels": "iob2",
    "sampling": None,
    "learner": None,
    "postprocessors": {},
    "calibration": None,
    "seed": 0,
    "scoring": {},
    "published": None,
}

DATASET_OPTIONS: dict[str, Any] = {
    "format": str,
    "labels": list[str] | dict[str, str],
    "convention": str,
    "min_mentions": Annotated[int, msgspec.Meta(ge=0)],
    "hold_out": Annotated[int, msgspec.Meta(ge=2)],
}


class Scoring(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """How `run` and `compare` score the test data."""

    rule: Literal["exact", "official", "left", "right", "overlap"] | None = None
    as_one: bool = False


class Published(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Someone else's figures on the recipe's data."""

    source: str
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None
    tp: int | None = None
    fp: int | None = None
    fn: int | None = None


class RecipeChecker(Checker):
    """Reads a whole recipe."""

    def recipe(self, root: Node, name: str) -> Recipe:
        """The recipe, or one error with all its mistakes."""
        nodes = {key: Node.of(value, root.place) for key, value in DEFAULTS.items()}
        nodes |= self.entries(root, "", [*DEFAULTS, "extends"])
        if "extends" in nodes:
            self.mistakes.append(f"{nodes['extends'].place}: extends can be set in a recipe file only.")
        self._windows: dict[str, range] = {}
        readers: dict[str, Callable[[Node], Any]] = {
            "description": lambda node: self.value(node, str),
            "weaknesses": lambda node: self.value(node, list[str]),
            "data": self._data,
            "tokenizer": lambda node: self.component(node, "tokenizer", "tokenizer"),
            "window": self._window,
            "features": self._features,
            "conjunctions": lambda node: self._conjunctions(node, as_map(nodes["features"])),
            "labels": lambda node: self.value(node._replace(value=str(node.plain()).lower()), Scheme),
            "sampling": lambda node: self.value(node, Sampling | None),
            "learner": self._learner,
            "postprocessors": lambda node: self._named(node, "postprocessors", "postprocessor"),
            "calibration": lambda node: self.value(node, Calibration | None),
            "seed": lambda node: self.value(node, Annotated[int, msgspec.Meta(ge=0, lt=2**31)]),
            "scoring": lambda node: msgspec.to_builtins(self.value(node, Scoring)),
            "published": lambda node: msgspec.to_builtins(self.value(node, Published | None)),
        }
        values = {}
        for key, reader in readers.items():
            with self.noting(nodes[key], key):
                values[key] = reader(nodes[key])
        self.finish()
        if self.sample:  # Published figures are for the real data.
            values["published"] = None
        return Recipe(name=name, windows=self._windows, sample=self.sample, registry=self.registry, **values)

    def _data(self, node: Node) -> dict[str, list[Dataset]]:
        data: dict[str, list[Dataset]] = {split: [] for split in SPLITS}
        for split, listed in self.entries(node, "data", SPLITS).items():
            for item in as_list(listed):
                with self.noting(item, f"data.{split}"):
                    data[split].append(self._dataset(item, f"data.{split}"))
        return data

    def _dataset(self, node: Node, key: str) -> Dataset:
        if not isinstance(node.value, dict):
            return Dataset(self.source(node))
        entries = self.entries(node, key, ("source", "teacher", *DATASET_OPTIONS))
        if "source" not in entries:
            raise Mistake("needs a source: a file or a data set.")
        options: dict[str, Any] = {
            name: self.value(item, DATASET_OPTIONS[name]) if name in DATASET_OPTIONS else self.source(item)
            for name, item in entries.items()
        }
        if "format" in options and not self.saved:
            self.registry.get("format", options["format"])
        if isinstance(labels := options.get("labels"), list):
            options["labels"] = {label: label for label in labels}
        if "teacher" in options and key != "data.train":
            raise Mistake("only training data can have a teacher: scores need true labels.")
        return Dataset(**options)

    def _window(self, node: Node) -> range:
        ends = node.plain()
        if ends == []:
            return range(0)
        if type(ends) is int:
            ends = [-ends, ends]
        elif isinstance(ends, str) and (match := _WINDOW.fullmatch(ends)):
            ends = [int(end) for end in match.groups()]
        if isinstance(ends, list) and ends and all(type(end) is int and abs(end) <= FARTHEST for end in ends):
            window = range(ends[0], ends[-1] + 1)
            if window and (len(ends) <= 2 or ends == list(window)):
                return window
        raise Mistake(f"write the first and last offset, such as [-2, 2], each within {FARTHEST} of 0.")

    def _learner(self, node: Node) -> Spec:
        if node.value is None:
            raise Mistake(f"is required. {suggestion('', self.registry.names('learner'))}")
        return self.component(node, "learner", "learner")

    def _named(self, node: Node, key: str, kind: Kind) -> dict[str, Spec]:
        """A map of components, each named by its key unless it says otherwise."""
        node = as_map(node)
        if not isinstance(node.value, dict):
            raise Mistake("expected a map with a line for each, such as `name: {}`.")
        specs = {}
        for name, item in node.value.items():
            with self.noting(item, f"{key}.{name}"):
                if item.value is None and item.text == "":
                    raise Mistake(f"has no value. Write `{name}: {{}}` to use it, or null to remove it.")
                if item.value is None:
                    if not item.removed and name not in (known := self.registry.names(kind)):
                        raise Mistake(
                            f"there is none to remove. {suggestion(name, {*known, *node.value} - {name})}"
                        )
                    continue
                if not re.fullmatch(r"[\w-]+", name):
                    raise Mistake("a name may hold letters, digits, _ and - only.")
                if kind == "feature":
                    item = self._without_window(item, name)
                specs[name] = self.component(item, f"{key}.{name}", kind, name)
        return specs

    def _without_window(self, node: Node, feature: str) -> Node:
        if not isinstance(node.value, dict) or "window" not in node.value:
            return node
        options = dict(node.value)
        if (window := options.pop("window")).value is not None:
            with self.noting(window, f"features.{feature}.window"):
                self._windows[feature] = self._window(window)
        return Node(options, node.place)

    def _features(self, node: Node) -> dict[str, Spec]:
        before = len(self.mistakes)
        specs = self._named(node, "features", "feature")
        if len(self.mistakes) > before:
            raise Mistake
        reads = {name: getattr(trial(spec), "reads", ()) for name, spec in specs.items()}
        for name, others in reads.items():
            if missing := [other for other in others if other not in specs]:
                raise Mistake(f"{name} reads the feature {missing[0]!r}. Add it; `window: []` hides it.")
        try:
            TopologicalSorter(reads).prepare()
        except CycleError as error:
            raise Mistake(f"{' and '.join(error.args[1][1:])} read each other. Break the circle.") from None
        return specs

    def _conjunctions(self, node: Node, features: Node) -> list[tuple[Term, ...]]:
        """One that uses a removed feature goes with it, so that an ablation is one key."""
        named = features.value if isinstance(features.value, dict) else {}
        conjunctions = []
        for item in as_list(node):
            with self.noting(item, "conjunctions"):
                matches = [_TERM.fullmatch(part) for part in self.value(item, str).split()]
                terms = tuple(Term(match[1], int(match[2])) for match in matches if match)
                if not 1 <= len(terms) == len(matches) or any(abs(term.offset) > FARTHEST for term in terms):
                    raise Mistake('write columns with their offsets, such as "word[-1] pos[0]".')
                used = [term.column.partition(".")[0] for term in terms]
                if unknown := [name for name in used if name not in named]:
                    raise Mistake(f"there is no feature {unknown[0]!r}. {suggestion(unknown[0], named)}")
                if all(named[name].value is not None for name in used):
                    conjunctions.append(terms)
        return list(dict.fromkeys(conjunctions))
