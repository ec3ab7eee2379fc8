"""Worker processes for plain Python, which only one thread of a process can run at a time.

A thread that has a batch waits for a free process: this one, or a worker. So play begins at once,
and workers join when they are ready. A batch that fails in a worker is played again here, which
gives the error with its traceback.
"""

import io
import os
import queue
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import redirect_stderr, redirect_stdout
from multiprocessing import resource_tracker, util
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from joblib.externals.loky import ProcessPoolExecutor

from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.contract import LEGAL
from skipbo_sim.engine.loop import STOPPED
from skipbo_sim.native.records import blank
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.supervisor import Supervisor
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.messages import say_once

Recipe: TypeAlias = Callable[[], Batch]  # It can be pickled.

SECONDS_FOR_A_WORKER = 3.0  # One is started for so much play, which is more than starting takes.
_SECONDS_IDLE = 60  # It then ends. Until then, it serves the next run too.


def _follow_the_parent() -> None:
    """It alone hears Ctrl-C. If it is killed, the worker ends too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _try_in_worker(recipe: Recipe, folder: Path) -> dict[str, Array]:
    """All that it prints or says, the parent has already."""
    os.chdir(folder)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        batch = recipe()
        return batch.columns if batch.play() == LEGAL else {}


def _play_in_worker(recipe: Recipe, watched: Path) -> tuple[int, dict[str, Array], str, str]:
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
        batch = recipe()
        batch.use_watched_in(np.memmap(watched, batch.watched, "r+", shape=()))
        return batch.play(), batch.results, out.getvalue(), errors.getvalue()


class _Crew:
    """The workers of this process. Tools that play many short runs start them only once."""

    def __init__(self) -> None:
        self._workers: list[Any] = []
        self._lock = threading.Lock()
        self._seconds, self._last_played = 0.0, time.monotonic()

    def seconds_of_late(self, more: float) -> float:
        """How long plain Python has played here since the last long pause."""
        paused = time.monotonic() - self._last_played - more > _SECONDS_IDLE
        self._seconds, self._last_played = more + self._seconds * (not paused), time.monotonic()
        return self._seconds

    def another(self, taken: list[Any]) -> Any:
        with self._lock:
            if all(one in taken for one in self._workers):
                starts = {"timeout": _SECONDS_IDLE, "initializer": _follow_the_parent}
                self._workers.append(ProcessPoolExecutor(1, **starts))
                # Or else a child of multiprocessing would wait at its end until the worker's.
                util.Finalize(None, self.dismiss, self._workers[-1:], exitpriority=100)
            return next(one for one in self._workers if one not in taken)

    def dismiss(self, worker: Any) -> None:
        with self._lock:
            if worker in self._workers:
                self._workers.remove(worker)
                worker.shutdown(wait=False, kill_workers=True)


_crew = _Crew()


def _deafen_new_processes() -> None:
    """Those that this thread starts. Ctrl-C during their imports would print a traceback."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Starting it would undo the next line.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


class Processes:
    """Those that play one plan: this one, and up to `most` - 1 workers."""

    def __init__(self, supervisor: Supervisor, most: int) -> None:
        self._supervisor, self.most = supervisor, most
        self._free: queue.Queue[Any] = queue.Queue()
        self._free.put(None)  # This process.
        self._asked: list[Any] = []
        self._busy: set[Any] = set()
        self._trials: dict[Any, Future[Any]] = {}

    def play(self, plan: Plan, batch: Batch, recipe: Recipe) -> float:
        """As a Supervisor does. Returns the seconds that it waited for a free process."""
        began = time.perf_counter()
        worker = self._free.get()
        waited = time.perf_counter() - began
        if worker is None:
            try:
                self._supervisor.play(plan, batch)
            finally:
                self._free.put(None)
            return waited

        def play() -> int:
            try:
                return self._play_in(worker, batch, recipe, file)
            except Exception:
                _crew.dismiss(worker)  # A bot that failed may have left anything behind.
                return STOPPED if self._supervisor.stopped else batch.play()

        # In a file, so that progress, Ctrl-C and a stuck bot's game are seen across processes.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            file = Path(folder, "watched")
            batch.keep_watched_in(np.memmap(file, batch.watched, "w+", shape=()))
            try:
                self._supervisor.play(plan, batch, play)
            finally:
                batch.keep_watched_in(blank(batch.watched))
        return waited

    def _play_in(self, worker: Any, batch: Batch, recipe: Recipe, file: Path) -> int:
        self._busy.add(worker)
        fault, results, out, errors = worker.submit(_play_in_worker, recipe, file).result()
        self._busy.remove(worker)
        self._free.put(worker)
        batch.take(results)
        print(out, end="")  # From here, it reaches a notebook's cell.
        print(errors, end="", file=sys.stderr)
        return fault

    def add_workers(self, played: float, left: float, trial: Recipe, expected: Batch) -> None:
        """As many as pay, given the seconds of the last batch and of all the play that is left.

        Each must first play the `trial` as this process did: a library may be set up otherwise.
        """
        pay = int((_crew.seconds_of_late(played) + left) / SECONDS_FOR_A_WORKER) if left else 0
        while len(self._asked) < min(pay, self.most - 1) and not self._supervisor.stopped:
            try:
                self._try_another(trial, expected.columns)
            except Exception as error:  # Some systems, and some processes, can't start any.
                self.most = 1
                _say_why_not(f"{type(error).__name__}: {error}")

    def _try_another(self, trial: Recipe, expected: dict[str, Array]) -> None:
        _deafen_new_processes()
        worker = _crew.another(self._asked)
        self._asked.append(worker)

        def judge(tried: Future[dict[str, Array]]) -> None:
            if self._supervisor.stopped:
                return
            if error := tried.exception():
                _say_why_not(f"{type(error).__name__}: {error}")
            elif all(np.array_equal(tried.result().get(n, ()), v) for n, v in expected.items()):
                self._free.put(worker)
            else:
                _say_why_not("the same deal gave another game there")

        try:
            self._trials[worker] = worker.submit(_try_in_worker, trial, Path.cwd())
        except BrokenExecutor:  # It died after an earlier run.
            _crew.dismiss(self._asked.pop())
        else:
            self._trials[worker].add_done_callback(judge)

    def __enter__(self) -> "Processes":
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        """End the workers that are stuck and, after Ctrl-C, those that are still starting."""
        starting = [one for one, trial in list(self._trials.items()) if not trial.done()]
        for worker in [*self._busy, *starting * (error is KeyboardInterrupt)]:
            _crew.dismiss(worker)


def _say_why_not(why: str) -> None:
    say_once(f"Plain Python plays on one core, because a worker process could not help: {why}.")
