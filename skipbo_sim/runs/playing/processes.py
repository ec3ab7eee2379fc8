"""Worker processes, which outlast a run so that the next one finds them started.

They are spawned and never forked: a fork would start at once, but polars, or a library of the
user's, may hang in it, and Windows has none.
"""

import functools
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from joblib.externals.loky import ProcessPoolExecutor
from joblib.parallel import LokyBackend

T = TypeVar("T")

SECONDS_IDLE = 60  # A worker then ends.

_spare: list["WorkerProcess"] = []
_all = weakref.WeakSet["WorkerProcess"]()


def _set_up(parent: int) -> None:
    """The parent alone hears Ctrl-C. If it is killed, the worker ends too."""
    gc.set_threshold(100_000)  # The imports to come then take a seventh less time.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _deafen_new_processes() -> None:
    """Those that this thread starts. Ctrl-C during their imports would print a traceback."""
    if sys.platform != "win32":
        multiprocessing.get_context("spawn").Lock()  # The first one would undo the next line.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


@functools.cache
def _leave_none_busy_at_exit() -> None:
    """loky would wait for one that is still starting, and does so before `atexit` has its turn."""

    def end_them() -> None:
        for worker in list(_all):
            worker.end_if_busy()

    threading._register_atexit(end_them)  # type: ignore[attr-defined]


class WorkerProcess:
    """A pool of one, so that a piece never waits for a process that is still starting."""

    def __init__(self) -> None:
        self._pool = ProcessPoolExecutor(
            1,
            timeout=SECONDS_IDLE,
            initializer=_set_up,
            initargs=(os.getpid(),),
            env=dict.fromkeys(LokyBackend.MAX_NUM_THREADS_VARS, "1"),
        )
        self._task: Future[Any] | None = None
        _all.add(self)

    @classmethod
    def hired(cls) -> "WorkerProcess":
        try:
            return _spare.pop()
        except IndexError:
            return cls()

    def release(self) -> None:
        """For the next run. It may still be starting."""
        _spare.append(self)

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        _deafen_new_processes()
        self._task = task = self._pool.submit(function, *arguments)
        _leave_none_busy_at_exit()
        return task

    def end_if_busy(self) -> None:
        if self._task and not self._task.done():
            self._pool.shutdown(kill_workers=True)
