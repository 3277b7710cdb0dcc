"""Calling a library's solver so that Ctrl-C still works."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any


def interruptibly(call: Callable[[], Any]) -> Any:
    """Ctrl-C does not reach a thread that is inside C code, so another thread goes there."""
    outcome: Future[Any] = Future()

    def work() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return outcome.result()
