"""What users' house rules can do in classic Skip-Bo."""

from skipbo_sim.engine.house import Referee
from skipbo_sim.games.classic.cards import CARD_BITS, HAND_SIZE, NO_CARD, WILD
from skipbo_sim.games.classic.deck import (
    add_to_draw_pile,
    draw_card,
    nothing_to_draw,
    reshuffle,
    stock_place,
)
from skipbo_sim.games.classic.moves import DISCARD, FROM_HAND, FROM_STOCK, PASS, card_of, source_of
from skipbo_sim.games.classic.state import RawState
from skipbo_sim.games.shared.stock_operations import card_operations
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined


@inlined
def _draw_if_any(state: RawState) -> int:
    if nothing_to_draw(state.table):
        return NO_CARD
    if state.table.draw_size == 0:
        reshuffle(state)
    return int64(draw_card(state))


@inlined
def _add_to_hand(state: RawState, seat: int, card: int) -> None:
    state.hands[seat].queue |= card << CARD_BITS * state.table.seats[seat].hand_size


@inlined
def _stock_card(state: RawState, seat: int, height: int) -> int:
    return state.stocks[stock_place(state.table, seat, height)]


@inlined
def _put_in_stock(state: RawState, seat: int, height: int, card: int) -> None:
    state.stocks[stock_place(state.table, seat, height)] = card


@inlined
def _preference(move: int) -> int:
    card, source = card_of(move), source_of(move)
    if move >= DISCARD:
        return 0 if move == PASS or card == WILD else 10 + card
    if source == FROM_STOCK:
        return 50
    return 1 if card == WILD else 40 - (source == FROM_HAND)


REFEREE = Referee(
    card_operations(
        largest_hand=HAND_SIZE,
        draw_if_any=_draw_if_any,
        add_to_hand=_add_to_hand,
        stock_card=_stock_card,
        put_in_stock=_put_in_stock,
        add_to_draw_pile=add_to_draw_pile,
    ),
    _preference,
)
