"""Stocks: dealing them, and playing and turning up their cards."""

from typing import Any

import numpy as np

from skipbo_sim.engine.chance import comes_up
from skipbo_sim.engine.contract import TURNS_UP, WINS
from skipbo_sim.engine.events import NONE, TURNED_UP, emit
from skipbo_sim.engine.streams import Stream, below
from skipbo_sim.games.shared.deck import NO_CARD, stock_place
from skipbo_sim.games.shared.drawing import draw_from
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import copy_record, scratch
from skipbo_sim.support.naming import called
from skipbo_sim.support.options import Settings, by_number


def deck_size(rules: dict[str, Any]) -> int:
    return sum(by_number(rules["copies_per_number"])) + rules["wilds"]


def lower_to(name: str, rules: Settings, room: int, players: int) -> str:
    """The way out when the seats' values of an option add up to more than `room`."""
    if isinstance(rules[name], list):
        return f"Make the values of {called(name)} add up to {room} at most"
    return f"Set {called(name)} from 1 to {room // players}"


@inlined
def take_stock_card(state: Any, seat: int) -> bool:
    """The card is gone, and the next one doesn't show yet. Returns whether there is one."""
    player = state.table.seats[seat]
    player.stock_size -= 1
    player.stock_top = NO_CARD
    if not player.stock_size:
        emit(state, TURNED_UP, seat, NONE)
    return player.stock_size != 0


@inlined
def play_stock_card(state: Any, seat: int) -> int:
    """The open part, in a game that the first empty stock wins."""
    if take_stock_card(state, seat):
        return TURNS_UP
    state.table.winner, state.table.over = seat, True
    return WINS


@inlined
def turn_up(state: Any, seat: int) -> None:
    player = state.table.seats[seat]
    card = state.deck[np.uint16(stock_place(state, seat, int64(player.stock_size)))]
    comes_up(state, TURNED_UP, card, seat)
    player.stock_top = card
    emit(state, TURNED_UP, seat, card, amount=player.stock_size)


@inlined
def _deal_to_the_back(state: Any, first_place: int) -> None:
    """`draw_from` for each place from there on, with the stream and the size kept in registers."""
    deck, stream, size = state.deck, scratch(Stream), int64(state.table.draw_size)
    copy_record(stream, state.card_stream)
    for place in range(first_place, len(deck)):
        drawn, size = np.uint64(below(stream, size)), size - 1
        deck[np.uint64(place)], deck[drawn] = deck[drawn], deck[np.uint64(size)]
    copy_record(state.card_stream, stream)
    state.table.draw_size = size


@inlined
def deal_stocks(state: Any) -> None:
    """From the top down and round the table, so that a longer stock begins like a shorter one."""
    table, sizes = state.table, state.table.rules.stock_size
    least = most = sizes[0]
    for seat in range(table.players):
        least, most = min(least, sizes[seat]), max(most, sizes[seat])
        table.seats[seat].stock_size = sizes[seat]
    if least == most:  # Such stocks lie in the order of the deal, and one loop is faster.
        _deal_to_the_back(state, stock_place(state, int64(0), int64(most)))
    else:
        for depth in range(most):
            for seat in range(table.players):
                if depth < sizes[seat]:
                    place = stock_place(state, int64(seat), sizes[seat] - depth)
                    state.deck[place] = draw_from(state.deck, state)
    for seat in range(table.players):
        turn_up(state, int64(seat))


@inlined
def note_stocks_left(state: Any) -> None:
    for seat in range(state.table.players):
        state.row.stock_left[seat] = state.table.seats[seat].stock_size
