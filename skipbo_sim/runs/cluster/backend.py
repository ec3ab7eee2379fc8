"""joblib's Dask backend, mended where a long run would hang or go astray. Imports Dask."""

import asyncio
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Any

import cloudpickle
from distributed import KilledWorker
from joblib._dask import DaskDistributedBackend

from skipbo_sim.runs.cluster.connection import build, call_if_same_build, check_cluster
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.messages import say

_SECONDS_FOR_A_WORKER = 3
_SECONDS_TO_ANSWER = 1


class ClusterBackend(DaskDistributedBackend):
    def __init__(self, client: Any, patience: float = _SECONDS_FOR_A_WORKER, **submit: Any) -> None:
        super().__init__(client=client, wait_for_workers_timeout=patience, **submit)

    def __copy__(self) -> "ClusterBackend":
        return ClusterBackend(self.client, self.wait_for_workers_timeout, **self.submit_kwargs)

    def check(self) -> None:
        self.effective_n_jobs(-1)
        check_cluster(self.client)

    def effective_n_jobs(self, n_jobs: int) -> int:
        threads = 0
        with suppress(TimeoutError):
            threads = super().effective_n_jobs(n_jobs)
        if not threads:
            address = self.client.scheduler.address
            raise InputError(
                f"The Dask scheduler at {address} has no workers. Start some: dask worker {address}"
            )
        return max(2, threads)  # For one, joblib would play on this machine instead.

    def start_call(self) -> None:
        super().start_call()
        self.client.loop.add_callback(self._watch_workers)

    async def _watch_workers(self) -> None:
        had_workers = True
        try:
            while self._continue:
                has_workers = bool(await self.client.scheduler.ncores())
                if had_workers and not has_workers:
                    say("The cluster has no workers left. Waiting for one to join.")
                had_workers = has_workers
                await asyncio.sleep(1)
        except Exception:  # A result that was on its way when the scheduler died never comes.
            for waiting in list(self._results.values())[:1]:
                waiting.set_exception(CancelledError())

    def submit(self, func: Any, callback: Any = None) -> Future[Any]:
        # As bytes, a task is opened only by a worker, and only once its version is checked.
        func.items = [
            (call_if_same_build, (build(), cloudpickle.dumps(task)), {}) for task in func.items
        ]
        # joblib calls back only with results, and would wait for ever for a task that Dask gave up.
        future = super().submit(func, lambda result: None)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, out: Future[Any]) -> Any:
        outcome = out.exception() or out.result()
        if isinstance(outcome, KilledWorker):
            raise ConnectionError("Dask gave up on some games, as their workers kept dying.")
        if isinstance(outcome, CancelledError | asyncio.CancelledError):
            raise ConnectionError("The Dask scheduler was lost, or dropped the work.")
        if isinstance(outcome, ImportError):
            raise InputError(f"A Dask worker lacks a package ({outcome}). Install it there.")
        return super().retrieve_result_callback(outcome)  # Raises what the task raised.

    def abort_everything(self, ensure_ready: bool = True) -> None:
        async def cancel() -> None:
            with suppress(Exception):  # The scheduler may be gone.
                await self.client.cancel(list(self._results), asynchronous=True)

        with suppress(RuntimeError):  # The client may be closed.
            self.client.loop.add_callback(cancel)

    def on_each_worker(self, function: Callable[[], Any]) -> list[Any]:
        """What `function` returns on the workers, if they answer at once."""
        with suppress(Exception):
            client, seconds = self.client, _SECONDS_TO_ANSWER
            answers = client.sync(client.run, function, on_error="ignore", callback_timeout=seconds)
            return list(answers.values())
        return []
