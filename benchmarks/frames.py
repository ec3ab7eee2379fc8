"""What a query of all moves costs, beside playing them."""

import functools
import sys
import tempfile
import time

import polars as pl

import skipbo_sim as sim
from benchmarks.commands import Cost, cost_of
from benchmarks.timing import Timing

_SUM = """
import sys, polars as pl, skipbo_sim as sim
sim.load(sys.argv[1]).moves().select(pl.sum("cost")).collect(engine="streaming")
"""


def summing(games: int) -> Timing:
    run = sim.simulate(bots="greedy", games=games)
    began = time.perf_counter()
    run.moves().select(pl.sum("cost")).collect(engine="streaming")
    return Timing(time.perf_counter() - began, games)


def cost_of_summing(games: int) -> Cost:
    """In a process of its own, on a stored Jackpot run."""
    with tempfile.TemporaryDirectory() as folder:
        sim.simulate(bots="greedy", games=games, out=folder)
        return cost_of(sys.executable, "-c", _SUM, folder)


@functools.cache
def _run_of(game: str, bot: str, games: int) -> sim.Run:
    return sim.simulate(game, bot, games, keep_moves=True, luck=False)


def summing_kept_moves(games: int) -> Timing:
    run = _run_of("jackpot", "master", games)
    began = time.perf_counter()
    run.moves().select(pl.sum("cost")).collect(engine="streaming")
    return Timing(time.perf_counter() - began, games)


def asking_what_if(moments: int) -> Timing:
    """Of a run of the default size, all of whose moves are searched for the moments."""
    run = _run_of("jackpot", "planner", 100_000)
    began = time.perf_counter()
    sim.what_if(run, "miser", pl.col("is_buy"), "cost", positions=moments)
    return Timing(time.perf_counter() - began, moments)


def bytes_for_a_game(game: str, games: int = 50_000) -> float:
    files = _run_of(game, "planner", games)._stored.folder.rglob("*.*")
    return sum(file.stat().st_size for file in files) / games
