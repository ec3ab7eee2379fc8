"""False alarms of every test, and coverage of every interval, where the truth is known.

    python -m benchmarks.calibration

It fails if a test, at any one size and number of players, is wrong more often than a true 5% would
be once in 1,000. docs/statistics.md sums its tables up.
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import polars as pl

import skipbo_sim as sim
from benchmarks import dice
from skipbo_sim.analysis.estimates.sums import MAX_GROUPS

RUNS_BY_GAMES = {30: 600, 100: 500, 1000: 400, 1_000_000: 250}
PLAYERS = (2, 4, 6, 10)
QUICK_CHECKS = (dice.paired, dice.means, dice.quantiles)  # These get four times the runs.
SMALL_RUNS, SMALL_RUN_GAMES = 1000, (30, 150, 300)


class Asked(NamedTuple):
    frame: Callable[[sim.Run], pl.LazyFrame]
    value: Any
    per: str | None = None


QUESTIONS = {
    "openings: `won`, of hands with one wild": Asked(lambda r: r.openings().filter(wilds=1), "won"),
    "openings: `wilds`": Asked(sim.Run.openings, "wilds"),
    "turns: `chips`": Asked(sim.Run.turns, "chips"),
    "turns: `won`, with at most 5 stock cards left": Asked(
        lambda run: run.turns().filter(pl.col("stock_left") <= 5), "won"
    ),
    "moves: `is_buy`": Asked(sim.Run.moves, "is_buy"),
    "moves: `payout` less `cost`": Asked(sim.Run.moves, pl.col("payout") - pl.col("cost")),
    "moves: `payout` per `cost`": Asked(sim.Run.moves, "payout", "cost"),
}


def times_missed(rows: pl.DataFrame, asked: Asked, games: int, runs: int) -> int:
    """The rows are cut into small runs. The truth is a plain sum over all of them."""
    value = pl.col(asked.value) if isinstance(asked.value, str) else asked.value
    whole = pl.col(asked.per).sum() if asked.per else pl.len()
    truth, missed = rows.select(value.sum() / whole).item(), 0
    number = pl.col("deal") // games
    for first in range(0, runs, MAX_GROUPS // 5):
        some = rows.filter(number.is_between(first, min(first + MAX_GROUPS // 5, runs) - 1))
        found = sim.estimate(some, value, by=number.alias("run"), per=asked.per).table
        missed += int(((found["low"] > truth) | (found["high"] < truth)).sum())
    return missed


def times_difference_missed(openings: pl.DataFrame, games: int, runs: int) -> int:
    holds = (pl.col("wilds") > 0).alias("holds")
    without, with_one = openings.group_by(holds).agg(pl.mean("won")).sort("holds")["won"]
    parts = (openings.slice(4 * games * nth, 4 * games) for nth in range(runs))
    rows = (sim.estimate(part, "won", by=holds).table.iloc[1] for part in parts)
    return sum(not row.difference_low <= with_one - without <= row.difference_high for row in rows)


def needed_rows(run: sim.Run, asked: Asked) -> pl.DataFrame:
    names = [asked.value] if isinstance(asked.value, str) else asked.value.meta.root_names()
    names += [asked.per] * bool(asked.per)
    return asked.frame(run).select(pl.col("deal").cast(pl.UInt32), *names).collect()


def _print_table(first: str, sizes: Any, rows: dict[str, list[str]]) -> None:
    print(f"\n| {first} | {' | '.join(f'{games:,} games' for games in sizes)} |")
    print("|---" + "|--:" * len(sizes) + "|")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def on_dice() -> list[str]:
    """Prints all numbers of players together, and returns the tests that failed with any one."""
    shares: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    failed = []
    for check in (*dice.BY_PLAYERS, *dice.OTHERS):
        for games, runs in RUNS_BY_GAMES.items():
            runs *= 4 if check in QUICK_CHECKS else 1
            for players in PLAYERS if check in dice.BY_PLAYERS else (2,):
                for name, wrong in dice.times_wrong(check, games, players, runs).items():
                    shares[name][games].append(wrong / runs)
                    if name.startswith("test: ") and wrong > dice.most_wrong(runs):
                        failed.append(f"{name}, {games:,} games, {players} players")
    for kind, heading, start in (("test: ", "False alarm", 0), ("interval: ", "Coverage", 1)):
        rows = {
            name.removeprefix(kind): [f"{abs(start - np.mean(one)):.1%}" for one in found.values()]
            for name, found in shares.items()
            if name.startswith(kind)
        }
        _print_table(heading, RUNS_BY_GAMES, rows)
    return failed


def on_frames(bot: str) -> None:
    run = sim.simulate(bots=bot, games=SMALL_RUNS * max(SMALL_RUN_GAMES))
    missed = {}
    for name, asked in QUESTIONS.items():
        rows = needed_rows(run, asked)
        missed[name] = [times_missed(rows, asked, games, SMALL_RUNS) for games in SMALL_RUN_GAMES]
    openings = run.openings().select("deal", "won", "wilds").collect()
    missed["openings: `won`, with a wild less without"] = [
        times_difference_missed(openings, games, SMALL_RUNS) for games in SMALL_RUN_GAMES
    ]
    cells = {name: [f"{1 - n / SMALL_RUNS:.1%}" for n in counts] for name, counts in missed.items()}
    _print_table(f"Coverage, with 4 `{bot}`", SMALL_RUN_GAMES, cells)


if __name__ == "__main__":
    failed = on_dice()
    on_frames("greedy")
    sys.exit(f"Too many false alarms: {'; '.join(failed)}" if failed else 0)
