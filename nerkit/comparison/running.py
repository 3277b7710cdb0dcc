"""Runs the trials that the store does not have yet."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from nerkit.bulk.executors import executor
from nerkit.comparison.store import Store
from nerkit.comparison.trials import Bench, Result, Trial, run_trial
from nerkit.errors import NerkitError
from nerkit.keys import hash_strings
from nerkit.progress import log, stage

Finished = dict[Trial, Result]


def kept_trials(keys: Sequence[Sequence[str]], store: Store) -> Finished:
    """What the store has of each entrant's folds."""
    found = {
        Trial(entrant, fold): store.get(key)
        for entrant, row in enumerate(keys)
        for fold, key in enumerate(row)
    }
    kept = {trial: result for trial, result in found.items() if result}
    if kept:
        log.info("%d of %d trainings are kept from before, in %s.", len(kept), len(found), store.folder)
    return kept


def run_trials(
    bench: Bench,
    keys: Sequence[Sequence[str]],
    done: Finished,
    store: Store,
    jobs: int,
    scheduler: str | None,
) -> dict[int, str]:
    """Add the missing trials to `done` and to the store. Returns the error of each entrant that failed."""
    trials = [Trial(entrant, fold) for entrant, row in enumerate(keys) for fold in range(len(row))]
    missing = [trial for trial in trials if trial not in done]
    errors: dict[int, str] = {}
    if not missing:
        return errors
    hash_strings(["warm"])  # Loads numba once, before workers fork and before any training is timed.
    started: list[Trial] = []
    with (
        executor(min(jobs, len(missing)), scheduler, shared=bench) as workers,
        stage("Training the variants", len(missing)) as progress,
    ):

        def upcoming() -> Iterator[Trial]:
            for trial in missing:
                if trial.entrant in errors:
                    progress.advance()
                else:
                    started.append(trial)
                    yield trial

        for outcome in workers.outcomes(run_trial, upcoming()):
            trial = started[outcome.index]
            if outcome.error is None:
                done[trial] = outcome.result()
                store.put(keys[trial.entrant][trial.fold], done[trial])
            else:
                errors.setdefault(trial.entrant, _explained(outcome.error))
            progress.advance()
    bench.prepared.clear()
    return errors


@contextmanager
def each_message_once() -> Iterator[None]:
    """Every fold of every variant would repeat the same notes, with slightly different counts."""
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        shape = re.sub(r"[\d,.]+", "", record.getMessage())
        new = shape not in said
        said.add(shape)
        return new

    log.addFilter(is_new)
    try:
        yield
    finally:
        log.removeFilter(is_new)


def _explained(error: Exception) -> str:
    return str(error) if isinstance(error, NerkitError) else f"{type(error).__name__}: {error}"
