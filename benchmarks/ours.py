"""What is timed of the package, and of the C baseline beside it."""

import json
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import polars as pl

import skipbo_sim as sim
from benchmarks.revision import ROOT
from benchmarks.timing import Timing
from skipbo_sim.analysis.catalogue import questions_for
from skipbo_sim.runs.format.parts import encode
from skipbo_sim.runs.plan import make_plan
from skipbo_sim.runs.playing.pieces import batch_of

_STANDARD_ERRORS = 4.5


def starting_workers(bot: str, games: int) -> Timing:
    """A run of a plain bot in a program of its own: a worker process would start no workers."""
    code = (
        "from benchmarks.revision import simulating\n"
        f"simulating('jackpot', {bot!r}, 1)\nprint(*simulating('jackpot', {bot!r}, {games}))"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    seconds, *counts = done.stdout.split()
    return Timing(float(seconds), *map(int, counts))


def baseline_in(folder: Path) -> Path:
    source, program = Path(__file__).with_name("baseline.c"), folder / "baseline"
    subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
    _check_baseline(program, 200_000)
    return program


def _baseline_means(program: Path, games: int) -> dict[str, Any]:
    return json.loads(subprocess.check_output([program, str(games), "1"]))


def baseline(program: Path, copies: int, games: int) -> Timing:
    """Several copies at once show what the machine's cores give together."""
    games = max(games // copies, 1000)
    with ThreadPoolExecutor(copies) as pool:
        each = list(pool.map(_baseline_means, [program] * copies, [games] * copies))
    seconds = statistics.harmonic_mean([means["seconds"] for means in each])
    return Timing(seconds, copies * games)


def _check_baseline(program: Path, games: int) -> None:
    """It is a yardstick only if it plays the same game."""
    means, run = _baseline_means(program, games), sim.simulate(bots="greedy", games=games)
    of_players = run.players.group_by("game").agg(
        pl.sum("buys", "chips_spent", "chips_won", "jackpots")
    )
    ours = (
        run.games.join(of_players, on="game")
        .collect()
        .with_columns(
            first_seat_wins=pl.col("winner").eq_missing(1), unfinished=pl.col("winner").is_null()
        )
    )
    for name in means.keys() - {"seconds"}:
        column = ours[name].cast(pl.Float64).to_numpy()
        # A floor, for an event so rare that one of the two programs may not have met it.
        reach = _STANDARD_ERRORS * max(column.std() * (2 / games) ** 0.5, 1 / games)
        if abs(column.mean() - means[name]) > reach:
            raise RuntimeError(f"The baseline's {name} is {means[name]}, and ours {column.mean()}.")


def applying(times: int) -> Timing:
    state = sim.new_game()
    move = state.legal_moves()[0]
    began = time.perf_counter()
    for _ in range(times):
        state.apply(move)
    return Timing(time.perf_counter() - began, times)


def writing_parquet(games: int) -> Timing:
    plan = make_plan("jackpot", "greedy", games)
    batch = batch_of(plan, 0, plan.seatings(0, plan.deals))
    batch.play()
    began = time.perf_counter()
    encode(plan, batch)
    return Timing(time.perf_counter() - began, games)


def tabulating(folder: Path, games: int) -> Timing:
    """From the files on, all the tables that need no replay."""
    began = time.perf_counter()
    run = sim.load(folder)
    replaying = {question.name for question in questions_for(run._stored) if question.is_by_name}
    for table in set(run.tables) - replaying:
        run.table(table)
    return Timing(time.perf_counter() - began, games)
