"""How a check fails, and the texts that make one likely to."""

from collections.abc import Sequence
from typing import Any

ODD_TEXTS = (
    "",
    " \n\t ",
    ".",
    "TGF‐β1 and 𝛼-actinin rose in Mu\u0308ller glia\u200b at 5\xa0µM.\r\nİL-2 (ß <b>&amp;</b> did not",
    f"{'ACGT' * 100} binds p53 " + "and " * 300,
)


class ConformanceError(AssertionError):
    """A component breaks its contract."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ConformanceError(problem)


def require_same(expected: Sequence[Any], found: Sequence[Any], rule: str) -> None:
    """Fail with the first difference."""
    for one, other in zip(expected, found, strict=False):
        while one != other and isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
            one, other = next((a, b) for a, b in zip(one, other, strict=True) if a != b)
        require(one == other, f"{rule}: {one!r:.300} became {other!r:.300}")
    require(len(expected) == len(found), f"{rule}: {len(expected)} results became {len(found)}")
