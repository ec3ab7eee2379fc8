"""polars hangs in a process that was forked after it had started its threads. We refuse instead."""

import os

from skipbo_sim.support.errors import InputError

_polars_process: int | None = None


def before_using_polars() -> None:
    global _polars_process
    _polars_process = _polars_process or os.getpid()
    if _polars_process != os.getpid():
        raise InputError(
            "This process was forked from one that had already played or read a run, and polars"
            ' would hang in it. Start processes with spawn: multiprocessing.get_context("spawn"),'
            " or use joblib.Parallel. One call of simulate already uses all cores."
        )
