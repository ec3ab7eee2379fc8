"""Turns in a game with stocks. Each begins by drawing up to a full hand."""

from collections.abc import Callable
from typing import Any, NamedTuple

from skipbo_sim.engine.contract import next_seat
from skipbo_sim.engine.events import DREW, HAND_PLAYED_OUT, TURN_BEGAN, emit
from skipbo_sim.games.shared.drawing import draw_from
from skipbo_sim.games.shared.last_turn import note_new_hand
from skipbo_sim.games.shared.stocks import deal_stocks
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined


class Turns(NamedTuple):
    """Compiled functions."""

    can_draw: Callable[[Any], bool]  # (state). It remakes an empty draw pile.
    draw_up_to: Callable[[Any, int, int], None]  # (state, seat, cards), as far as there are any.
    deal: Callable[[Any], None]  # (state): the hands and the stocks, from a full draw pile.
    draw_new_hand: Callable[[Any], None]  # (state), for a mover who has played out theirs.
    next_turn: Callable[[Any], None]  # (state)
    pass_turn: Callable[[Any], None]  # (state): the same, but the game ends at `max_turns`.
    full_hand: Callable[[Any, int], int]


def turns_of(
    *,
    full_hand: Callable[[Any, int], int],  # (table, seat): how many cards that is.
    add_to_hand: Callable[[Any, int, int], None],  # (hand, card, how many it holds so far)
    remake_draw_pile: Callable[[Any], None],  # (state)
) -> Turns:
    @inlined
    def can_draw(state: Any) -> bool:
        if state.table.draw_size:
            return True
        remake_draw_pile(state)
        return state.table.draw_size != 0

    @inlined
    def draw_up_to(state: Any, seat: int, cards: int) -> None:
        player = state.table.seats[seat]
        for held in range(player.hand_size, cards):
            if not can_draw(state):
                return
            card = draw_from(state.deck, state, DREW, seat)
            add_to_hand(state.hands[seat], card, held)
            emit(state, DREW, seat, card)
            player.hand_size = held + 1

    @inlined
    def fill_hand(state: Any, seat: int) -> None:
        draw_up_to(state, seat, full_hand(state.table, seat))

    @inlined
    def deal(state: Any) -> None:
        table = state.table
        for seat in range(table.players):
            fill_hand(state, int64(seat))
        deal_stocks(state)
        table.turns += 1
        emit(state, TURN_BEGAN, table.seat)

    @inlined
    def draw_new_hand(state: Any) -> None:
        table = state.table
        emit(state, HAND_PLAYED_OUT, table.seat)
        note_new_hand(table)
        fill_hand(state, int64(table.seat))

    @inlined
    def next_turn(state: Any) -> None:
        table = state.table
        table.turns += 1
        table.seat = next_seat(table)
        emit(state, TURN_BEGAN, table.seat)
        fill_hand(state, int64(table.seat))

    @inlined
    def pass_turn(state: Any) -> None:
        if state.table.turns == state.table.rules.max_turns:
            state.table.over = True
        else:
            next_turn(state)

    return Turns(can_draw, draw_up_to, deal, draw_new_hand, next_turn, pass_turn, full_hand)
