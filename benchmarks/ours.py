"""What is timed of the package, and of the C baseline beside it."""

import json
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import polars as pl

import skipbo_sim as sim
from benchmarks.timing import Timing
from skipbo_sim.analysis.catalogue import questions_for
from skipbo_sim.runs.parts import encode
from skipbo_sim.runs.plan import make_plan
from skipbo_sim.runs.play import batch_of

_STANDARD_ERRORS = 4.5


def simulating(game: str, bot: str, games: int, **options: Any) -> Timing:
    """Through `simulate`: every move checked, every game recorded and stored."""
    began = time.perf_counter()
    run = sim.simulate(game, bot, games, **options)
    seconds = time.perf_counter() - began
    return Timing(seconds, games, run.games.select(pl.sum("moves")).collect().item())


def build_baseline(folder: Path) -> Path:
    source, program = Path(__file__).with_name("baseline.c"), folder / "baseline"
    subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
    return program


def _baseline_means(program: Path, games: int) -> dict[str, Any]:
    return json.loads(subprocess.check_output([program, str(games), "1"]))


def baseline(program: Path, copies: int, games: int) -> Timing:
    """Several copies at once show what the machine's cores give together."""
    with ThreadPoolExecutor(copies) as pool:
        each = list(pool.map(_baseline_means, [program] * copies, [games] * copies))
    seconds = statistics.harmonic_mean([means["seconds"] for means in each])
    return Timing(seconds, copies * games, round(each[0]["moves"] * copies * games))


def check_baseline(program: Path, games: int) -> None:
    """It is a yardstick only if it plays the same game."""
    means, run = _baseline_means(program, games), sim.simulate(games=games)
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
            raise SystemExit(f"The baseline's {name} is {means[name]}, and ours {column.mean()}.")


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


def stored_tables(run: sim.Run) -> list[str]:
    """The tables that need no replay."""
    replaying = {question.name for question in questions_for(run._stored) if question.observer}
    return [name for name in run.tables if name not in replaying]


def tabulating(folder: Path, name: str | None, games: int) -> Timing:
    """From the files on: one table, or with no name all that are made from stored rows."""
    began = time.perf_counter()
    run = sim.load(folder)
    for table in [name] if name else stored_tables(run):
        run.table(table)
    return Timing(time.perf_counter() - began, games)
