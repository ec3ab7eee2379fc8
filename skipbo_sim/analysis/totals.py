"""A run's stored rows, summed per block of deals. Most tables need no more than this."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from skipbo_sim.engine.batch import seat_column
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array

# Up to this many deals, each is a block. With this many blocks an interval's width is good to 1%.
MAX_BLOCKS = 4096
_NOT_SUMMED = ("game", "deal", "winner")


@dataclass
class Totals:
    """Complete runs of equally many deals have the same blocks, so their totals can be paired."""

    # Indexed by [block]: `games`, `finished`, `finished_turns`, and every column of `run.games`.
    games: dict[str, Array]
    # Indexed by [block, seat, bot]: `games`, `won`, and what `run.players` counts.
    seats: dict[str, Array]
    # How many finished games took each number of turns.
    lengths: dict[int, int] = field(default_factory=dict)

    def by_seat(self, name: str) -> Array:
        return self.seats[name].sum(axis=2)

    def by_bot(self, name: str) -> Array:
        return self.seats[name].sum(axis=1)

    def of_table(self, name: str) -> Array:
        """Over all the players of a game."""
        return self.seats[name].sum(axis=(1, 2))


def block_of(rank: Any, deals: int) -> Any:
    """The block of the nth of so many deals."""
    return rank * min(deals, MAX_BLOCKS) // deals


def _add_games(totals: Totals, rows: pl.DataFrame, columns: list[str]) -> None:
    finished = pl.col("winner").is_not_null()
    sums = (
        rows.select("block", *columns, finished=finished, finished_turns=pl.col("turns") * finished)
        .cast({pl.Int32: pl.Int64})
        .group_by("block")
        .agg(pl.all().sum(), games=pl.len())
    )
    for name, total in totals.games.items():
        total[sums["block"].to_numpy()] += sums[name].to_numpy()
    for turns, games in rows["turns"].filter(rows["winner"].is_not_null()).value_counts().rows():
        totals.lengths[turns] = totals.lengths.get(turns, 0) + games


def _add_seat(totals: Totals, rows: pl.DataFrame, seat: int, columns: list[str]) -> None:
    keys = ["block", "bot"] if totals.seats["games"].shape[2] > 1 else ["block"]
    counts = {name: pl.col(seat_column(seat + 1, name)).cast(pl.Int64) for name in columns}
    if "bot" in keys:
        counts["bot"] = pl.col(seat_column(seat + 1, "bot")).to_physical()
    sums = (
        rows.select("block", won=pl.col("winner").eq_missing(seat + 1), **counts)
        .group_by(keys)
        .agg(pl.all().sum(), games=pl.len())
    )
    cells = sums["block"].to_numpy(), seat, sums["bot"].to_numpy() if "bot" in keys else 0
    for name, total in totals.seats.items():
        total[cells] += sums[name].to_numpy()


def _sum_up(run: StoredRun) -> Totals:
    plan, deals = run.plan, run.deals
    of_games = [name for name in run.game_columns if name not in _NOT_SUMMED]
    of_seats, blocks = run.player_columns, min(deals, MAX_BLOCKS)
    totals = Totals(
        {n: np.zeros(blocks, np.int64) for n in ("games", "finished", "finished_turns", *of_games)},
        {
            name: np.zeros((blocks, plan.players, len(plan.bots)), np.int64)
            for name in ("games", "won", *of_seats)
        },
    )
    unread = {"game", *(seat_column(seat + 1, "bot") for seat in range(plan.players))}
    needed = [name for name in run.columns if name not in (unread if plan.bots[1:] == () else ())]
    before = 0
    for part, rows in zip(run.parts, run.read(needed), strict=True):
        # By rank rather than number, so that a partial run fills all its blocks too.
        rank = pl.col("deal") + (before - part.start)
        rows = rows.with_columns(block=block_of(rank, deals).cast(pl.UInt32).set_sorted())
        _add_games(totals, rows, of_games)
        for seat in range(plan.players):
            _add_seat(totals, rows, seat, of_seats)
        before += part.stop - part.start
    return totals


def totals_of(run: StoredRun) -> Totals:
    """Reads the run once, however many tables ask."""
    if Totals not in run.memo:
        run.memo[Totals] = _sum_up(run)
    return run.memo[Totals]
