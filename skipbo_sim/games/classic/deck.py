"""Where classic Skip-Bo's hidden cards lie, and how they are drawn."""

import numpy as np

from skipbo_sim.engine.events import DREW, SHUFFLED, emit
from skipbo_sim.games.classic.cards import CARD_BITS, HAND_SIZE, WILD
from skipbo_sim.games.classic.state import RawState, Table
from skipbo_sim.games.shared.drawing import draw_from
from skipbo_sim.native.jit import compiled, inlined


@inlined
def add_to_draw_pile(state: RawState, card: int, copies: int) -> None:
    size = state.table.draw_size
    for copy in range(copies):
        state.draw_pile[np.uint8(size + copy)] = card
    state.table.draw_size = size + copies


@inlined
def draw_card(state: RawState) -> int:
    return draw_from(state.draw_pile, state)


@compiled
def reshuffle(state: RawState) -> None:
    table = state.table
    for card in range(1, WILD + 1):
        add_to_draw_pile(state, card, table.set_aside[card])
        table.set_aside[card] = 0
    table.set_aside_size = 0
    emit(state, SHUFFLED, amount=table.draw_size)


@inlined
def nothing_to_draw(table: Table) -> bool:
    return table.draw_size | table.set_aside_size == 0


@inlined
def draw_up(state: RawState, seat: int) -> None:
    table, player = state.table, state.table.seats[seat]
    while player.hand_size < HAND_SIZE:
        if table.draw_size == 0:
            if nothing_to_draw(table):
                return
            reshuffle(state)
        card = draw_card(state)
        state.hands[seat].queue |= card << CARD_BITS * player.hand_size
        emit(state, DREW, seat, card)
        player.hand_size += 1


@inlined
def stock_place(table: Table, seat: int, height: int) -> int:
    """Where in `stocks` a stock's card lies; the bottom one has height 1."""
    return ((height - 1) * table.players + seat) & 0x1FF  # Never a negative index.
