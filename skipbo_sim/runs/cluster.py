"""Reaching a Dask cluster, and making sure that it would play the same games as this machine."""

import functools
import hashlib
import logging
import platform
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cloudpickle

from skipbo_sim.core.errors import InputError, shown
from skipbo_sim.core.version import __version__

_SECONDS_TO_CONNECT = 3
_PACKAGE = Path(__file__).parent.parent
_WAY_OUT = "Install the same on every machine, and restart Dask there."


@functools.cache
def build() -> str:
    """The version, and a digest of the code that plays and records: commits share a version."""
    digest = hashlib.sha256()
    for layer in ("core", "games", "runs"):
        for source in sorted((_PACKAGE / layer).rglob("*.py"), key=Path.as_posix):
            digest.update(source.read_text(encoding="utf-8").encode())
    return f"skipbo-sim {__version__} (code {digest.hexdigest()[:8]})"


def _require(who: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        raise InputError(f"{who} has {theirs}, and this machine has {ours}. {_WAY_OUT}")


def call_if_same_build(callers: str, task: bytes) -> Any:
    """Runs on a worker, which may have joined after the cluster was checked."""
    _require("A Dask worker", build(), callers)
    function, args, kwargs = cloudpickle.loads(task)
    return function(*args, **kwargs)


def _python(version: str) -> str:
    return "Python " + ".".join(version.split(".")[:2])


def check_cluster(client: Any) -> None:
    """Dask reports the versions by itself, so this works where skipbo-sim is not installed."""
    found = client.get_versions(packages=["skipbo_sim"])
    machines = {f"The Dask worker at {address}": of for address, of in found["workers"].items()}
    for who, has in {**machines, "The Dask scheduler": found["scheduler"]}.items():
        version = has["packages"]["skipbo_sim"]
        _require(who, _python(has["host"]["python"]), _python(platform.python_version()))
        theirs = f"skipbo-sim {version}" if version else "no skipbo-sim"
        _require(who, theirs, f"skipbo-sim {__version__}")
    for address, theirs in client.run(build, on_error="ignore").items():
        _require(f"The Dask worker at {address}", theirs, build())


@contextmanager
def _without_dasks_log() -> Iterator[None]:
    """Dask logs a traceback for each thing that we report in a sentence."""
    log = logging.getLogger("distributed")
    level = log.level
    log.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        log.setLevel(level)


@contextmanager
def connected(scheduler: str) -> Iterator[Any]:
    """A Dask client."""
    try:
        from distributed import Client
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        raise InputError(
            "A scheduler needs Dask. In the project's folder, run: pip install '.[cluster]'"
        ) from None
    with _without_dasks_log():
        try:
            with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
                client = Client(scheduler, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except Exception as error:  # Which kind depends on what is wrong with the address.
            raise InputError(
                f"Can't reach a Dask scheduler at {shown(scheduler)} ({error}). Give the address"
                " that `dask scheduler` printed, as tcp://HOST:PORT."
            ) from None
        try:
            yield client
        finally:
            client.close()
