"""Where Jackpot's hidden cards lie, and how they are drawn."""

import numpy as np

from skipbo_sim.engine.events import DREW, SHUFFLED, emit
from skipbo_sim.engine.streams import Stream, below
from skipbo_sim.games.jackpot.cards import CARD_KINDS, JACKPOT, NO_CARD, TOP_NUMBER, WILD
from skipbo_sim.games.jackpot.rules import Rules
from skipbo_sim.games.jackpot.state import DECK_PLACES, WRITTEN_AT_ONCE, Hand, RawState, Table
from skipbo_sim.games.shared.drawing import draw_from
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import copy_record, scratch


@inlined
def copies_in_deck(rules: Rules, card: int) -> int:
    if card == WILD:
        return rules.wilds
    if 1 <= card <= TOP_NUMBER:
        return rules.copies_per_number - rules.jackpot_cards_per_number
    return rules.jackpot_cards_per_number if 1 <= card - JACKPOT <= TOP_NUMBER else 0


@inlined
def add_to_draw_pile(state: RawState, card: int, copies: int) -> None:
    size = state.table.draw_size
    # Always write 8 cards: faster than a loop of varying length. Extra ones are overwritten.
    for copy in range(WRITTEN_AT_ONCE):
        state.deck[size + copy] = card
    for copy in range(WRITTEN_AT_ONCE, copies):
        state.deck[size + copy] = card
    state.table.draw_size = size + copies


@inlined
def draw_card(state: RawState) -> int:
    return draw_from(state.deck, state)


@inlined
def deal_to_the_back(state: RawState, first_place: int) -> None:
    """`draw_card` for each place from there on, with the stream and the size kept in registers."""
    deck, stream, size = state.deck, scratch(Stream), int64(state.table.draw_size)
    copy_record(stream, state.card_stream)
    for place in range(first_place, DECK_PLACES):
        drawn, size = np.uint64(below(stream, size)), size - 1
        deck[np.uint64(place)], deck[drawn] = deck[drawn], deck[np.uint64(size)]
    copy_record(state.card_stream, stream)
    state.table.draw_size = size


@compiled
def reshuffle(state: RawState) -> None:
    set_aside = state.table.set_aside
    for card in range(NO_CARD + 1, CARD_KINDS):
        add_to_draw_pile(state, card, set_aside[card])
        set_aside[card] = 0
    emit(state, SHUFFLED, amount=state.table.draw_size)


@inlined
def add_to_hand(hand: Hand, card: int) -> None:
    hand.copies[card] += 1
    hand.cards |= 1 << card


@inlined
def take_from_hand(hand: Hand, card: int) -> None:
    hand.copies[card] -= 1
    hand.cards ^= (hand.copies[card] == 0) << card


@inlined
def draw_up(state: RawState, seat: int) -> None:
    table = state.table
    player = table.seats[seat]
    for held in range(player.hand_size, table.rules.hand_size[seat]):
        if table.draw_size == 0:
            reshuffle(state)
            if table.draw_size == 0:
                return
        card = draw_card(state)
        add_to_hand(state.hands[seat], card)
        emit(state, DREW, seat, card)
        player.hand_size = held + 1


@inlined
def stock_place(table: Table, seat: int, height: int) -> int:
    """Where in `deck` a stock's card lies; the bottom one has height 1."""
    return DECK_PLACES - height * table.players + seat
