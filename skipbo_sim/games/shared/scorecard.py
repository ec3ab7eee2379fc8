"""What the scorekeeper is told in both games with stocks. All of it takes vectors too."""

from typing import Any

import numpy as np

from skipbo_sim.engine.events import DREW, TURNED_UP
from skipbo_sim.games.shared.reach import is_number, number_after, numbers_below
from skipbo_sim.native.bits import either, how_many
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.vectors import Vector
from skipbo_sim.scorekeeping.scorecard import Moment

OTHER_KIND, STOCK_CARD, DRAW, DEAL = range(4)  # The kinds of event.


@inlined
def kind_of(table: Any, moment: Moment) -> int:
    if moment.kind != DREW:
        return STOCK_CARD if moment.kind == TURNED_UP else OTHER_KIND
    first, partner = table.seats[0], table.seats[table.sides % table.players]
    return DRAW if first.stock_size or partner.stock_size else DEAL  # Stocks are dealt last.


@inlined
def stakes_of(stock: int, leaders_stock: int) -> float:
    return max(4 / np.sqrt(2 + stock + leaders_stock), 0.5)


@inlined
def stock_roughly(stock: Vector) -> Vector:
    """From 0 to 6."""
    return min(stock - 1, 3) + (stock > 5) + (stock > 8) + (stock > 12)


@inlined
def needed_after(needed: int, twice: int, target: Vector, way: Vector, plays: Vector) -> Vector:
    """What the piles need if the stock card is played by that way. Two piles need `twice`."""
    start = numbers_below(target + 1, how_many(way) + 1) & ~twice
    return either(plays & is_number(target), needed & ~start | 1 << number_after(target), needed)
