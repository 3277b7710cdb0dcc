"""A recipe that has been checked."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from nerkit.components import Source
from nerkit.labels import Scheme
from nerkit.registry import Registered, Registry


def mapped(value: Any, kind: type | tuple[type, ...], change: Callable[[Any], Any]) -> Any:
    """An option's value with each instance of `kind` in it changed, alone or in a list or a map."""
    if isinstance(value, kind):
        return change(value)
    if isinstance(value, list):
        return [mapped(item, kind, change) for item in value]
    if isinstance(value, dict):
        return {key: mapped(item, kind, change) for key, item in value.items()}
    return value


def within(value: Any, kind: type) -> list[Any]:
    """Each instance of `kind` that `mapped` would change."""
    found: list[Any] = []
    mapped(value, kind, found.append)
    return found


def _written(source: Source, portable: bool) -> str:
    return source.name if portable or source.file is None else str(source.file)


@dataclass(frozen=True)
class Spec:
    """A component with all its options. An option may hold further specs, or `Source`s."""

    registered: Registered
    options: dict[str, Any]

    @property
    def name(self) -> str:
        return self.registered.name

    def walk(self) -> Iterator["Spec"]:
        """This spec and all that it holds."""
        yield self
        for held in within(self.options, Spec):
            yield from held.walk()

    def resolved(self, portable: bool = False) -> dict[str, Any]:
        """As a recipe would write it, defaults included. `portable` leaves out where files are."""
        options = mapped(self.options, Spec, lambda held: held.resolved(portable))
        options = mapped(options, Source, lambda source: _written(source, portable))
        return {"name": self.name, **msgspec.json.decode(msgspec.json.encode(options))}


@dataclass(frozen=True)
class Dataset:
    """One corpus of a recipe's `data`."""

    source: Source
    format: str | None = None
    labels: Mapping[str, str] | None = None
    """The labels to keep, and what to call each. None keeps all."""
    convention: str | None = None
    """Set where the corpus draws its spans otherwise than the model should."""
    teacher: Source | None = None
    """A model, or a recipe for one, whose mentions take the place of the corpus's own."""
    min_mentions: int | None = None
    """Documents with fewer are left out."""
    hold_out: int | None = None
    """Documents whose id is a multiple of this are left out."""

    def resolved(self, portable: bool = False) -> Any:
        name = _written(self.source, portable)
        extras = {key: value for key, value in vars(self).items() if key != "source" and value is not None}
        extras |= {"teacher": _written(self.teacher, portable)} if self.teacher else {}
        return {"source": name, **extras} if extras else name


class Sampling(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Which training tokens a token classifier learns from."""

    fraction: float = 1.0
    """The most that is drawn, as a share of all tokens."""
    ratios: dict[str, float] | None = None
    """The sample's proportions by entity type and `O`. A type that is not listed counts 1."""

    def __post_init__(self) -> None:
        if not 0 < self.fraction <= 1 or not all(ratio > 0 for ratio in (self.ratios or {}).values()):
            raise ValueError("fraction must be over 0 and at most 1, and ratios over 0")


class Calibration(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How scores are calibrated without development data: on a trial model that some documents are kept from."""

    hold_out: float = 0.2
    """The share of the documents."""
    tokens: int | None = None
    """The most that the trial learns from."""

    def __post_init__(self) -> None:
        if not 0 < self.hold_out <= 0.5 or (self.tokens is not None and self.tokens < 1000):
            raise ValueError("hold_out must be over 0 and at most 0.5, and tokens at least 1000")


class Term(NamedTuple):
    """One column of a conjunction, at an offset."""

    column: str
    offset: int

    def __str__(self) -> str:
        return f"{self.column}[{self.offset}]"


@dataclass(frozen=True, eq=False)
class Recipe:
    """Everything that decides a model. `nerkit.load_recipe` makes one."""

    name: str
    description: str
    weaknesses: list[str]
    """For the model's card."""
    data: Mapping[str, list[Dataset]]
    """The corpora of `train`, `dev` and `test`."""
    tokenizer: Spec
    window: range
    features: Mapping[str, Spec]
    windows: Mapping[str, range]
    """The windows of the features that set their own."""
    conjunctions: list[tuple[Term, ...]]
    labels: Scheme
    sampling: Sampling | None
    learner: Spec
    postprocessors: Mapping[str, Spec]
    calibration: Calibration | None
    seed: int
    scoring: dict[str, Any]
    published: dict[str, Any] | None
    sample: bool
    """Whether catalogued data sets give way to the embedded sample."""
    registry: Registry = field(repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        from nerkit.recipe.loading import recipe_again

        return recipe_again, (self.resolved(), self.name, self.registry, self.sample)

    def specs(self) -> list[Spec]:
        """Every component, those inside others too."""
        top = (self.tokenizer, *self.features.values(), self.learner, *self.postprocessors.values())
        return [held for spec in top for held in spec.walk()]

    def sources(self) -> list[Source]:
        """Every file that the recipe names: its corpora, then what its components read."""
        corpora = [dataset.source for datasets in self.data.values() for dataset in datasets]
        return list(dict.fromkeys(corpora + within([spec.options for spec in self.specs()], Source)))

    def resolved(self, portable: bool = False) -> dict[str, Any]:
        """The recipe with nothing inherited or left to a default. `portable` leaves out where files are."""

        def listed(specs: Mapping[str, Spec], windows: Mapping[str, range]) -> dict[str, Any]:
            entries = {name: spec.resolved(portable) for name, spec in specs.items()}
            for name, entry in entries.items():
                if entry["name"] == name:
                    del entry["name"]
                if name in windows:
                    entry["window"] = _ends(windows[name])
            return entries

        data = {
            split: [each.resolved(portable) for each in sets] for split, sets in self.data.items() if sets
        }
        keys = {
            "description": self.description,
            "weaknesses": list(self.weaknesses),
            "data": data,
            "tokenizer": self.tokenizer.resolved(portable),
            "window": _ends(self.window),
            "features": listed(self.features, self.windows),
            "conjunctions": [" ".join(map(str, terms)) for terms in self.conjunctions],
            "labels": self.labels,
            "sampling": msgspec.to_builtins(self.sampling),
            "learner": self.learner.resolved(portable),
            "postprocessors": listed(self.postprocessors, {}),
            "calibration": msgspec.to_builtins(self.calibration),
            "seed": self.seed,
            "scoring": dict(self.scoring),
            "published": self.published and dict(self.published),
        }
        return {key: value for key, value in keys.items() if value or key in ("seed", "window")}

    def to_yaml(self, portable: bool = False) -> str:
        """`resolved` as the text of a recipe file."""
        import json

        import yaml

        plain = json.loads(json.dumps(self.resolved(portable)))  # No shared objects, so no YAML anchors.
        return yaml.safe_dump(plain, sort_keys=False, default_flow_style=None, allow_unicode=True, width=110)


def _ends(window: range) -> list[int]:
    return [window[0], window[-1]] if window else []
