"""The draw pile."""

import numpy as np

from skipbo_sim.engine.events import DREW, NONE, SHUFFLED, emit
from skipbo_sim.games.shared.drawing import draw_from
from skipbo_sim.games.skipbuno.cards import DECK, DECK_SIZE, in_hand
from skipbo_sim.games.skipbuno.events import count_event
from skipbo_sim.games.skipbuno.places.hands import add_to_hand
from skipbo_sim.games.skipbuno.state import DrawPile, RawState, Table
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import copy_record

_WHOLE_DECK = np.array([(DECK,)], DrawPile.dtype)


@inlined
def gather_cards(state: RawState) -> None:
    copy_record(state.draw_pile, _WHOLE_DECK[0])
    state.table.draw_size = DECK_SIZE


@inlined
def put_in_draw_pile(state: RawState, card: int) -> None:
    state.draw_pile.cards[state.table.draw_size] = card
    state.table.draw_size += 1


@inlined
def draw_into_hand(state: RawState, seat: int, kind: int) -> None:
    card = draw_from(state.draw_pile.cards, state, kind, seat)
    add_to_hand(state.hands[seat], card)
    emit(state, DREW, seat, card)


@inlined
def can_draw(table: Table) -> bool:
    return table.draw_size > 0 or table.uno_size > 1


@compiled
def _remake_draw_pile(state: RawState) -> None:
    table = state.table
    for height in range(table.uno_size - 1):
        put_in_draw_pile(state, in_hand(table.uno_pile[height]))
    table.uno_pile[0] = table.uno_top
    table.uno_size = 1
    count_event(state, SHUFFLED, True, NONE, NONE, table.draw_size)


@compiled
def draw_cards(state: RawState, seat: int, wanted: int) -> int:
    """Returns how many there were to draw."""
    table = state.table
    drawn = 0
    while drawn < wanted and can_draw(table):
        if table.draw_size == 0:
            _remake_draw_pile(state)
        draw_into_hand(state, seat, DREW)
        drawn += 1
    table.seats[seat].hand_size += drawn
    return drawn
