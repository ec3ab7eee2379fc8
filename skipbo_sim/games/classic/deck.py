"""Classic Skip-Bo's deck and hands."""

from skipbo_sim.games.classic.cards import (
    CARD_BITS,
    CARD_KINDS,
    NO_CARD,
    WILD,
    card_at,
)
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES
from skipbo_sim.games.classic.state import Hand, RawState, Table
from skipbo_sim.games.shared.deck import remake_draw_pile
from skipbo_sim.games.shared.turns import turns_of
from skipbo_sim.native.bits import has
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf


@inlined
def copies_in_deck(table: Table, card: int) -> int:
    return table.rules.wilds if card == WILD else table.rules.copies_per_number[card - 1]


@inlined
def nothing_to_draw(table: Table) -> bool:
    return table.draw_size | table.set_aside_size == 0


@inlined
def count_unseen(table: Table, unseen: ArrayOf[int]) -> None:
    """The copies of each card that don't lie open."""
    for card in range(CARD_KINDS):
        unseen[card] = 0
    for card in range(1, WILD + 1):
        unseen[card] = copies_in_deck(table, card) - table.set_aside[card]
    for pile in range(PILES):
        for number in range(1, table.needs[pile]):
            unseen[WILD if has(table.wilds_as[pile], number) else number] -= 1
    for seat in range(table.players):
        unseen[table.seats[seat].stock_top] -= 1
        for pile in range(DISCARD_PILES):
            discarded = table.seats[seat].discards[pile]
            while discarded.card != NO_CARD:
                unseen[discarded.card] -= 1
                discarded = table.covered[discarded.under]


@inlined
def strike_out(hand: Hand, unseen: ArrayOf[int]) -> None:
    queue = hand.queue
    while queue:
        unseen[card_at(queue, 0)] -= 1
        queue >>= CARD_BITS


@inlined
def add_to_hand(hand: Hand, card: int, held: int) -> None:
    hand.queue |= card << CARD_BITS * held


@inlined
def _full_hand(table: Table, seat: int) -> int:
    return table.rules.hand_size[seat]


@inlined
def _remake_if_any(state: RawState) -> None:
    if state.table.set_aside_size:
        state.table.set_aside_size = 0
        remake_draw_pile(state)


TURNS = turns_of(full_hand=_full_hand, add_to_hand=add_to_hand, remake_draw_pile=_remake_if_any)
