"""How long steps tell whoever is listening. The library itself prints nothing."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

log = logging.getLogger("nerkit")
"""Notes and warnings for the user. The command line shows them; a program attaches its own handler."""
log.addHandler(logging.NullHandler())


class Stage:
    """A named step under way."""

    def __init__(self, name: str, total: float | None, depth: int) -> None:
        self.name = name
        self.total = total
        self.depth = depth
        """How many stages enclose this one."""
        self.completed = 0.0
        self.seconds = 0.0
        """How long it took, once it has ended."""

    def advance(self, steps: float = 1) -> None:
        """Report that more of `total` is done."""
        self.completed += steps
        for listener in _listeners.get():
            listener.advanced(self)


class Listener:
    """Hears of stages. Override what you need."""

    def started(self, stage: Stage) -> None: ...

    def advanced(self, stage: Stage) -> None: ...

    def ended(self, stage: Stage) -> None: ...


_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())
_depth: ContextVar[int] = ContextVar("depth", default=0)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send this block's stages to the listener too."""
    token = _listeners.set((*_listeners.get(), listener))
    try:
        yield
    finally:
        _listeners.reset(token)


@contextmanager
def stage(name: str, total: float | None = None) -> Iterator[Stage]:
    """Mark a long step, for progress bars and for the timings in reports."""
    current = Stage(name, total, _depth.get())
    token = _depth.set(current.depth + 1)
    began = time.perf_counter()
    for listener in _listeners.get():
        listener.started(current)
    try:
        yield current
    finally:
        current.seconds = time.perf_counter() - began
        _depth.reset(token)
        for listener in _listeners.get():
            listener.ended(current)
