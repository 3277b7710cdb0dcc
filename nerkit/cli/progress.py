"""Shows the library's log and its stages on standard error."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from nerkit.cli.console import rich_console, say
from nerkit.highlight import printable
from nerkit.progress import Listener, Stage, listening, log

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_SECONDS_BEFORE_BARS = 0.5
_SECONDS_WORTH_A_LINE = 5.0


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(
            record.getMessage(), label="Warning" if record.levelno >= logging.WARNING else "", colour="yellow"
        )


class _Lines(Listener):
    """For a log file: one line as each long step ends."""

    def ended(self, stage: Stage) -> None:
        if stage.depth == 0 and stage.seconds >= _SECONDS_WORTH_A_LINE and sys.exception() is None:
            say(f"{stage.name}: {stage.seconds:.0f} s")


class _Bars(Listener):
    """For a terminal: a bar for each step under way. A quick command never pays for importing rich."""

    def __init__(self) -> None:
        self._stages: dict[Stage, TaskID | None] = {}
        self._lock = threading.RLock()
        self._timer: threading.Timer | None = None
        self._bars: Progress | None = None

    def started(self, stage: Stage) -> None:
        with self._lock:
            self._stages[stage] = self._add(stage)
            if self._timer is None:
                self._timer = threading.Timer(_SECONDS_BEFORE_BARS, self._show)
                self._timer.daemon = True
                self._timer.start()

    def advanced(self, stage: Stage) -> None:
        if self._bars and (task := self._stages.get(stage)) is not None:
            self._bars.update(task, completed=stage.completed, total=stage.total)

    def ended(self, stage: Stage) -> None:
        with self._lock:
            if (task := self._stages.pop(stage, None)) is not None and self._bars:
                self._bars.remove_task(task)
            if not self._stages:
                self.close()

    def close(self) -> None:
        """Take the bars off the screen, so that results can be printed."""
        with self._lock:
            if self._timer:
                self._timer.cancel()
            if self._bars:
                self._bars.stop()
            self._timer = self._bars = None

    def _add(self, stage: Stage) -> "TaskID | None":
        if self._bars is None:
            return None
        name = "  " * stage.depth + printable(stage.name)
        return self._bars.add_task(name, total=stage.total, completed=int(stage.completed))

    def _show(self) -> None:
        from rich import progress

        with self._lock:
            if self._timer is not threading.current_thread():
                return
            self._bars = progress.Progress(
                progress.SpinnerColumn(),
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(markup=False, text_format="{task.percentage:>3.0f}%"),
                progress.TimeElapsedColumn(),
                console=rich_console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._stages = {stage: self._add(stage) for stage in self._stages}
            self._bars.start()


@contextmanager
def reporting() -> Iterator[None]:
    """Show this block's notes, warnings and progress."""
    messages, level, bars = _Messages(), log.level, _Bars()
    log.addHandler(messages)
    log.setLevel(logging.INFO)
    try:
        with listening(bars if sys.stderr.isatty() else _Lines()):
            yield
    finally:
        bars.close()
        log.removeHandler(messages)
        log.setLevel(level)
