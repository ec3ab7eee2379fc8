"""Playing on a Dask cluster, through joblib's backend for it."""

from collections.abc import Iterator
from contextlib import contextmanager

import joblib

from skipbo_sim.core.errors import InputError

_SECONDS_TO_CONNECT = 5


@contextmanager
def joined(scheduler: str) -> Iterator[None]:
    """Send joblib's work to that scheduler."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "A scheduler needs Dask. In the project's folder, run: pip install '.[cluster]'"
        ) from None
    try:
        client = Client(scheduler, timeout=_SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        raise InputError(f"Can't reach a Dask scheduler at {scheduler}: {error}") from None
    with client, joblib.parallel_config(backend="dask", client=client):
        yield
