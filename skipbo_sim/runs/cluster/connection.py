"""Reaching a Dask cluster, and making sure that it would play the same games as this machine."""

import functools
import hashlib
import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cloudpickle

from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.shell import command_line
from skipbo_sim.support.version import __version__

_SECONDS_TO_CONNECT = 5
_DASKS_LOGS = "distributed", "distributed.client", "tornado.application"
_PACKAGE = Path(__file__).parents[2]
_WAY_OUT = "Install the same on every machine, and restart Dask there."


@functools.cache
def build() -> str:
    """The version, and a digest of all our code and networks: commits share a version."""
    digest = hashlib.sha256()
    for file in sorted([*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.npz")], key=Path.as_posix):
        # Git may have changed the ends of lines. An editor's hidden files are not ours.
        if not any(part.startswith(".") for part in file.relative_to(_PACKAGE).parts):
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    python = f"Python {sys.version_info.major}.{sys.version_info.minor}"  # Bots travel as bytecode.
    return f"skipbo-sim {__version__} (code {digest.hexdigest()[:8]}) on {python}"


def _require(who: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        raise InputError(f"{who} has {theirs}, and this machine has {ours}. {_WAY_OUT}")


def call_if_same_build(callers: str, task: bytes) -> Any:
    """Runs on a worker, which may have joined after the cluster was checked."""
    _require("A Dask worker", build(), callers)
    function, args, kwargs = cloudpickle.loads(task)
    return function(*args, **kwargs)


def check_cluster(client: Any) -> None:
    for address, theirs in client.run(build, on_error="return").items():
        if not isinstance(theirs, OSError):  # One that has just died is Dask's business.
            has = theirs if isinstance(theirs, str) else f"no skipbo-sim that works ({theirs!r})"
            _require(f"The Dask worker at {address}", has, build())
    try:
        client.run_on_scheduler(build)  # It plays nothing, but it unpacks each task's wrapping.
    except ImportError as error:
        _require("The Dask scheduler", f"no skipbo-sim that works ({error!r})", build())


@contextmanager
def _without_dasks_log() -> Iterator[None]:
    """Dask logs a traceback for each thing that we report in a sentence."""
    levels = {log: log.level for log in map(logging.getLogger, _DASKS_LOGS)}
    for log in levels:
        log.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for log, level in levels.items():
            log.setLevel(level)


@contextmanager
def connected(scheduler: str) -> Iterator[Any]:
    """A Dask client."""
    try:
        from distributed import Client
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        raise InputError(
            "A scheduler needs Dask. In the project's folder, run: "
            + command_line(["pip", "install", ".[cluster]"])
        ) from None
    with _without_dasks_log():
        try:
            with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
                client = Client(scheduler, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except Exception as error:  # Which kind depends on what is wrong with the address.
            raise InputError(
                f"Can't reach a Dask scheduler at {shown(scheduler)} ({str(error) or 'no answer'})."
                " Give the address that `dask scheduler` printed, as tcp://HOST:PORT."
            ) from None
        try:
            yield client
        finally:
            client.close()
