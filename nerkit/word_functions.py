"""`@word_feature`: a plain function of one word as a feature."""

import inspect
from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial, wraps
from typing import Any, get_args

import numpy as np

from nerkit.columns import Bag, Categorical, Column, Columns, Numbers
from nerkit.features import WordFeature


def word_feature(function: Callable[..., Any] | None = None, /, *, version: int = 1) -> Any:
    """Make a feature's factory from `function(word, *, options...)`, which is called once per distinct word.

    It returns one value (`str`, `int` or `bool`), a bag of values (a list, tuple or set), numbers (a `float`,
    or a list or array of them), a dict of any of these by name, or `None` for nothing. Given a word, the
    result is still your function. Raise `version` when you change what it returns.
    """
    if function is None:
        return partial(word_feature, version=version)
    signature = inspect.signature(function, eval_str=True)
    returns = signature.return_annotation
    kind = type(
        function.__name__, (_FunctionFeature,), {"version": version, "__module__": function.__module__}
    )
    real = float in (returns, *get_args(returns)) and not {str, bool} & set(get_args(returns)[-1:])

    @wraps(function)
    def factory(*word: str, **options: Any) -> Any:
        return function(*word, **options) if word else kind(partial(function, **options), real)

    factory.__signature__ = signature.replace(  # type: ignore[attr-defined]
        parameters=list(signature.parameters.values())[1:]
    )
    return factory


class _FunctionFeature(WordFeature):
    def __init__(self, function: Callable[[str], Any], real: bool) -> None:
        self._function = function
        self._real = real

    def compute(self, words: Sequence[str]) -> Column | Columns:
        results: list[Any] = []
        try:
            results.extend(map(self._function, words))
        except Exception as error:
            error.add_note(f"(on the word {words[len(results)][:80]!r})")
            raise
        if not any(issubclass(kind, Mapping) for kind in set(map(type, results))):
            return self._column(results) or {}
        maps: list[Any] = [{} if result is None else result for result in results]
        names = sorted({name for each in maps for name in each})
        columns = {str(name): self._column([each.get(name) for each in maps]) for name in names}
        return {name: column for name, column in columns.items() if column}

    def _column(self, values: list[Any]) -> Column | None:
        if set(map(type, values)) == {str}:
            return Categorical.of(values)
        sorts = {self._sort(value) for value in values} - {None}
        if len(sorts) > 1:
            raise TypeError(
                f"it returns {' for some words and '.join(sorted(map(str, sorts)))} for others. Keep to one; "
                "annotate it `-> float` if its integers are numbers"
            )
        if sorts == {"a value"}:
            return Categorical.of(["" if value is None else str(value) for value in values])
        if sorts == {"a bag"}:
            return Bag.of([sorted(map(str, () if bag is None else bag)) for bag in values])
        if sorts == {"numbers"}:
            present = [index for index, value in enumerate(values) if self._sort(value)]
            rows = np.array([values[index] for index in present], np.float32).reshape(len(present), -1)
            table = np.zeros((len(values), rows.shape[1]), np.float32)
            table[present] = rows
            return Numbers.of(table)
        return None

    def _sort(self, value: Any) -> str | None:
        if isinstance(value, list | tuple | Set):
            if not value:
                return None
            return "numbers" if any(self._sort(item) == "numbers" for item in value) else "a bag"
        if isinstance(value, float | np.floating | np.ndarray) or (self._real and isinstance(value, int)):
            return "numbers"
        if isinstance(value, str | int | np.integer | np.bool_):
            return "a value"
        if value is not None:
            raise TypeError(f"it returned a {type(value).__name__}, which is no value, bag or number")
        return None
