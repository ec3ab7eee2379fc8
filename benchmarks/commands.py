"""Whole commands, from start to exit: their time and their peak memory."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import Timing

OUR_COMMAND = (sys.executable, "-m", "skipbo_sim")
WARM_RUN = (*OUR_COMMAND, "run", "--bots", "greedy", "--games", "1000")
BARE_IMPORT = (sys.executable, "-c", "import numba, polars, pandas")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


# A child's peak memory starts from its parent's, so a process that loads nothing is the parent.
_PARENT = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], capture_output=True, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def cost_of(*command: str | Path) -> Cost:
    parent = [sys.executable, "-c", _PARENT, *command]
    seconds, kibibytes = subprocess.check_output(parent).split()
    return Cost(float(seconds), int(kibibytes) * 1024 / 1e6)


def starting(command: tuple[str, ...], times: int) -> Timing:
    return Timing(sum(cost_of(*command).seconds for _ in range(times)), times)


def long_run(games: int) -> tuple[dict[str, Cost], float]:
    """What each command costs on so many Jackpot games, and the bytes on disk per game."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, run = (
            Path(scratch, "run"),
            (*OUR_COMMAND, "run", "--bots", "greedy", "--games", str(games)),
        )
        costs = {
            "run --out": cost_of(*run, "--out", folder),
            "analyze": cost_of(*OUR_COMMAND, "analyze", folder),
            "report": cost_of(*OUR_COMMAND, "report", folder, "--out", Path(scratch, "run.pdf")),
            "run": cost_of(*run),
        }
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    return costs, size / games
