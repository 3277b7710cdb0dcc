"""Every way that a command can be cut short ends in at most one message, and no traceback."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import typer

from nerkit.cli.console import say
from nerkit.errors import NerkitError

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _Stopped(KeyboardInterrupt):
    """Unwinds as Ctrl-C does, so that half-written files are removed and workers stopped."""


def _stop(number: int, _frame: object) -> NoReturn:
    raise _Stopped(number)


@contextmanager
def _stopping_on_signals() -> Iterator[None]:
    in_main_thread = threading.current_thread() is threading.main_thread()
    # A signal that is ignored, as under nohup, stays so.
    taken = [each for each in _STOP_SIGNALS if in_main_thread and signal.getsignal(each) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, _stop)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _end(status: int, message: str = "", label: str = "") -> NoReturn:
    for stream, text in ((sys.stdout, ""), (sys.stderr, message)):
        try:
            if text:
                say(text, label=label, colour="red")
            stream.flush()
        except OSError:  # Discard what is buffered, or Python complains again as it exits.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    raise typer.Exit(status)


@contextmanager
def clean_endings() -> Iterator[None]:
    """Turn a user's mistake, a signal, a closed pipe or a full disk into a message and an exit status."""
    try:
        with _stopping_on_signals():
            try:
                yield
            finally:
                sys.stdout.flush()
    except NerkitError as error:
        _end(1, str(error), "Error")
    except KeyboardInterrupt as stop:
        _end(128 + (stop.args[0] if isinstance(stop, _Stopped) else signal.SIGINT), "Interrupted.")
    except BrokenPipeError:
        _end(141)  # The reader has all that it wants, as with `| head`. The status is that of SIGPIPE.
    except MemoryError:
        _end(1, "Out of memory. Use fewer jobs, less data or a machine with more memory.", "Error")
    except OSError as error:
        cause = error.strerror or error
        _end(1, f"Cannot use {error.filename}: {cause}." if error.filename else f"{cause}.", "Error")
