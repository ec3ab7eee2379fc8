"""polars has threads of its own, which survive neither a fork nor Python's exit."""

import atexit
import functools
import os
import time
from collections.abc import Callable, Iterator
from typing import Any

import polars as pl
from polars.io.plugins import register_io_source

from skipbo_sim.support.errors import InputError

Source = Callable[..., Iterator[pl.DataFrame]]

_MOST_SECONDS_AT_EXIT = 5

_polars_process: int | None = None
_reading: set[Iterator[pl.DataFrame]] = set()


def before_using_polars() -> None:
    """Refuse in a process that was forked after polars had run, where it would hang."""
    global _polars_process
    _polars_process = _polars_process or os.getpid()
    if _polars_process != os.getpid():
        raise InputError(
            "This process was forked from one that had already played or read a run, and polars"
            ' would hang in it. Start processes with spawn: multiprocessing.get_context("spawn"),'
            " or use joblib.Parallel. One call of simulate already uses all cores."
        )


def lazy_frame(source: Source, schema: pl.Schema) -> pl.LazyFrame:
    """A frame whose rows come from Python. `source` is as polars' `register_io_source` takes it."""
    return register_io_source(functools.partial(_read, source), schema=schema)


def _read(source: Source, *asked: Any) -> Iterator[pl.DataFrame]:
    _wait_at_exit()
    batches = source(*asked)
    while True:
        _reading.add(batches)
        try:
            batch = next(batches, None)
        finally:
            _reading.discard(batches)
        if batch is None:
            return
        yield batch


@functools.cache
def _wait_at_exit() -> None:
    """After `head`, polars may still be reading ahead. If Python exits then, the process aborts."""

    @atexit.register
    def wait() -> None:
        deadline = time.monotonic() + _MOST_SECONDS_AT_EXIT
        while time.monotonic() < deadline:
            was_reading = bool(_reading)
            time.sleep(0.02)  # Lets a thread between two batches start the next, or end.
            if not (was_reading or _reading):
                return
