"""The exceptions that nerkit raises. Each message says where, what is wrong and what to do."""

from collections.abc import Iterable


class NerkitError(Exception):
    """Something that the user can mend. The command line prints it without a traceback."""


class RecipeError(NerkitError):
    """A recipe, or an option in one, is wrong."""


class InputError(NerkitError):
    """A corpus, dictionary or other input cannot be used."""


class OutputError(NerkitError):
    """A result cannot be written."""


class DataError(NerkitError):
    """A catalogued data set is missing or damaged."""


class ModelError(NerkitError):
    """A model file is damaged, too new, or needs a plugin that is not installed."""


class PluginError(NerkitError):
    """A plugin failed, or broke its contract."""


def suggestion(wrong: str, valid: Iterable[str]) -> str:
    """A sentence that names the nearest valid name, or all of them when none is near."""
    from difflib import get_close_matches

    names = sorted(valid)
    by_folded = {name.casefold(): name for name in names}
    if nearest := get_close_matches(wrong.casefold(), by_folded, n=1):
        return f"Did you mean {by_folded[nearest[0]]!r}?"
    return f"Choose from: {', '.join(names)}." if names else "There are none to choose from."
