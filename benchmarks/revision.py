"""Another revision of the package, and what is timed both of it and of this checkout."""

import inspect
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from benchmarks.timing import Timing

ROOT = Path(__file__).parent.parent
RELEASE = "db1aa2d"

Caller: TypeAlias = Callable[..., Any]  # (function, *arguments): calls it in some revision.


def checked_out(revision: str) -> Path:
    """A folder with its package. That is kept, and with it its compiled code."""
    asking = ["git", "rev-parse", "--verify", "--short", f"{revision}^{{commit}}"]
    commit = subprocess.check_output(asking, cwd=ROOT, text=True).strip()
    folder = ROOT / ".venv" / "revisions" / commit
    folder.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", commit, "skipbo_sim"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def here(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


def serve() -> None:
    """Answer the calls of `release_process`, until it closes the pipe."""
    while sys.stdin.buffer.peek():
        function, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(function(*arguments), sys.stdout.buffer)
        sys.stdout.buffer.flush()


@contextmanager
def release_process() -> Iterator[Caller]:
    """Unlike a pool's process, it doesn't import the script, which may need today's package."""
    command = sys.executable, "-c", "from benchmarks.revision import serve; serve()"
    # `-c` looks for the package in its own folder first.
    place = {"cwd": checked_out(RELEASE), "env": os.environ | {"PYTHONPATH": str(ROOT)}}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **place) as child:

        def call(function: Callable[..., Any], *arguments: Any) -> Any:
            pickle.dump((function, arguments), child.stdin)
            child.stdin.flush()
            return pickle.load(child.stdout)

        yield call


def _without_luck(simulate: Callable[..., Any]) -> dict[str, bool]:
    """Options that time the games alone, in any revision."""
    return {"luck": False} if "luck" in inspect.signature(simulate).parameters else {}


def cpu_seconds_a_game(
    bot: str, game: str, players: int, rules: Any, games: int, seed: int
) -> float:
    """With that bot in every seat. What a run costs whatever its length is taken off."""
    import skipbo_sim as sim

    options = {"players": players, "rules": rules, "seed": seed} | _without_luck(sim.simulate)

    def seconds(games: int) -> float:
        began = time.process_time()
        sim.simulate(game, bot, games, jobs=1, **options)
        return time.process_time() - began

    seconds(1)  # Compiles.
    return (seconds(games + 1) - seconds(1)) / games


def simulating(game: str, bot: str, games: int, **options: Any) -> Timing:
    """Through `simulate`: every move checked, every game recorded and stored."""
    import polars as pl

    import skipbo_sim as sim  # Whichever this process has.

    options, began = _without_luck(sim.simulate) | options, time.perf_counter()
    run = sim.simulate(game, bot, games, **options)
    seconds = time.perf_counter() - began
    return Timing(seconds, games, run.games.select(pl.sum("moves")).collect().item())


def first_run(game: str, bot: str, _: int) -> Timing:
    """The whole command, with an empty compile cache."""
    import skipbo_sim as sim

    run = "run", "--game", game, "--bots", bot, "--games", "100"
    command = sys.executable, "-m", "skipbo_sim", *run
    home = Path(sim.__file__).parent.parent  # `-m` looks there first.
    with tempfile.TemporaryDirectory() as empty:
        cold, began = os.environ | {"NUMBA_CACHE_DIR": empty}, time.perf_counter()
        subprocess.run(command, cwd=home, env=cold, capture_output=True, check=True)
        return Timing(time.perf_counter() - began)
