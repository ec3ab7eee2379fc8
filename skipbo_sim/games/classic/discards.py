"""The discard piles.

One pile can hold most of the deck, so all of them share `table.covered`, as linked lists. That
keeps the table small. The places not in use form a list too, from `table.free_place`.
"""

from collections.abc import Iterator

from skipbo_sim.games.classic.cards import NO_CARD
from skipbo_sim.games.classic.rules import DISCARD_PILES
from skipbo_sim.games.classic.state import Discarded, Table
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import copy_record
from skipbo_sim.native.records import ArrayOf


@inlined
def free_all_places(table: Table) -> None:
    """While the draw pile has all the cards."""
    table.free_place = 0
    for place in range(table.draw_size):
        table.covered[place].under = place + 1


@inlined
def cover(table: Table, top: Discarded, card: int) -> None:
    """Put `card` on the discard pile whose top is `top`."""
    place = table.free_place
    table.free_place = table.covered[place].under
    copy_record(table.covered[place], top)
    top.card = card
    top.under = place


@inlined
def uncover(table: Table, top: Discarded) -> None:
    """Take the card `top` off its discard pile."""
    place = top.under
    copy_record(top, table.covered[place])
    table.covered[place].under = table.free_place
    table.free_place = place


@inlined
def discard_tops(discards: ArrayOf[Discarded]) -> int:
    """As a set. It has NO_CARD if a pile is empty."""
    cards = 0
    for pile in range(DISCARD_PILES):
        cards |= 1 << discards[pile].card
    return cards


def from_the_top(table: Table, top: Discarded) -> Iterator[int]:
    """For Python: the cards of a discard pile of an unpacked table."""
    while top.card != NO_CARD:
        yield top.card
        top = table.covered[top.under]
