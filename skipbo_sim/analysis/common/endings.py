"""By how much games are won."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from skipbo_sim.engine.batch import seat_column
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.blocks import blocks_for
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.options import by_seat

_CLOSE = 5  # An end is close within one part in so many.


class Endings(NamedTuple):
    """Of finished games."""

    unit: str
    close_means: str
    close: Array  # Games by block.
    margins: Counter[int]  # Games by how far the runner-up was behind.


def _by_side(by_seat: Array, sides: int) -> Array:
    """As [game, partner, side]."""
    return by_seat.reshape(len(by_seat), by_seat.shape[1] // sides, sides)


def _of_stocks(run: StoredRun, left: Array, won: Array) -> tuple[Array, Array]:
    plan = run.plan
    dealt = np.array([by_seat(plan.rules["stock_size"], plan.players)])
    left, dealt = (_by_side(cards, plan.sides).sum(axis=1) for cards in (left, dealt))
    has_lost = ~won[:, : plan.sides]
    is_close = has_lost & (_CLOSE * left <= dealt)
    return left.min(axis=1, where=has_lost, initial=left.max(initial=0)), is_close.any(axis=1)


def _of_a_match(run: StoredRun, scores: Array, won: Array) -> tuple[Array, Array]:
    best, second = (scores.max(axis=1, where=who, initial=0) for who in (won, ~won))
    return best - second, _CLOSE * (best - second) <= best


def _of_penalties(run: StoredRun, scores: Array, won: Array) -> tuple[Array, Array]:
    best, second = np.sort(scores, axis=1)[:, :2].T
    return second - best, _CLOSE * (second - best) <= second


def endings_of(run: StoredRun) -> Endings | None:
    """None for a game that has neither stocks nor scores."""
    compare: Callable[[StoredRun, Array, Array], tuple[Array, Array]]
    plan, by_score = run.plan, "the two best scores are within a fifth"
    if plan.rules.get("target_score"):
        name, compare, words = "score", _of_a_match, ("points", by_score)
    elif "stock_left" in run.player_columns:
        name, compare = "stock_left", _of_stocks
        words = "stock cards", "a loser has at most a fifth of their stock left"
    elif "scored" in plan.game.events.values():
        name, compare, words = "score", _of_penalties, ("points", by_score)
    else:
        return None
    columns = [seat_column(seat + 1, name) for seat in range(plan.players)]
    blocks = blocks_for(plan.deals)
    found = Endings(*words, np.zeros(blocks, np.int64), Counter())
    for part in run.read(["deal", "winner", *columns]):
        rows = part.drop_nulls("winner")
        margins, is_close = compare(run, rows[columns].to_numpy().astype(np.int64), run.won(rows))
        found.close[:] += np.bincount(rows["deal"].to_numpy()[is_close] % blocks, minlength=blocks)
        found.margins.update(dict(np.column_stack(np.unique(margins, return_counts=True)).tolist()))
    return found
