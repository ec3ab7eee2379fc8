"""The release in an environment of its own, and what is timed both of it and of this checkout."""

import functools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.timing import Timing

COMMIT, NAME = "670f72d", "version 0.1.0"
ROOT = Path(__file__).parent.parent


@functools.cache
def python_of_release(folder: Path) -> str:
    """Installs it there with its own pinned libraries, unless that has been done."""
    python, installed = folder.absolute() / "bin" / "python", folder / f".{COMMIT}"
    if not installed.exists():
        print(f"Installing {NAME} in {folder}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as source:
            archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
            subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
            install = python, "-I", "-m", "pip", "install", "--quiet"
            subprocess.run([*install, "-c", "constraints.txt", "."], cwd=source, check=True)
        installed.touch()
    return str(python)


def simulating(game: str, bot: str, games: int, **options: Any) -> Timing:
    """Through `simulate`: every move checked, every game recorded and stored."""
    import polars as pl

    import skipbo_sim as sim  # Whichever this process has.

    began = time.perf_counter()
    run = sim.simulate(game, bot, games, **options)
    seconds = time.perf_counter() - began
    return Timing(seconds, games, run.games.select(pl.sum("moves")).collect().item())


def first_run(game: str, _: int) -> Timing:
    """The whole command, with an empty compile cache."""
    import skipbo_sim as sim

    command = sys.executable, "-m", "skipbo_sim", "run", "--game", game, "--games", "1000"
    home = Path(sim.__file__).parent.parent  # `-m` looks there first.
    with tempfile.TemporaryDirectory() as empty:
        cold, began = os.environ | {"NUMBA_CACHE_DIR": empty}, time.perf_counter()
        subprocess.run(command, cwd=home, env=cold, capture_output=True, check=True)
        return Timing(time.perf_counter() - began)
