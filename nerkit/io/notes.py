"""Counts of what reading or writing repaired or left out, to be told once at the end."""

from collections import Counter
from dataclasses import dataclass, field

from nerkit.progress import log

_EXAMPLES = 5


@dataclass
class Notes:
    """How often each thing happened, and the first few places. Picklable, so workers can send theirs back."""

    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[str]] = field(default_factory=dict)

    def add(self, what: str, example: str = "", count: int = 1) -> None:
        """Count something, named in the plural: `Relations left out`."""
        if count:
            self.counts[what] += count
            examples = self.examples.setdefault(what, [])
            if example and len(examples) < _EXAMPLES:
                examples.append(example)

    def update(self, other: "Notes") -> None:
        """Add another's counts to these."""
        self.counts.update(other.counts)
        for what, examples in other.examples.items():
            self.examples[what] = (self.examples.get(what, []) + examples)[:_EXAMPLES]

    def message(self, what: str) -> str:
        """The sentence that tells of one thing."""
        examples, count = self.examples[what], self.counts[what]
        more = "; ..." if count > len(examples) == _EXAMPLES else ""
        return f"{what}: {count:,}" + (f" ({'; '.join(examples)}{more})." if examples else ".")

    def log(self) -> None:
        """Tell the user, a warning for each thing."""
        for what in self.counts:
            log.warning("%s", self.message(what))
