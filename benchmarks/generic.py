"""Whether code compiled for a generic CPU plays the rows that code for this one does."""

import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

BOTS, GAMES = ["master", "planner", "greedy", "random"], 400


def _digest(game: str) -> str:
    import skipbo_sim as sim

    run = sim.simulate(game, BOTS, GAMES, jobs=1, luck=True)
    rows = [frame.collect().rows() for frame in (run.games, run.players)]
    return hashlib.sha256(repr(rows).encode()).hexdigest()


def _digests(game: str) -> set[bytes]:
    command = sys.executable, "-m", __name__, game
    cpus = {}, {"NUMBA_CPU_NAME": "generic"}
    return {subprocess.check_output(command, env=os.environ | cpu) for cpu in cpus}


def check(games: list[str]) -> None:
    """Nothing is timed, so the games compile side by side."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for game, digests in zip(games, pool.map(_digests, games), strict=True):
            if len(digests) > 1:
                raise RuntimeError(f"Compiled for a generic CPU, {game} gives other rows.")


if __name__ == "__main__":
    print(_digest(sys.argv[1]))
