"""What a component saves, and the checked way to read it back."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import DTypeLike

from nerkit.errors import ModelError
from nerkit.kernels import Array
from nerkit.keys import KeySet

Value = TypeVar("Value")

State = Mapping[str, Any]
"""JSON values, numeric arrays and `bytes`, nested in dicts and lists to any reasonable depth."""


class Saved:
    """A state from a model file, which may be damaged. Compiled loops check nothing, so these methods do."""

    def __init__(self, state: object, where: str = "state") -> None:
        if not isinstance(state, Mapping):
            raise ModelError(f"{where} is not a map")
        self._state: State = state
        self._where = where

    def __contains__(self, name: str) -> bool:
        return self._state.get(name) is not None

    def require(self, condition: object, problem: str) -> None:
        """Refuse the model unless the condition holds."""
        if not condition:
            raise ModelError(f"{self._where}: {problem}")

    def value(self, name: str, kind: type[Value]) -> Value:
        """A JSON value or `bytes`, checked against a type such as `list[str]`."""
        try:
            return msgspec.convert(self._state.get(name), kind, builtin_types=(bytes,))
        except msgspec.ValidationError as error:
            raise ModelError(f"{self._where}.{name}: {error}") from None

    def array(
        self, name: str, dtype: DTypeLike, shape: tuple[int | None, ...], within: range | None = None
    ) -> Array:
        """An array of this dtype and shape (`None` is any length): finite, or all `within` a range."""
        array = self._state.get(name)
        if not isinstance(array, np.ndarray) or array.dtype != dtype or array.ndim != len(shape):
            raise ModelError(f"{self._where}.{name} is not a {len(shape)}-D array of {np.dtype(dtype)}")
        fits = all(wanted in (None, length) for wanted, length in zip(shape, array.shape, strict=True))
        self.require(fits, f"{name} has the shape {array.shape}, not {shape}")
        self.require(array.dtype.kind != "f" or np.isfinite(array).all(), f"{name} is not finite")
        if within is not None and array.size:
            inside = within.start <= array.min() and array.max() < within.stop
            self.require(inside, f"{name} has an index out of range")
        return array

    def bounds(self, name: str, total: int, runs: int | None = None) -> Array:
        """The int64 bounds of `runs` runs that divide `total` items."""
        bounds = self.array(name, np.int64, (None if runs is None else runs + 1,), range(total + 1))
        whole = len(bounds) and bounds[0] == 0 and bounds[-1] == total
        self.require(whole and (bounds[1:] >= bounds[:-1]).all(), f"{name} does not divide {total} items")
        return bounds

    def key_set(self, name: str) -> KeySet:
        """A `KeySet` that was saved as its `keys`."""
        keys = self.array(name, np.uint64, (None,))
        self.require((keys[1:] > keys[:-1]).all(), f"{name} is out of order")
        return KeySet(keys)

    def part(self, name: str) -> "Saved":
        """A nested state."""
        return Saved(self._state.get(name), f"{self._where}.{name}")

    def parts(self, name: str) -> list["Saved"]:
        """A list of nested states."""
        states = self._state.get(name)
        if not isinstance(states, list):
            raise ModelError(f"{self._where}.{name} is not a list")
        return [Saved(state, f"{self._where}.{name}[{index}]") for index, state in enumerate(states)]
