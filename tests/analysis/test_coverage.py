"""The tables' intervals cover the truth, over 1,000 small runs of real games."""

import numpy as np
import pytest
from scipy import stats

from skipbo_sim.analysis.common.bots import bots
from skipbo_sim.analysis.common.seats import seats
from skipbo_sim.analysis.metrics import find_metrics
from skipbo_sim.runs.format.parts import Part, rows_of
from skipbo_sim.runs.plan import make_plan
from skipbo_sim.runs.playing.pieces import batch_of
from skipbo_sim.runs.stored import StoredRun

SEEDS, DEALS, DEALS_FOR_TRUTH = range(1, 1001), 150, 300_000
# Intervals that cover from 95 to 97% of the time pass with all but one in 1,000 sets of seeds.
FEWEST_MISSES, MOST_MISSES = stats.binom(len(SEEDS), [0.03, 0.05]).ppf([0.001, 0.999])
BOTS, RULES = ["planner", "greedy"], {"stock_size": 3}


def rows_played(seed, deals, rotate, **rules):
    games = deals * (2 if rotate else 1)
    plan = make_plan("jackpot", BOTS, games, seed=seed, rules=RULES | rules, rotate=rotate)
    batch = batch_of(plan, 0, plan.seatings(0, deals))
    batch.play()
    return plan, rows_of(plan, batch)


class RunInMemory(StoredRun):
    """Spares a thousand folders; the tables are made by the same code."""

    def __init__(self, plan, rows):
        super().__init__(None, plan, 1, (Part(0, plan.deals, ""),))
        self.__dict__ |= {"columns": rows.columns, "tallies": {}, "rows": rows}

    def read(self, columns=None):
        return [self.rows]


def small_runs(rotate, **rules):
    for seed in SEEDS:
        plan, rows = rows_played(seed, DEALS, rotate, **rules)
        yield RunInMemory(plan, rows.select("game", "deal", "winner", "turns", "^seat._bot$"))


def truth(rotate, **rules):
    """Seat 1's and planner's win rates, straight from the rows of a long run on another seed."""
    _, rows = rows_played(0, DEALS_FOR_TRUTH, rotate, **rules)
    first, second = (rows["winner"].eq_missing(seat) for seat in (1, 2))
    planner_first = rows["seat1_bot"] == "planner"
    return first.mean(), (first & planner_first | second & ~planner_first).mean()


@pytest.mark.parametrize("rotate", [True, False])
@pytest.mark.slow
def test_seats_bots_and_paired_differences_cover_the_truth(rotate):
    seat_1, planner = truth(rotate)
    gain = truth(rotate, orange_chips=[10, 7])[0] - seat_1
    (edge,) = find_metrics("first_seat_edge", make_plan("jackpot", BOTS, 1).game)
    covered = []
    for run, richer in zip(
        small_runs(rotate), small_runs(rotate, orange_chips=[10, 7]), strict=True
    ):
        seat = seats(run)._rows.row(0, named=True)
        bot = next(row for row in bots(run)._rows.to_dicts() if row["bot"] == "planner")
        change = (edge.ratio(richer) - edge.ratio(run)).estimate
        covered.append(
            [
                seat["low"] <= seat_1 <= seat["high"],
                bot["low"] <= planner <= bot["high"],
                change.low <= gain <= change.high,
            ]
        )
    misses = len(SEEDS) - np.sum(covered, axis=0)
    assert misses.min() >= FEWEST_MISSES and misses.max() <= MOST_MISSES, misses
