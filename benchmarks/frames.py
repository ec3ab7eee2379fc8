"""What a query of all moves costs, beside playing them: python -m benchmarks.frames"""

import argparse
import statistics
import sys
import tempfile
import time

import polars as pl

import skipbo_sim as sim
from benchmarks.commands import Cost, cost_of
from benchmarks.timing import Timing
from skipbo_sim.games import NAMES

# A column that each game's own code works out for every move.
_COLUMNS = {"jackpot": "cost", "classic": "stock_left", "skipbuno": "wilds"}
_GAMES = {"jackpot": 100_000, "classic": 30_000, "skipbuno": 10_000}
_SUM = """
import sys, polars as pl, skipbo_sim as sim
sim.load(sys.argv[1]).moves().select(pl.sum("cost")).collect(engine="streaming")
"""


def _sum_moves(run: sim.Run, game: str) -> None:
    run.moves().select(pl.sum(_COLUMNS[game])).collect(engine="streaming")


def summing(game: str, games: int) -> Timing:
    run = sim.simulate(game, "greedy", games)
    began = time.perf_counter()
    _sum_moves(run, game)
    return Timing(time.perf_counter() - began, games)


def cost_of_summing(games: int) -> Cost:
    """In a process of its own, on a stored Jackpot run."""
    with tempfile.TemporaryDirectory() as folder:
        sim.simulate(games=games, out=folder)
        return cost_of(sys.executable, "-c", _SUM, folder)


def _cpu_ratio(game: str, games: int) -> float:
    began = time.process_time()
    run = sim.simulate(game, "greedy", games)
    played = time.process_time()
    _sum_moves(run, game)
    return (time.process_time() - played) / (played - began)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.frames", description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    for game in NAMES:
        _cpu_ratio(game, 10)  # Compiles.
        ratio = statistics.median(_cpu_ratio(game, _GAMES[game]) for _ in range(repeats))
        print(f"{game}: summing takes {ratio:.1f} times the CPU time of playing (aim: at most 15)")
    few, many = (cost_of_summing(games).megabytes for games in (500_000, 5_000_000))
    print(f"Peak memory: {few:.0f} MB for 500,000 Jackpot games, and {many:.0f} MB for 5,000,000")


if __name__ == "__main__":
    main()
