"""A run's stored rows, summed per block of deals. Most tables need no more than this."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import polars as pl

from skipbo_sim.engine.batch import LUCK, seat_column
from skipbo_sim.engine.luck import LUCK_STEPS
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.blocks import blocks_for, folded
from skipbo_sim.statistics.luck import luck_to_take_out
from skipbo_sim.support.arrays import Array

_NOT_SUMMED = ("game", "deal", "winner")


@dataclass
class Totals:
    """Deal d is in block d % n, as statistics/blocks.py has it."""

    # Indexed by [block]: `games`, `finished`, `finished_turns`, and every column of `run.games`.
    games: dict[str, Array]
    # Indexed by [block, seat, bot]: `games`, `won`, what `run.players` counts, and any `luck`.
    seats: dict[str, Array]
    # How many finished games took each number of turns.
    lengths: dict[int, int] = field(default_factory=dict)

    def by_seat(self, name: str) -> Array:
        return self.seats[name].sum(axis=2)

    def by_bot(self, name: str) -> Array:
        return self.seats[name].sum(axis=1)

    def all_seats(self, name: str) -> Array:
        """Over all the players of a game."""
        return self.seats[name].sum(axis=(1, 2))


def _counted_by_seat(run: StoredRun) -> list[str]:
    return [*run.player_columns, *[LUCK] * run.plan.has_luck]


def _add_part(totals: Totals, rows: pl.DataFrame, run: StoredRun) -> None:
    """The rows are of consecutive deals."""
    blocks, players, bots = totals.seats["games"].shape
    deals, won = rows["deal"].to_numpy(), run.won(rows)
    block, of_seats = deals.astype(np.intp) % blocks, _counted_by_seat(run)

    def by_block(values: Array) -> Array:
        if run.plan.games_per_deal == 1:  # The usual large run. Folding is several times faster.
            return folded(values, blocks, int(deals[0]))
        return np.bincount(block, values, blocks).astype(np.int64)

    turns, ones = rows["turns"].to_numpy(), np.ones(len(rows), bool)
    finished = rows["winner"].is_not_null().to_numpy()
    derived = {"games": ones, "finished": finished, "finished_turns": turns * finished}
    for name, total in totals.games.items():
        total += by_block(derived[name] if name in derived else rows[name].to_numpy())
    for length, games in pl.Series(turns[finished]).value_counts().rows():
        totals.lengths[length] = totals.lengths.get(length, 0) + games
    for seat in range(players):
        counts = {name: rows[seat_column(seat + 1, name)].to_numpy() for name in of_seats}
        counts |= {"games": ones, "won": won[:, seat]}
        if bots == 1:
            for name, values in counts.items():
                totals.seats[name][:, seat, 0] += by_block(values)
            continue
        cells = block * bots + rows[seat_column(seat + 1, "bot")].to_physical().to_numpy()
        for name, values in counts.items():
            sums = np.bincount(cells, values, blocks * bots).astype(np.int64)
            totals.seats[name][:, seat] += sums.reshape(blocks, bots)


def _sum_up(run: StoredRun) -> Totals:
    plan = run.plan
    of_games = [name for name in run.game_columns if name not in _NOT_SUMMED]
    of_seats, blocks = _counted_by_seat(run), blocks_for(plan.deals)
    totals = Totals(
        {n: np.zeros(blocks, np.int64) for n in ("games", "finished", "finished_turns", *of_games)},
        {
            name: np.zeros((blocks, plan.players, len(plan.bots)), np.int64)
            for name in ("games", "won", *of_seats)
        },
    )
    unread = {"game", *(seat_column(seat + 1, "bot") for seat in range(plan.players))}
    needed = [name for name in run.columns if name not in (unread if plan.bots[1:] == () else ())]
    for rows in run.read(needed):
        _add_part(totals, rows, run)
    return totals


def totals_of(run: StoredRun) -> Totals:
    """Reads the run once, however many tables ask."""
    if Totals not in run.memo:
        run.memo[Totals] = _sum_up(run)
    return run.memo[Totals]


def luck_taken(run: StoredRun, by: Literal["seat", "bot"], per: str = "games") -> Array:
    """The luck to take out of each seat's or bot's wins, by block. It is that of all games.

    `per` is "games", or "finished" for a rate among finished games.
    """
    totals = totals_of(run)
    summed = totals.by_seat if by == "seat" else totals.by_bot
    wins, tries = summed("won"), totals.games[per][:, None]
    if not run.plan.has_luck or not wins.any():  # Luck must not give wins where nobody has any.
        return np.zeros(wins.shape)
    return luck_to_take_out(wins, summed(LUCK) / LUCK_STEPS, tries, run.plan.luck_is_asked)


def fair_wins(run: StoredRun) -> float:
    """The share of all games that each seat would win, if all won as often."""
    return finished_share(run) / run.plan.sides


def finished_share(run: StoredRun) -> float:
    """The share of games that somebody won. If it is 0, the run supports no verdict."""
    return float(totals_of(run).games["finished"].sum() / run.games)
