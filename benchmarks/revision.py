"""Another revision of the package, and what is timed both of it and of this checkout."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.timing import Timing

ROOT = Path(__file__).parent.parent


def checked_out(revision: str) -> Path:
    """A folder with its package. That is kept, and with it its compiled code."""
    asking = ["git", "rev-parse", "--verify", "--short", f"{revision}^{{commit}}"]
    commit = subprocess.check_output(asking, cwd=ROOT, text=True).strip()
    folder = ROOT / ".venv" / "revisions" / commit
    folder.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", commit, "skipbo_sim"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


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

    run = "run", "--game", game, "--bots", "planner", "--games", "1000"
    command = sys.executable, "-m", "skipbo_sim", *run
    home = Path(sim.__file__).parent.parent  # `-m` looks there first.
    with tempfile.TemporaryDirectory() as empty:
        cold, began = os.environ | {"NUMBA_CACHE_DIR": empty}, time.perf_counter()
        subprocess.run(command, cwd=home, env=cold, capture_output=True, check=True)
        return Timing(time.perf_counter() - began)
