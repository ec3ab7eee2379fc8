"""What a query of all moves costs, beside playing them."""

import sys
import tempfile
import time

import polars as pl

import skipbo_sim as sim
from benchmarks.commands import Cost, cost_of
from benchmarks.timing import Timing

# A column that each game's own code works out for every move.
_COLUMNS = {"jackpot": "cost", "classic": "stock_left", "skipbuno": "wilds"}
_SUM = """
import sys, polars as pl, skipbo_sim as sim
sim.load(sys.argv[1]).moves().select(pl.sum("cost")).collect(engine="streaming")
"""


def summing(game: str, games: int) -> Timing:
    run = sim.simulate(game, "greedy", games)
    began = time.perf_counter()
    run.moves().select(pl.sum(_COLUMNS[game])).collect(engine="streaming")
    return Timing(time.perf_counter() - began, games)


def cost_of_summing(games: int) -> Cost:
    """In a process of its own, on a stored Jackpot run."""
    with tempfile.TemporaryDirectory() as folder:
        sim.simulate(bots="greedy", games=games, out=folder)
        return cost_of(sys.executable, "-c", _SUM, folder)
