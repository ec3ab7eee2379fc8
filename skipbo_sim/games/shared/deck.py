"""Where the hidden cards lie in a game with stocks, and the odds of the next one.

`state.deck` holds the draw pile at its front, in no order, and the stocks at its back. There is
room for both in full, since the stocks are dealt while the draw pile holds their cards.
"""

from typing import Any

import numpy as np

from skipbo_sim.engine.chance import Chance, Odds
from skipbo_sim.engine.events import SHUFFLED, TURNED_UP, emit
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined

NO_CARD = 0
_WRITTEN_AT_ONCE = 8

# `table.pools`. At first, any unseen card may be in the draw pile or in a stock. Everybody knows
# which cards a remade draw pile has, so from then on those are two pools, until a house rule puts
# some of one among the other. A rule that looks through the first draw pile tilts the one pool.
ONE_POOL, TILTED_POOL, TWO_POOLS, MIXED_POOLS = range(4)


def deck_places(cards: int, stock_cards: int) -> int:
    """The length of `state.deck`, for the largest deck and the most cards in all stocks."""
    return cards + _WRITTEN_AT_ONCE + stock_cards


@inlined
def stock_place(state: Any, seat: int, height: int) -> int:
    """Where in `deck` a stock's card lies; the bottom one has height 1."""
    return len(state.deck) - height * state.table.players + seat


@inlined
def add_to_draw_pile(state: Any, card: int, copies: int) -> None:
    size = state.table.draw_size
    # Always write 8 cards: faster than a loop of varying length. Extra ones are overwritten.
    for copy in range(_WRITTEN_AT_ONCE):
        state.deck[size + copy] = card
    for copy in range(_WRITTEN_AT_ONCE, copies):
        state.deck[np.uint16(size + copy)] = card
    state.table.draw_size = size + copies


@compiled
def remake_draw_pile(state: Any) -> None:
    table = state.table
    for card in range(NO_CARD + 1, len(table.set_aside)):
        add_to_draw_pile(state, card, int64(table.set_aside[card]))
        table.set_aside[card] = 0
    table.pools = max(table.pools, TWO_POOLS)
    emit(state, SHUFFLED, amount=table.draw_size)


@compiled
def card_odds(state: Any, chance: Chance, odds: Odds) -> None:
    """Of a card that comes off a stock or the draw pile."""
    table, off_a_stock = state.table, chance.kind == TURNED_UP
    if table.pools < TWO_POOLS or not off_a_stock:
        for place in range(table.draw_size):
            odds.weights[state.deck[place]] += 1
    if table.pools < TWO_POOLS or off_a_stock:
        for seat in range(table.players):
            player = table.seats[seat]
            for height in range(1, player.stock_size + (player.stock_top == NO_CARD)):
                odds.weights[state.deck[stock_place(state, seat, height)]] += 1
    odds.are_rough = table.pools == TILTED_POOL or (off_a_stock and table.pools == MIXED_POOLS)
