"""How far the building piles are from a stock card's number.

Here `needs` holds the numbers that the piles need, a byte for each, so that it fits in a register.
"""

from skipbo_sim.games.classic.cards import TOP_NUMBER
from skipbo_sim.games.classic.rules import PILES
from skipbo_sim.games.shared.ways import byte_for, numbers_on_the_way
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf

ON_EVERY_PILE = sum(1 << 8 * pile for pile in range(PILES))
_PILE_NUMBERS = sum(pile << 8 * pile for pile in range(PILES))


@inlined
def as_bytes(by_pile: ArrayOf[int]) -> int:
    needs = 0
    for pile in range(PILES):
        needs |= int64(by_pile[pile]) << 8 * pile
    return needs


@inlined
def built_on(needs: int, pile: int) -> int:
    """After a card is played there."""
    return needs + (1 - TOP_NUMBER * (byte_for(pile, needs) == TOP_NUMBER) << 8 * pile)


@inlined
def first_of_equals(needs: int) -> int:
    """A 1 in the byte of each pile whose number no earlier pile needs."""
    firsts = ON_EVERY_PILE
    for piles in range(1, PILES):
        firsts &= (needs ^ needs << 8 * piles) + 0x7F * ON_EVERY_PILE >> 7
    return firsts


@inlined
def nearest_in(needs: int, target: int) -> int:
    """Of several, the first."""
    steps = (target + TOP_NUMBER) * ON_EVERY_PILE - needs
    # Take 12 off those that have 12 or more: with 4 added, they reach the bit for 16.
    steps -= TOP_NUMBER * (steps + (16 - TOP_NUMBER) * ON_EVERY_PILE >> 4 & ON_EVERY_PILE)
    ranks, nearest = steps * PILES + _PILE_NUMBERS, 0xFF
    for pile in range(PILES):
        nearest = min(nearest, byte_for(pile, ranks))
    return nearest & (PILES - 1)


@inlined
def nearest_pile(by_pile: ArrayOf[int], target: int) -> int:
    return nearest_in(as_bytes(by_pile), int64(target))


@inlined
def way_to(needs: int, target: int) -> int:
    """The numbers on the way from the nearest pile. They are on every other pile's way too."""
    return numbers_on_the_way(byte_for(nearest_in(needs, target), needs), target)
