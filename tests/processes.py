"""The command as a real process, and stored runs as things to compare."""

import gc
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import polars as pl
from polars.testing import assert_frame_equal

ROOT = Path(__file__).parent.parent
PATIENCE = 300  # Seconds until a process counts as hung: enough to compile on a busy machine.

# Python to run before the command, so that even a short run has many parts.
SMALL_PARTS = "import skipbo_sim.runs.playing.play as play; play.MAX_PIECE_GAMES = 100"


@contextmanager
def running(*arguments, env=None, **options):
    """A Python process that can import this checkout. It doesn't outlive the block."""
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options},
    )
    with process:
        try:
            yield process
        finally:
            process.kill()


def started(*arguments, first="", **options):
    """`skipbo-sim` with those arguments, after the Python in `first`."""
    # A shell's background jobs, as CI's may be, inherit deafness to Ctrl-C.
    hear = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    code = f"{hear}\n{first}\nfrom skipbo_sim.cli import main; main()"
    return running("-c", code, *arguments, **options)


def finished(*arguments, **options):
    with started(*arguments, **options) as process:
        out, err = process.communicate(timeout=PATIENCE)
    return subprocess.CompletedProcess(arguments, process.returncode, out, err)


def wait_until(happened, process=None):
    deadline = time.monotonic() + PATIENCE
    while not happened():
        assert time.monotonic() < deadline, "it never happened"
        assert process is None or process.poll() is None, process.communicate()
        time.sleep(0.002)


def wait_until_removed(*temporary_folders):
    def are_removed():
        pl.LazyFrame().collect()  # polars lets go of a query's objects when it is next called.
        gc.collect()
        return not any(folder.exists() for folder in temporary_folders)

    wait_until(are_removed)


def parts_in(folder):
    return sorted((folder / "parts").glob("*.parquet"))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def assert_same_games(run, other):
    """Row for row, and tally for tally."""
    assert_frame_equal(run._stored.stored_rows(), other._stored.stored_rows(), check_exact=True)
    np.testing.assert_equal(run._stored.tallies, other._stored.tallies)
