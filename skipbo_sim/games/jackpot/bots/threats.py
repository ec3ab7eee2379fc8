"""How likely the next player is to get to their stock card."""

import numpy as np

from skipbo_sim.engine.contract import next_seat
from skipbo_sim.games.jackpot.cards import TOP_NUMBER, WILD, number_of
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.payment import price_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.games.shared.ways import steps_between
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined

# A rough chance of getting there from one pile, by distance: without chips for a buy, and with.
_REACH = np.zeros((2, TOP_NUMBER))
_REACH[0, :6] = 1.0, 0.6, 0.3, 0.12, 0.04, 0.01
_REACH[1, :7] = 1.0, 0.9, 0.65, 0.35, 0.17, 0.07, 0.02


@inlined
def next_stock_number(table: Table) -> int:
    return number_of(table.seats[next_seat(table)].stock_top)


@inlined
def threat(table: Table, needs: int) -> float:
    """The chance that a pile which needs this number serves the next player."""
    number = next_stock_number(table)
    if number == WILD:
        return 1.0
    can_buy = worth(table.seats[next_seat(table)].chips) >= price_of(table, max(number - 1, 2))
    return _REACH[int64(can_buy), steps_between(needs, number)]


@inlined
def safe_elsewhere(table: Table, pile: int) -> float:
    """The chance that no other pile serves the next player, so that this one matters."""
    safe = 1.0
    for other in range(1, PILES):
        safe *= 1 - threat(table, need_of(table, (pile + other) % PILES))
    return safe
