"""Plain Python, which only one thread of a process can run at a time, in joblib's processes.

Play begins in this process, and moves to workers once enough is left to pay for starting them. A
piece that fails there is played again here, which gives the error with its traceback.
"""

import io
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, TypeAlias

import joblib
import numpy as np
from joblib.parallel import LokyBackend

from skipbo_sim.engine.batch import Batch
from skipbo_sim.runs.playing.pieces import Job, Piece
from skipbo_sim.runs.playing.supervisor import StoppedError
from skipbo_sim.support.messages import say_once

_Answer: TypeAlias = tuple[range, Piece[Any] | None]

SECONDS_FOR_A_WORKER = 2.0  # One is started for so much play, which is more than starting takes.
_SECONDS_IDLE = 60  # It then ends. Until then, it serves the next run too.
_seconds_played, _last_played = 0.0, 0.0


def _seconds_of_late(more: float) -> float:
    """How long plain Python has played since the last long pause: tools play many short runs."""
    global _seconds_played, _last_played
    paused = time.monotonic() - _last_played - more > _SECONDS_IDLE
    _seconds_played, _last_played = more + _seconds_played * (not paused), time.monotonic()
    return _seconds_played


def _follow_the_parent(parent: int) -> None:
    """It alone hears Ctrl-C. If it is killed, the worker ends too."""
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


def _play_there(job: Job[Any], deals: range, file: Path, cwd: Path) -> tuple[Any, ...]:
    """The deals, their Piece or else None, and what was printed to stdout and stderr."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # The parent has said it.
        os.chdir(cwd)
        job.check_this_process()
        batch = job.batch(deals)
    batch.keep_watched_in(np.memmap(file, batch.watched, "r+", shape=()))
    piece, out, errors = None, io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(errors), suppress(Exception):
        piece = job.play(deals, batch)
    batch.state["table"]["players"] = 0  # No game is under way, so none is stuck.
    return deals, piece, out.getvalue(), errors.getvalue()


class PlainPlay:
    """Plays one job's pieces in this process, or in up to `most` workers."""

    def __init__(self, most: int, *, ordered: bool) -> None:
        self._most, self._ordered = most, ordered
        self._sent: dict[range, tuple[Batch, Path]] = {}
        starts = {"initializer": _follow_the_parent, "initargs": (os.getpid(),)}
        self._backend = LokyBackend(
            inner_max_num_threads=1, idle_worker_timeout=_SECONDS_IDLE, **starts
        )

    def pieces(
        self, job: Job[Any], cuts: Iterator[range], seconds_left: Callable[[], float]
    ) -> Iterator[Piece[Any]]:
        for deals in cuts:
            yield (first := job.play(deals))
            left = seconds_left()
            pay = int((_seconds_of_late(first.seconds) + left) / SECONDS_FOR_A_WORKER)
            if left and min(pay, self._most) > 1:
                for sent, piece in self._try_workers(job, cuts, min(pay, self._most)):
                    self._take_back(job, sent)
                    if not job.supervisor.stopped:
                        yield piece or job.play(sent)

    def _try_workers(self, job: Job[Any], cuts: Iterator[range], count: int) -> Iterator[_Answer]:
        """An answer for each piece that was sent. Workers that have helped get another chance."""
        has_helped = False
        try:
            for deals, piece, out, errors in self._in_workers(job, cuts, count):
                if piece:
                    has_helped = True
                    _seconds_of_late(piece.seconds)
                    print(out, end="")  # From here, it reaches a notebook's cell.
                    print(errors, end="", file=sys.stderr)
                yield deals, piece
        except Exception as error:  # A worker died, plays otherwise, or could not be started.
            if not (has_helped or job.supervisor.stopped):
                self._most = 1
                say_once(f"Plain Python plays on one core, since worker processes failed: {error}")
        yield from ((lost, None) for lost in list(self._sent))

    def _in_workers(self, job: Job[Any], cuts: Iterator[range], count: int) -> Iterator[Any]:
        def task(deals: range) -> Any:
            # Through a file, progress, Ctrl-C and a stuck bot's game are seen across processes.
            twin, file = job.batch(deals), Path(folder, str(deals.start))
            self._sent[deals] = twin, file
            twin.keep_watched_in(np.memmap(file, twin.watched, "w+", shape=()))
            job.supervisor.watch(job.plan, twin)
            return joblib.delayed(_play_there)(job, deals, file, Path.cwd())

        _deafen_new_processes()
        returning = "generator" if self._ordered else "generator_unordered"
        parallel = joblib.Parallel(count, self._backend, returning, batch_size=1, max_nbytes=None)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            answers = parallel(map(task, cuts))
            try:
                for answer in answers:  # noqa: UP028 (that would close them)
                    yield answer
            except GeneratorExit:  # A piece failed here too. Merely closed, joblib would warn.
                with suppress(StoppedError):
                    answers.throw(StoppedError())

    def _take_back(self, job: Job[Any], deals: range) -> None:
        twin, file = self._sent.pop(deals)
        job.supervisor.forget(twin)
        with suppress(OSError):
            file.unlink()

    def close(self) -> None:
        """End the workers if they have not stopped: they are stuck, or still starting."""
        if self._sent:
            with suppress(AttributeError):  # It has no processes just now.
                self._backend.abort_everything(ensure_ready=False)
