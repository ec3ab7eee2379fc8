"""What house rules can do with the hands and stocks of a game that is a race to empty a stock."""

from collections.abc import Callable
from typing import Any

from skipbo_sim.engine.referee import Operation, how_much, seat_named
from skipbo_sim.engine.schema import checked
from skipbo_sim.games.shared.deck import (
    MIXED_POOLS,
    NO_CARD,
    TILTED_POOL,
    TWO_POOLS,
    add_to_draw_pile,
    stock_place,
)
from skipbo_sim.games.shared.drawing import draw_from
from skipbo_sim.games.shared.turns import Turns
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined


@inlined
def take_from_stock(state: Any, seat: int, count: int) -> int:
    """Shuffle face-down cards of the stock into the draw pile. Its top card always stays."""
    who = seat_named(state, seat)
    player, taken = state.table.seats[who], 0
    while taken < how_much(count) and player.stock_size > 1:
        player.stock_size -= 1
        place = stock_place(state, who, player.stock_size)
        add_to_draw_pile(state, state.deck[place], 1)
        state.deck[place] = player.stock_top
        taken += 1
    return taken


def card_operations(
    turns: Turns, largest_hand: int, *, wild: int, number_of: Callable[[int], int],
    trade: Callable[[Any, int, int], int],
) -> tuple[Operation, ...]:  # fmt: skip
    """A hand has room for `largest_hand` cards, or as many as a full one if that is more.

    `trade(hand, a number, a card)` puts the card in place of one of that number, and returns that
    one, or NO_CARD if the hand has none.
    """
    number = checked("A card's number", 1, wild)
    can_draw, draw_up_to, full_hand = turns.can_draw, turns.draw_up_to, turns.full_hand

    @inlined
    def draw_cards(state: Any, seat: int, count: int) -> int:
        """Have the seat draw cards, as far as the hand has room and there are any."""
        who = seat_named(state, seat)
        held = int64(state.table.seats[who].hand_size)
        room = max(largest_hand, full_hand(state.table, who))
        draw_up_to(state, who, min(held + how_much(count), room))
        return state.table.seats[who].hand_size - held

    @inlined
    def add_to_stock(state: Any, seat: int, count: int) -> int:
        """Put cards from the draw pile into the stock, face down, up to its size at the deal."""
        table, who = state.table, seat_named(state, seat)
        player, added = table.seats[who], 0
        while added < how_much(count) and 0 < player.stock_size < table.rules.stock_size[who]:
            if not can_draw(state):
                break
            state.deck[stock_place(state, who, player.stock_size)] = draw_from(state.deck, state)
            player.stock_size += 1
            state.deck[stock_place(state, who, player.stock_size)] = player.stock_top
            table.pools = table.pools if table.pools < TWO_POOLS else MIXED_POOLS
            added += 1
        return added

    @inlined
    def swap_card(state: Any, seat: int, old: int, new: int) -> int:
        """Trade a card of the hand for one of the draw pile, if both are there."""
        table, hand = state.table, state.hands[seat_named(state, seat)]
        old, new, found = number(old), number(new), int64(table.draw_size)
        for place in range(int64(table.draw_size)):  # A plain card, if there is one.
            card = state.deck[place]
            if number_of(card) == new and (found == table.draw_size or card < state.deck[found]):
                found = place
        given = trade(hand, old, state.deck[found]) if found < table.draw_size else NO_CARD
        # Also where the draw pile has no such card, which shows that the rest are in the stocks.
        table.pools = max(table.pools, TILTED_POOL * (given != NO_CARD or found == table.draw_size))
        if given == NO_CARD:
            return 0
        state.deck[found] = given
        return 1

    return (
        Operation(swap_card, "seat {whose} swaps {amount}", "card"),
        Operation(draw_cards, "seat {whose} draws {amount}", "card"),
        Operation(add_to_stock, "the stock of seat {whose} grows by {amount}", "card"),
        Operation(take_from_stock, "the stock of seat {whose} shrinks by {amount}", "card"),
    )
