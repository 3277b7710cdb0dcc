"""The conformance suite for plugins. Every bundled component passes it.

def test_conforms():
    nerkit.testing.check("feature", {"name": "vowel_count", "cap": 3})
"""

from collections.abc import Iterable, Mapping
from typing import Any

from nerkit.errors import NerkitError
from nerkit.files import FilePath
from nerkit.registry import Kind, registry
from nerkit.testing.components import check_component
from nerkit.testing.failures import ConformanceError
from nerkit.testing.formats import check_format

__all__ = ["ConformanceError", "check"]


def check(
    kind: Kind,
    spec: str | Mapping[str, Any],
    *,
    plugins: Iterable[FilePath] = (),
    features: Mapping[str, Any] | None = None,
    examples: Iterable[FilePath] = (),
) -> None:
    """Raise `ConformanceError`, an `AssertionError`, unless a component keeps its contract.

    `spec` is its name, or its name and options as in a recipe; `plugins` are files that are not installed.
    It must be deterministic, give true offsets, take empty and odd input, give a document the same result in
    any batch, and be the same once saved and loaded. `features` are others that it needs in its recipe, and
    `examples` are files for a format to read.
    """
    files = registry(plugins).files
    try:
        if kind == "format":
            check_format(spec if isinstance(spec, str) else spec["name"], files, examples)
        else:
            check_component(
                kind, {"name": spec} if isinstance(spec, str) else dict(spec), files, features or {}
            )
    except NerkitError as error:
        raise ConformanceError(str(error)) from error
