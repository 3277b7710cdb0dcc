"""Hot loops, written once: compiled by numba for real work, run as plain Python for a tiny input.

Importing numba costs a second or so, which is more than tagging a few sentences uncompiled.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import update_wrapper
from types import FunctionType
from typing import Any, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# A process may tag this much text uncompiled; by then loading numba would have been as quick.
_UNCOMPILED_CHARACTERS = 8_000

_uncompiled: ContextVar[bool] = ContextVar("uncompiled", default=False)
_compiling = threading.RLock()
_characters_left = _UNCOMPILED_CHARACTERS


class _Kernel:
    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        update_wrapper(self, function)
        self._function = cast(FunctionType, function)
        self._options = {"nogil": True, "error_model": "numpy", **options}
        self._dispatcher: Any = None

    def __call__(self, *arguments: Any) -> Any:
        if _uncompiled.get():
            return self._function(*arguments)
        return (self._dispatcher or self._compile())(*arguments)

    def _compile(self) -> Any:
        global _characters_left
        import numba

        with _compiling:
            if self._dispatcher is None:
                _characters_left = 0
                plain = self._function
                # numba must see its own dispatchers, not our wrappers, where a kernel calls another.
                scope = dict(plain.__globals__)
                for name in plain.__code__.co_names:
                    if isinstance(scope.get(name), _Kernel):
                        scope[name] = scope[name]._compile()
                twin = FunctionType(plain.__code__, scope, plain.__name__, plain.__defaults__)
                dispatcher = numba.njit(**self._options)(twin)
                with suppress(RuntimeError):  # Nowhere is writable: compile in each process.
                    dispatcher.enable_caching()
                self._dispatcher = dispatcher
        return self._dispatcher


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """Like `numba.njit(cache=True, nogil=True, **options)`, but imports numba only when it pays.

    Call a kernel with positional arguments, and give its variables explicit dtypes so that it computes the
    same compiled and not. It may call other kernels of its own file only: numba's cache would not notice a
    change in another.
    """
    if function is None:
        return lambda function: _Kernel(function, options)
    return _Kernel(function, options)


@contextmanager
def uncompiled(wanted: bool = True) -> Iterator[None]:
    """Run kernels as plain Python inside this block."""
    token = _uncompiled.set(wanted)
    try:
        with np.errstate(over="ignore"):  # Hashes wrap around on purpose.
            yield
    finally:
        _uncompiled.reset(token)


def too_small_to_compile(characters: int) -> bool:
    """Whether this much more text is best tagged uncompiled. Asking uses up the process's allowance."""
    global _characters_left
    _characters_left -= characters
    return _characters_left > 0 or _uncompiled.get()
