"""What a move does to a game of classic Skip-Bo."""

from typing import Any

from skipbo_sim.engine.contract import DRAWS, GOES_ON, TURN_ENDS, TURNS_UP, WINS_ROUND
from skipbo_sim.engine.events import DISCARDED, PASSED, PILE_CLOSED, PLAYED, emit
from skipbo_sim.games.classic.cards import TOP_NUMBER, WILD, without_oldest
from skipbo_sim.games.classic.deck import TURNS, nothing_to_draw
from skipbo_sim.games.classic.discards import cover, uncover
from skipbo_sim.games.classic.legal import numbers_needed
from skipbo_sim.games.classic.moves import (
    FROM_HAND,
    FROM_STOCK,
    card_of,
    from_hand,
    from_stock,
    is_pass,
    is_play,
    pile_of,
    source_of,
)
from skipbo_sim.games.classic.rounds import give_up_round, next_round, win_round
from skipbo_sim.games.classic.rules import IDLE_ROUNDS
from skipbo_sim.games.classic.sides import owner_of, partner_of
from skipbo_sim.games.classic.state import Hand, RawState, Table, Tallies
from skipbo_sim.games.shared.last_turn import note_end_of_turn
from skipbo_sim.games.shared.stocks import take_stock_card, turn_up
from skipbo_sim.native.bits import has, how_many
from skipbo_sim.native.intrinsics import only_if_it_has
from skipbo_sim.native.jit import inlined

_draw_new_hand, _next_turn = TURNS.draw_new_hand, TURNS.next_turn


@inlined
def _close(table: Table, pile: int) -> None:
    wilds = table.wilds_as[pile]
    for number in range(1, TOP_NUMBER + 1):
        table.set_aside[number] += not has(wilds, number)
    table.set_aside[WILD] += how_many(wilds)
    table.set_aside_size += TOP_NUMBER
    table.wilds_as[pile] = 0
    table.needs[pile] = 1


@inlined
def _build_on(state: Any, pile: int, card: int) -> None:
    table = state.table
    number = table.needs[pile]
    emit(state, PLAYED, table.seat, card, pile)
    table.wilds_as[pile] |= (card == WILD) << number
    table.needs[pile] = number + 1
    if number == TOP_NUMBER:
        _close(table, pile)
        emit(state, PILE_CLOSED, table.seat, place=pile)


@inlined
def _give_up_card(table: Table, hand: Hand, card: int) -> None:
    hand.queue = without_oldest(hand.queue, card)
    table.seats[table.seat].hand_size -= 1


def _count_play(state: RawState, tallies: Tallies, source: int) -> None:
    tallies.plays[(source >= FROM_HAND) + (source >= FROM_STOCK)] += 1


_count_real_play = only_if_it_has("row", _count_play)


@inlined
def _play_stock_card(state: Any, owner: int) -> int:
    if take_stock_card(state, owner):
        return TURNS_UP
    partner = state.table.seats[partner_of(state.table, owner)]
    return GOES_ON if partner.stock_size else win_round(state)


@inlined
def open_part(state: Any, hand: Hand, move: int, tallies: Tallies) -> int:
    table, card, pile = state.table, card_of(move), pile_of(move)
    if is_play(move):
        _build_on(state, pile, card)
        table.has_played = True
        _count_real_play(state, tallies, source_of(move))
        if from_stock(move):
            return _play_stock_card(state, owner_of(table, move))
        if from_hand(move):
            _give_up_card(table, hand, card)
            return GOES_ON if hand.queue else DRAWS
        uncover(table, table.seats[owner_of(table, move)].discards[source_of(move)])
        return GOES_ON
    if is_pass(move):
        emit(state, PASSED, table.seat)
    else:
        emit(state, DISCARDED, table.seat, card, pile)
        _give_up_card(table, hand, card)
        cover(table, table.seats[table.seat].discards[pile], card)
    return TURN_ENDS


@inlined
def _end_turn(state: RawState) -> None:
    table = state.table
    table.idle_turns = (table.idle_turns + 1) * (nothing_to_draw(table) & (not table.has_played))
    table.has_played = False
    is_at_limit = table.turns == table.match.turns_before + table.rules.max_turns
    if is_at_limit or table.idle_turns == IDLE_ROUNDS * table.players:
        give_up_round(state)
    else:
        _next_turn(state)


@inlined
def chance_part(state: RawState, move: int, outcome: int, tallies: Tallies) -> None:
    if outcome == TURN_ENDS:
        note_end_of_turn(state.table, numbers_needed(state.table), card_of(move))
        _end_turn(state)
    elif outcome == TURNS_UP:
        turn_up(state, owner_of(state.table, move))
    elif outcome == DRAWS:
        _draw_new_hand(state)
    elif outcome == WINS_ROUND:
        next_round(state)
