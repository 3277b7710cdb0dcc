"""Which labels are scored, and under what names."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from nerkit.errors import InputError, suggestion
from nerkit.progress import log

Names = dict[str, str]

# What readers call the one type of a file whose labels are a bare B, I and O.
_UNTYPED = "entity"


def _folded(label: str) -> str:
    return "".join(filter(str.isalnum, label.casefold()))


@dataclass(frozen=True)
class LabelView:
    """Rename labels, then keep some, then perhaps treat those as one."""

    keep: Collection[str] | None = None
    rename: Mapping[str, str] = field(default_factory=dict)
    as_one: bool = False

    def names(self, gold: Collection[str], predicted: Collection[str]) -> tuple[Names, Names]:
        """For each side, the name under which each of its labels is scored. One left out is not scored."""
        wanted = {label: self.rename.get(label, label) for label in gold}
        given = {label: self.rename.get(label, label) for label in predicted}
        known = {*gold, *predicted, *self.rename.values()}
        for label in (*self.rename, *(self.keep or ())):
            if label not in known:
                raise InputError(f"No mention has the label {label!r}. {suggestion(label, known)}")
        kept = {name for name in wanted.values() if self.keep is None or name in self.keep}
        respelled = _respellings(set(given.values()), set(wanted.values()), kept)
        for ours, theirs in respelled.items():
            log.info("The predicted label %r is scored as the gold label %r.", ours, theirs)
        given = {label: respelled.get(name, name) for label, name in given.items()}
        if self.keep is not None:
            wanted = {label: name for label, name in wanted.items() if name in self.keep}
            given = {label: name for label, name in given.items() if name in self.keep}
        if self.as_one:
            name = "+".join(sorted(kept or set(given.values())))
            return dict.fromkeys(wanted, name), dict.fromkeys(given, name)
        if kept and given and kept.isdisjoint(given.values()):
            log.warning(
                "No prediction can be right: their labels are %s, and the gold labels %s. "
                "If they mean the same, `eval` takes --rename OLD=NEW or --as-one.",
                *(", ".join(map(repr, sorted(set(side.values())))) for side in (given, wanted)),
            )
        return wanted, given

    def can_match(self, gold: set[str], predicted: set[str]) -> bool:
        """Whether any of these predicted labels would count as one of these gold ones."""
        return self.as_one or bool(gold & predicted or _respellings(predicted, gold, gold))

    def describe(self) -> list[str]:
        """What was done to the labels, in phrases for a report."""
        phrases = [f"{old} counts as {new}" for old, new in self.rename.items()]
        phrases += [f"only {', '.join(self.keep)}"] if self.keep is not None else []
        return phrases + (["all labels as one"] if self.as_one else [])


def _respellings(predicted: set[str], gold: set[str], kept: set[str]) -> Names:
    """The gold labels that predicted ones merely spell differently."""
    by_folded = {_folded(name): name for name in sorted(gold)}
    same = {name: by_folded[_folded(name)] for name in sorted(predicted - gold) if _folded(name) in by_folded}
    if not same and len(predicted) == len(kept) == 1 and not predicted <= gold:
        same = {
            ours: theirs for ours in predicted for theirs in kept if _UNTYPED in map(_folded, (ours, theirs))
        }
    return same
