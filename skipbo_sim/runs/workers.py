"""Who plays the games: this machine's threads, or whatever joblib is set up to use."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

import joblib

from skipbo_sim.core.options import whole_number
from skipbo_sim.runs.cluster import joined

MAX_JOBS = 1024


@dataclass(frozen=True)
class Workers:
    jobs: int | None = None  # None or -1 for all cores.
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs not in (None, -1):
            whole_number("jobs", self.jobs, 1, MAX_JOBS)

    @contextmanager
    def reached(self) -> Iterator["Workers"]:
        """Connect to the scheduler, if there is one, for as long as the result is used."""
        with joined(self.scheduler) if self.scheduler else nullcontext():
            yield Workers(self.jobs)

    @contextmanager
    def pool(self, *, ordered: bool = False) -> Iterator[tuple[Any, int]]:
        """A joblib Parallel that returns a generator, and how many tasks it runs at once."""
        with self.reached():
            backend, configured = joblib.parallel.get_active_backend(prefer="threads")
            jobs = self.jobs or configured or -1
            # Threads, because the compiled loop releases the GIL and nothing need be pickled.
            parallel = joblib.Parallel(
                n_jobs=jobs,
                prefer="threads",
                batch_size=1,
                return_as="generator" if ordered else "generator_unordered",
            )
            yield parallel, max(1, backend.effective_n_jobs(jobs))
