"""The draw pile."""

import numpy as np

from skipbo_sim.core.drawing import draw_from
from skipbo_sim.core.jit import compiled, inlined
from skipbo_sim.core.records import copy_record
from skipbo_sim.games.skipbuno.cards import DECK, DECK_SIZE, in_hand
from skipbo_sim.games.skipbuno.counts import REMADE
from skipbo_sim.games.skipbuno.hands import add_to_hand
from skipbo_sim.games.skipbuno.state import DRAW_PILE, State, Table

_WHOLE_DECK = np.array([(DECK,)], DRAW_PILE)


@inlined
def gather_cards(state: State) -> None:
    copy_record(state.draw_pile, _WHOLE_DECK[0])
    state.table.draw_size = DECK_SIZE


@inlined
def put_in_draw_pile(state: State, card: int) -> None:
    state.draw_pile.cards[state.table.draw_size] = card
    state.table.draw_size += 1


@inlined
def draw_card(state: State) -> int:
    return draw_from(state.draw_pile.cards, state)


@inlined
def can_draw(table: Table) -> bool:
    return table.draw_size > 0 or table.uno_size > 1


@compiled
def _remake_draw_pile(state: State) -> None:
    table = state.table
    for height in range(table.uno_size - 1):
        put_in_draw_pile(state, in_hand(table.uno_pile[height]))
    table.uno_pile[0] = table.uno_top
    table.uno_size = 1
    state.log.events[REMADE] += 1


@compiled
def draw_cards(state: State, seat: int, wanted: int) -> int:
    """Returns how many there were to draw."""
    table = state.table
    drawn = 0
    while drawn < wanted and can_draw(table):
        if table.draw_size == 0:
            _remake_draw_pile(state)
        add_to_hand(state.hands[seat], draw_card(state))
        drawn += 1
    table.seats[seat].hand_size += drawn
    return drawn
