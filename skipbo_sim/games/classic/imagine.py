"""A whole game of classic Skip-Bo made up to fit what the seat to move can see."""

from typing import Annotated

from skipbo_sim.games.classic.cards import (
    CARD_BITS,
    CARD_KINDS,
    HAND_SIZE,
    NO_CARD,
    WILD,
    card_at,
    copies_in_deck,
)
from skipbo_sim.games.classic.deck import add_to_draw_pile, draw_card, stock_place
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES
from skipbo_sim.games.classic.state import Hand, RawState, Table
from skipbo_sim.native.bits import has
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import ArrayOf, Record


class Unseen(Record):
    copies: Annotated[ArrayOf[int], CARD_KINDS]


@inlined
def count_unseen(table: Table, hand: Hand, unseen: ArrayOf[int]) -> None:
    for card in range(WILD + 1):
        unseen[card] = copies_in_deck(card) - table.set_aside[card]
    for place in range(HAND_SIZE):
        unseen[card_at(hand.queue, place)] -= 1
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


@compiled
def imagine(state: RawState) -> None:
    table, unseen = state.table, scratch(Unseen).copies
    count_unseen(table, state.hands[table.seat], unseen)
    table.draw_size = 0
    for card in range(1, WILD + 1):
        add_to_draw_pile(state, card, unseen[card])
    for seat in range(table.players):
        player = table.seats[seat]
        for place in range(0 if seat == table.seat else player.hand_size):
            state.hands[seat].queue |= draw_card(state) << CARD_BITS * place
        for height in range(1, player.stock_size):
            state.stocks[stock_place(table, seat, height)] = draw_card(state)
        if player.stock_size:
            state.stocks[stock_place(table, seat, player.stock_size)] = player.stock_top
