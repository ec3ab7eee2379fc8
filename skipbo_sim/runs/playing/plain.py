"""Plain Python, which only one thread of a process can run at a time, in several processes.

This process plays all along, and each worker joins in once it has started, so no run waits for one.
A piece that fails there is played again here, which gives the error with its traceback.
"""

import io
import os
import queue
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from skipbo_sim.runs.playing.pieces import Job, Piece
from skipbo_sim.runs.playing.processes import SECONDS_IDLE, WorkerProcess
from skipbo_sim.support.messages import say_once

SECONDS_FOR_A_WORKER = 1.0  # One is started for so much play, which is what starting takes.
_seconds_played, _last_played = 0.0, 0.0


class _Answer(NamedTuple):
    deals: range
    piece: Piece[Any] | None = None  # None if it failed in a worker.
    out: str = ""  # What was printed there.
    errors: str = ""


def _seconds_of_late(more: float) -> float:
    """How long plain Python has played since the last long pause: tools play many short runs."""
    global _seconds_played, _last_played
    paused = time.monotonic() - _last_played - more > SECONDS_IDLE
    _seconds_played, _last_played = more + _seconds_played * (not paused), time.monotonic()
    return _seconds_played


@contextmanager
def _quietly() -> Iterator[None]:
    """What loading the bots prints, the parent has said."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        yield


def _get_ready(job: Job[Any], cwd: Path) -> None:
    with _quietly():
        os.chdir(cwd)
        job.check_this_process()


def _play_there(job: Job[Any], deals: range, file: Path) -> _Answer:
    with _quietly():
        batch = job.batch(deals)
    batch.keep_watched_in(np.memmap(file, batch.watched, "r+", shape=()))
    piece, out, errors = None, io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(errors), suppress(Exception):
        piece = job.play(deals, batch)
    batch.state["table"]["players"] = 0  # No game is under way, so none is stuck.
    return _Answer(deals, piece, out.getvalue(), errors.getvalue())


class PlainPlay:
    """Plays one job's pieces in up to `most` processes, of which this is one.

    Each has a thread here, which takes the next deals whenever that process is free.
    """

    def __init__(self, most: int, *, ordered: bool) -> None:
        self._most, self._ordered = most, ordered
        self._lock, self._taken, self._hired = threading.Lock(), 0, 0
        self._answers = queue.SimpleQueue[Future[_Answer] | None]()  # None once all are taken.
        self._playing: set[WorkerProcess] = set()
        self._has_helped = False
        self._closed = Future[None]()

    def pieces(
        self, job: Job[Any], cuts: Iterator[range], deals_left: Callable[[], int]
    ) -> Iterator[Piece[Any]]:
        threading.Thread(target=self._play_here, args=(job, cuts, deals_left), daemon=True).start()
        answered, all_are_taken = 0, False
        while not (all_are_taken and answered == self._taken):
            if (answer := self._answers.get()) is None:
                all_are_taken = True
                continue
            (deals, piece, out, errors), answered = answer.result(), answered + 1
            if job.supervisor.stopped:
                return
            if piece:
                _seconds_of_late(piece.seconds)
                print(out, end="")  # From here, it reaches a notebook's cell.
                print(errors, end="", file=sys.stderr)
            yield piece or job.play(deals)

    def _turns(self, cuts: Iterator[range]) -> Iterator[tuple[range, Future[_Answer]]]:
        """The next deals that nobody has taken, and where their answer goes."""
        while True:
            answer = Future[_Answer]()
            with self._lock:
                if (deals := next(cuts, None)) is None:
                    return
                self._taken += 1
                if self._ordered:
                    self._answers.put(answer)
                else:
                    answer.add_done_callback(self._answers.put)
            yield deals, answer

    def _play_here(
        self, job: Job[Any], cuts: Iterator[range], deals_left: Callable[[], int]
    ) -> None:
        seconds_a_deal = 0.0
        for deals, answer in self._turns(cuts):
            try:
                if left := deals_left():
                    self._hire(
                        job, cuts, _seconds_of_late(0) + seconds_a_deal * (left + len(deals))
                    )
                piece = job.play(deals)
            except BaseException as error:
                answer.set_exception(error)
                return
            answer.set_result(_Answer(deals, piece))
            seconds_a_deal = piece.seconds / len(deals)
        self._answers.put(None)

    def _hire(self, job: Job[Any], cuts: Iterator[range], seconds: float) -> None:
        with self._lock:
            while self._hired < min(int(seconds / SECONDS_FOR_A_WORKER), self._most - 1):
                self._hired += 1
                threading.Thread(target=self._help, args=(job, cuts), daemon=True).start()

    def _help(self, job: Job[Any], cuts: Iterator[range]) -> None:
        try:
            worker = WorkerProcess.hired()
            ready = worker.submit(_get_ready, job, Path.cwd())
            if ready in wait([ready, self._closed], return_when=FIRST_COMPLETED).done:
                ready.result()
                self._has_helped = True
                self._feed(worker, job, cuts)
            worker.release()
        except Exception as error:  # It died, plays otherwise, or could not be started.
            if self._has_helped:  # Another takes its place.
                with self._lock:
                    self._hired -= 1
            elif not job.supervisor.stopped:
                say_once(f"Plain Python plays on one core, since worker processes failed: {error}")
                self._most = 1

    def _feed(self, worker: WorkerProcess, job: Job[Any], cuts: Iterator[range]) -> None:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for deals, answer in self._turns(cuts):
                result = _Answer(deals)
                try:
                    result = self._played_by(worker, job, deals, Path(folder, str(deals.start)))
                finally:
                    answer.set_result(result)
                job.supervisor.wait_for_room()

    def _played_by(self, worker: WorkerProcess, job: Job[Any], deals: range, file: Path) -> _Answer:
        """Through the file, progress, Ctrl-C and a stuck bot's game are seen across processes."""
        twin = job.batch(deals)
        twin.keep_watched_in(np.memmap(file, twin.watched, "w+", shape=()))
        job.supervisor.watch(job.plan, twin)
        self._playing.add(worker)
        try:
            return worker.submit(_play_there, job, deals, file).result()
        finally:
            self._playing.discard(worker)
            job.supervisor.forget(twin)
            with suppress(OSError):
                file.unlink()

    def close(self) -> None:
        """End the workers that have not stopped, since they are stuck."""
        self._closed.set_result(None)
        for worker in list(self._playing):
            worker.end_if_busy()
