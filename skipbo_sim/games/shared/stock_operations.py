"""What house rules can do with the hands and stocks of a game that is a race to empty a stock."""

from collections.abc import Callable
from typing import Any

from skipbo_sim.engine.events import DREW, emit
from skipbo_sim.engine.house import Operation, how_much, seat_named
from skipbo_sim.native.jit import inlined


def card_operations(
    *,
    largest_hand: int,
    draw_if_any: Callable[[Any], int],  # (state): a card, or 0 if none is left to draw.
    add_to_hand: Callable[[Any, int, int], None],  # (state, seat, card)
    stock_card: Callable[[Any, int, int], int],  # (state, seat, height)
    put_in_stock: Callable[[Any, int, int, int], None],  # (state, seat, height, card)
    add_to_draw_pile: Callable[[Any, int, int], None],  # (state, card, copies)
) -> tuple[Operation, ...]:
    @inlined
    def draw_cards(state: Any, seat: int, count: int) -> int:
        """Have the seat draw cards, as far as the hand has room and there are any."""
        who = seat_named(state, seat)
        player, drawn = state.table.seats[who], 0
        while drawn < how_much(count) and player.hand_size < largest_hand:
            card = draw_if_any(state)
            if not card:
                break
            add_to_hand(state, who, card)
            emit(state, DREW, who, card)
            player.hand_size += 1
            drawn += 1
        return drawn

    @inlined
    def add_to_stock(state: Any, seat: int, count: int) -> int:
        """Put cards from the draw pile into the stock, face down, up to its size at the deal."""
        who = seat_named(state, seat)
        player, added = state.table.seats[who], 0
        while added < how_much(count) and 0 < player.stock_size < state.table.rules.stock_size[who]:
            card = draw_if_any(state)
            if not card:
                break
            put_in_stock(state, who, player.stock_size, card)
            player.stock_size += 1
            put_in_stock(state, who, player.stock_size, player.stock_top)
            added += 1
        return added

    @inlined
    def take_from_stock(state: Any, seat: int, count: int) -> int:
        """Shuffle face-down cards of the stock into the draw pile. Its top card always stays."""
        who = seat_named(state, seat)
        player, taken = state.table.seats[who], 0
        while taken < how_much(count) and player.stock_size > 1:
            player.stock_size -= 1
            add_to_draw_pile(state, stock_card(state, who, player.stock_size), 1)
            put_in_stock(state, who, player.stock_size, player.stock_top)
            taken += 1
        return taken

    return (
        Operation(draw_cards, "seat {whose} draws {amount}", "card"),
        Operation(add_to_stock, "the stock of seat {whose} grows by {amount}", "card"),
        Operation(take_from_stock, "the stock of seat {whose} shrinks by {amount}", "card"),
    )
