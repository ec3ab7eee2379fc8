"""Who plays the games: this machine's threads, or whatever joblib is set up to use."""

import copy
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from multiprocessing import parent_process
from typing import Any

import joblib
from joblib.parallel import ThreadingBackend, get_active_backend

from skipbo_sim.runs.cluster.connection import connected
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.messages import say
from skipbo_sim.support.options import whole_number

MAX_JOBS = 1024


@dataclass(frozen=True)
class Workers:
    jobs: int | None = None  # None or -1 for all cores.
    scheduler: str | None = None
    cluster: Any = field(default=None, compare=False, repr=False)  # Its backend, once reached.

    def __post_init__(self) -> None:
        if self.jobs not in (None, -1):
            whole_number("jobs", self.jobs, 1, MAX_JOBS)
        if not isinstance(self.scheduler, str | None) or self.scheduler == "":
            raise InputError(
                f"A scheduler is written tcp://HOST:PORT, not {shown(self.scheduler)}."
            )

    @property
    def options(self) -> dict[str, object]:
        """What was asked for, by the names that the command and `simulate` share."""
        return {"jobs": self.jobs, "scheduler": self.scheduler}

    @property
    def _jobs_asked(self) -> int:
        """Of us, or else of joblib. Given `prefer`, it would say 1 where nobody has set any."""
        return self.jobs or get_active_backend()[1] or -1

    @property
    def threads(self) -> int:
        """For work that stays on this machine."""
        return ThreadingBackend().effective_n_jobs(self._jobs_asked)

    @property
    def processes(self) -> int:
        """For plain Python. 0 where the user has chosen a backend, and 1 in a process of theirs."""
        usual, asked = get_active_backend()[0], get_active_backend(prefer="threads")[0]
        is_chosen = self.cluster or self.scheduler or type(usual) is type(asked)
        if is_chosen:
            return 0
        return 1 if parent_process() else min(self.threads, joblib.cpu_count())

    @contextmanager
    def reached(self) -> Iterator["Workers"]:
        """Connect to the cluster, if there is one, and check it. The result stays connected."""
        configured = get_active_backend()[0]
        if self.cluster or not (self.scheduler or hasattr(configured, "client")):
            yield self
            return
        with ExitStack() as stack:
            client = self.scheduler and stack.enter_context(connected(self.scheduler))
            from skipbo_sim.runs.cluster.backend import ClusterBackend

            if client:
                cluster = ClusterBackend(client)
            else:
                patience = configured.wait_for_workers_timeout
                cluster = ClusterBackend(configured.client, patience, **configured.submit_kwargs)
            cluster.check()
            yield replace(self, cluster=cluster)

    @contextmanager
    def pool(self, *, ordered: bool = False) -> Iterator[tuple[Any, int]]:
        """A joblib Parallel that returns a generator, and how many tasks it runs at once."""
        with self.reached() as workers:
            # Threads, because the compiled loop releases the GIL and nothing need be pickled.
            # A copy, because a pool that was stopped early may still be winding down.
            backend = copy.copy(workers.cluster or get_active_backend(prefer="threads")[0])
            jobs = self._jobs_asked
            if not backend.supports_return_generator:
                raise InputError(
                    f"joblib's {type(backend).__name__} can't hand back games as they finish."
                    " Use 'threading', 'loky' or 'dask'."
                )
            returning = "generator" if ordered else "generator_unordered"
            parallel = joblib.Parallel(jobs, backend, return_as=returning, batch_size=1)
            try:
                yield parallel, backend.effective_n_jobs(jobs)
            except BaseException:
                if not getattr(backend, "uses_threads", False):
                    with suppress(AttributeError):  # loky, if it has no processes just now.
                        backend.abort_everything(ensure_ready=False)
                raise

    @contextmanager
    def stopping(self, stop: Callable[[], list[str]]) -> Iterator[None]:
        """After an error or Ctrl-C, call `stop` on the other machines, and say what it returns."""
        try:
            yield
        except BaseException:
            for sentences in self.cluster.on_each_worker(stop) if self.cluster else ():
                for sentence in sentences:
                    say(sentence)
            raise
