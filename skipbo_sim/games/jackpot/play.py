"""What a move does to a game of Jackpot."""

from typing import Any

import numpy as np

from skipbo_sim.engine.contract import DRAWS, GOES_ON, TURN_ENDS, TURNS_UP
from skipbo_sim.engine.events import DISCARDED, NONE, PASSED, PILE_CLOSED, PLAYED, emit
from skipbo_sim.games.jackpot import moves
from skipbo_sim.games.jackpot.cards import (
    CARD_KINDS,
    NO_CARD,
    TOP_NUMBER,
    WILD,
    is_jackpot,
    number_of,
)
from skipbo_sim.games.jackpot.deck import TURNS, copies_in_deck, take_from_hand
from skipbo_sim.games.jackpot.events import BOUGHT
from skipbo_sim.games.jackpot.legal import numbers_needed
from skipbo_sim.games.jackpot.openings import need_of, raise_pile, start_pile
from skipbo_sim.games.jackpot.payment import cost_of, orange_due, price_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import TOP_PAYOUT, Hand, RawState, Tallies
from skipbo_sim.games.jackpot.unit import (
    add_chips,
    door_after,
    doors_opened,
    drop_chips,
    open_door,
    worth,
)
from skipbo_sim.games.shared.deck import add_to_draw_pile
from skipbo_sim.games.shared.drawing import draw_from
from skipbo_sim.games.shared.last_turn import note_end_of_turn
from skipbo_sim.games.shared.stocks import note_stocks_left, play_stock_card, turn_up
from skipbo_sim.native.bits import int64
from skipbo_sim.native.intrinsics import only_if_it_has
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record

_deal, _draw_new_hand, _pass_turn = TURNS.deal, TURNS.draw_new_hand, TURNS.pass_turn


@inlined
def _build_on(state: Any, seat: int, pile: int, card: int) -> None:
    table = state.table
    number = need_of(table, pile)
    emit(state, PLAYED, seat, card, pile)
    table.piles[pile].cards[number] = card
    raise_pile(table, pile)
    if number == TOP_NUMBER:
        for played_as in range(1, TOP_NUMBER + 1):
            table.set_aside[table.piles[pile].cards[played_as]] += 1
        table.set_aside[NO_CARD] = 0
        clear_record(table.piles[pile])
        start_pile(table, pile, 1)
        emit(state, PILE_CLOSED, seat, place=pile)


@compiled
def set_up(state: RawState) -> None:
    table, rules = state.table, state.table.rules
    for card in range(CARD_KINDS):
        add_to_draw_pile(state, card, copies_in_deck(rules, card))
    for pile in range(PILES):
        drop_chips(state, pile, int64(rules.slot_chips), int64(0))
        card = draw_from(state.deck, state, PLAYED)
        start_pile(table, pile, 1 if card == WILD else number_of(card))
        _build_on(state, int64(NONE), pile, int64(card))
    for seat in range(table.players):
        add_chips(table.seats[seat].chips, rules.orange_chips[seat], rules.purple_chips[seat])
    _deal(state)


def _count_buy(state: RawState, tallies: Tallies, number: int, price: int, cost: int) -> None:
    seat = state.table.seat
    state.row.buys[seat] += 1
    state.row.chips_spent[seat] += cost
    state.row.chips_overpaid[seat] += cost - price
    tallies.prices[number] += 1


_count_real_buy = only_if_it_has("row", _count_buy)


@inlined
def _buy(state: Any, seat: int, pile: int, purple: int, tallies: Tallies) -> None:
    table = state.table
    number = need_of(table, pile)
    price = price_of(table, number)
    orange, cost = orange_due(price, purple), cost_of(price, purple)
    add_chips(table.seats[seat].chips, -orange, -purple)
    drop_chips(state, pile, orange, purple)
    raise_pile(table, pile)
    _count_real_buy(state, tallies, number, price, cost)
    emit(state, BOUGHT, seat, number, pile, cost)


@inlined
def open_part(state: Any, hand: Hand, move: int, tallies: Tallies) -> int:
    table, seat, card = state.table, int64(state.table.seat), moves.card_of(move)
    player = table.seats[seat]
    if moves.is_play(move):
        if moves.is_buy(move):
            _buy(state, seat, moves.pile_of(move), moves.purple_of(move), tallies)
        _build_on(state, seat, moves.pile_of(move), card)
        if moves.from_stock(move):
            return play_stock_card(state, seat)
        take_from_hand(hand, card)
        player.hand_size -= 1
        return GOES_ON if player.hand_size else DRAWS
    if moves.is_pass(move):
        emit(state, PASSED, seat)
    else:
        emit(state, DISCARDED, seat, card)
        take_from_hand(hand, card)
        player.hand_size -= 1
        table.set_aside[card] += 1
    return TURN_ENDS


@inlined
def _win_jackpot(state: RawState, seat: int, pile: int, door: int, tallies: Tallies) -> None:
    payout = open_door(state, seat, pile, door)
    state.row.jackpots[seat] += 1
    state.row.chips_won[seat] += payout
    tallies.payouts[np.uint64(min(payout, TOP_PAYOUT))] += 1


@compiled
def _open_more_doors(state: RawState, move: int, tallies: Tallies) -> None:
    table, door = state.table, moves.door_of(move)
    for _ in range(1, doors_opened(table)):
        door = door_after(table, door)
        _win_jackpot(state, table.seat, moves.pile_of(move), door, tallies)


@inlined
def chance_part(state: RawState, move: int, outcome: int, tallies: Tallies) -> None:
    table = state.table
    if outcome == TURN_ENDS:
        note_end_of_turn(table, numbers_needed(table), moves.card_of(move))
        _pass_turn(state)
        return
    if outcome == TURNS_UP:
        turn_up(state, int64(table.seat))
    if is_jackpot(moves.card_of(move)):
        _win_jackpot(state, table.seat, moves.pile_of(move), moves.door_of(move), tallies)
        if table.rules.doors_opened > 1:
            _open_more_doors(state, move, tallies)
    if outcome == DRAWS:
        _draw_new_hand(state)


@inlined
def finish(state: RawState, tallies: Tallies) -> None:
    table = state.table
    note_stocks_left(state)
    for seat in range(table.players):
        state.row.chips_left[seat] = worth(table.seats[seat].chips)
    for pile in range(PILES):
        state.row.chips_in_unit += worth(table.slots[pile].holds)
