"""Which numbers a side can dig out of its discard piles, card by card.

A seat's `uppers` is one word with a lane of 16 bits for each pile, which holds its top four cards.
Its `runs` has the same lanes, each with a `run_of` those cards.
"""

from skipbo_sim.games.classic.cards import CARD_BITS, TOP_NUMBER
from skipbo_sim.games.classic.rules import DISCARD_PILES
from skipbo_sim.games.shared.reach import FAR, steps_to
from skipbo_sim.native.bits import either, int64
from skipbo_sim.native.jit import inlined

LANE = 0xFFFF
_NUMBERS = (2 << TOP_NUMBER) - 2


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
def run_of(upper: int) -> int:
    """The top card, if it is a number, and those under it that come later on a building pile.

    The low four bits are the top card. Above them is the set of the steps from it to each.
    """
    top, run, last = upper & 15, 0, -1
    for depth in range(4):
        steps = steps_to(top, upper >> CARD_BITS * depth & 15)
        last = either(steps > last, steps, FAR)
        run |= 1 << last
    return (run << CARD_BITS & LANE) * (run & 1) | top


@inlined
def _dig(needed: int, runs: int, found: int) -> int:
    """Both sets hold each number twice, 12 apart. Of equal cards, the earlier pile's is taken."""
    for pile in range(DISCARD_PILES):
        top, run = runs >> 16 * pile & 15, (runs >> 16 * pile & LANE) >> CARD_BITS
        ends = found >> top & run | needed >> top & ~1
        dug = (run & ~ends & ends - 1) << top
        dug = (dug | dug >> TOP_NUMBER) & _NUMBERS
        found |= dug | dug << TOP_NUMBER
    return found


@inlined
def dug_out(needed: int, own: int, partners: int) -> int:
    """The numbers that lie on top when their time comes, counting up from the nearest pile.

    `own` and `partners` are `runs`.
    """
    needed |= needed << TOP_NUMBER
    found = _dig(needed, own, 0)
    return (_dig(needed, partners, found) if partners else found) & _NUMBERS
