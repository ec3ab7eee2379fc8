"""Which numbers a side can dig out of its discard piles, card by card.

A seat's `uppers` is one word with a lane of 16 bits for each pile, which holds its top four cards.
"""

import numpy as np

from skipbo_sim.games.classic.cards import CARD_BITS, TOP_NUMBER
from skipbo_sim.games.classic.rules import DISCARD_PILES
from skipbo_sim.native.bits import either, has, int64, lowest
from skipbo_sim.native.jit import inlined

LANE = 0xFFFF
_IN_EVERY_LANE = sum(1 << 16 * pile for pile in range(DISCARD_PILES))
_TOPS = 15 * _IN_EVERY_LANE


@inlined
def with_pile(uppers: int, pile: int, upper: int) -> int:
    return uppers & ~(LANE << 16 * pile) | int64(upper) << 16 * pile


@inlined
def card_in(uppers: int, pile: int, depth: int) -> int:
    return uppers >> 16 * pile + CARD_BITS * depth & 15


@inlined
def layer(uppers: int, depth: int) -> int:
    """The cards that lie under so many others, as a set."""
    cards = 0
    for pile in range(DISCARD_PILES):
        cards |= 1 << card_in(uppers, pile, depth)
    return cards


@inlined
def _without(uppers: int, number: int) -> int:
    """Less the first top card that has the number, if any has."""
    # A lane whose top differs carries into its fifth bit.
    equal = ~((uppers & _TOPS ^ number * _IN_EVERY_LANE) + _TOPS) >> CARD_BITS & _IN_EVERY_LANE
    lane = np.uint64(equal & -equal) * np.uint64(LANE)
    return uppers & ~int64(lane) | int64((np.uint64(uppers) & lane) >> np.uint64(CARD_BITS) & lane)


@inlined
def dug_out(needed: int, own: int, partners: int) -> int:
    """The numbers that lie on top when their time comes, counting up from the nearest pile."""
    found, number, mine, theirs = 0, lowest(needed), own, partners
    for _ in range(TOP_NUMBER):
        starts = has(needed, number)
        mine, theirs = either(starts, own, mine), either(starts, partners, theirs)
        rest = _without(mine, number)
        is_there = rest != mine
        if partners and not is_there:
            others = _without(theirs, number)
            is_there, theirs = others != theirs, others
        found, mine = found | is_there << number, rest
        number = either(number == TOP_NUMBER, 1, number + 1)
    return found
