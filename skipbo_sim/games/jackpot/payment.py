"""How a buy is paid for. The rules, the bots, the view and the table all go by this.

A move says how many purple chips it pays. Orange ones make up the rest, and there is no change.
"""

import numpy as np

from skipbo_sim.games.jackpot.moves import MAX_PURPLE
from skipbo_sim.games.jackpot.rules import PURPLE_WORTH
from skipbo_sim.games.jackpot.state import Chips, Table
from skipbo_sim.native.bits import int64, places_at_most
from skipbo_sim.native.jit import inlined


@inlined
def price_of(table: Table, number: int) -> int:
    """Of a number from 1 to 11."""
    return int64(table.rules.prices[np.uint64(number - 1)])


@inlined
def numbers_for(table: Table, chips: int) -> int:
    """The set of those that cost no more."""
    return places_at_most(table.rules.prices, chips) << 1


@inlined
def orange_due(price: int, purple: int) -> int:
    return max(0, price - PURPLE_WORTH * purple)


@inlined
def cost_of(price: int, purple: int) -> int:
    """The worth of all the chips that are handed over."""
    return orange_due(price, purple) + PURPLE_WORTH * purple


@inlined
def prices_met(chips: Chips, purple: int) -> tuple[int, int]:
    """The lowest and highest that the player can pay with so many purple chips."""
    highest = PURPLE_WORTH * purple + chips.orange if purple <= chips.purple else -1
    return PURPLE_WORTH * (purple - 1) + 1, highest


@inlined
def most_payable(chips: Chips) -> int:
    """The highest price that the chips can meet."""
    return prices_met(chips, min(chips.purple, MAX_PURPLE))[1]


@inlined
def purple_to_pay(price: int, orange: int, purple: int) -> int:
    """Of those chips, as many purple ones as fit in the price, and one more if orange is short."""
    fitting = min(max(price, 0) // PURPLE_WORTH, purple, MAX_PURPLE)  # Faster if not negative.
    return fitting + (orange_due(price, fitting) > orange)
