"""What the four piles need, as one set, so that all are looked at in one go."""

from skipbo_sim.core.bits import lowest
from skipbo_sim.core.jit import inlined
from skipbo_sim.games.jackpot.cards import TOP_NUMBER
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Table

# An opening is a pile and the number that it needs, as the member 16 * pile + number of a set.
_ON_EVERY_PILE = sum(1 << 16 * pile for pile in range(PILES))


@inlined
def openings_for(table: Table, numbers: int) -> int:
    openings = 0
    for pile in range(PILES):
        openings |= (1 << 16 * pile) << table.needs[pile]
    return openings & numbers * _ON_EVERY_PILE


@inlined
def first_pile(openings: int) -> int:
    return lowest(openings) >> 4


@inlined
def piles_taking(openings: int, numbers: int) -> int:
    """The set with the member 16 * pile for each pile whose opening is among `numbers`."""
    # Added to a pile's bits, this carries just past the top number unless they are all 0.
    carried = (openings & numbers * _ON_EVERY_PILE) + ((2 << TOP_NUMBER) - 1) * _ON_EVERY_PILE
    return carried >> TOP_NUMBER + 1 & _ON_EVERY_PILE
