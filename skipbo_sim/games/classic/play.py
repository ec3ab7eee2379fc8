"""What a move does to a game of classic Skip-Bo."""

from typing import Any

from skipbo_sim.engine.contract import DRAWS, GOES_ON, NOBODY, TURN_ENDS, TURNS_UP
from skipbo_sim.engine.events import (
    DISCARDED,
    PASSED,
    PILE_CLOSED,
    PLAYED,
    emit,
)
from skipbo_sim.games.classic.cards import (
    TOP_NUMBER,
    WILD,
    copies_in_deck,
    without_oldest,
)
from skipbo_sim.games.classic.deck import TURNS, nothing_to_draw
from skipbo_sim.games.classic.discards import cover, free_all_places, uncover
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
from skipbo_sim.games.classic.rules import (
    IDLE_ROUNDS,
    PILES,
    POINTS_FOR_WINNING,
    POINTS_PER_CARD,
)
from skipbo_sim.games.classic.state import Hand, RawState, Table, Tallies
from skipbo_sim.games.shared.deck import add_to_draw_pile
from skipbo_sim.games.shared.stocks import note_stocks_left, play_stock_card, turn_up
from skipbo_sim.native.bits import has, how_many
from skipbo_sim.native.intrinsics import only_if_it_has
from skipbo_sim.native.jit import compiled, inlined

_deal, _draw_new_hand, _pass_turn = TURNS.deal, TURNS.draw_new_hand, TURNS.pass_turn


@compiled
def set_up(state: RawState) -> None:
    for card in range(1, WILD + 1):
        add_to_draw_pile(state, card, copies_in_deck(card))
    for pile in range(PILES):
        state.table.needs[pile] = 1
    free_all_places(state.table)
    _deal(state)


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
def open_part(state: Any, hand: Hand, move: int, tallies: Tallies) -> int:
    table, card, pile = state.table, card_of(move), pile_of(move)
    discards = table.seats[table.seat].discards
    if is_play(move):
        _build_on(state, pile, card)
        table.has_played = True
        _count_real_play(state, tallies, source_of(move))
        if from_stock(move):
            return play_stock_card(state, table.seat)
        if from_hand(move):
            _give_up_card(table, hand, card)
            return GOES_ON if hand.queue else DRAWS
        uncover(table, discards[source_of(move)])
        return GOES_ON
    if is_pass(move):
        emit(state, PASSED, table.seat)
    else:
        emit(state, DISCARDED, table.seat, card, pile)
        _give_up_card(table, hand, card)
        cover(table, discards[pile], card)
    return TURN_ENDS


@inlined
def _end_turn(state: RawState) -> None:
    table = state.table
    table.idle_turns = (table.idle_turns + 1) * (nothing_to_draw(table) & (not table.has_played))
    table.has_played = False
    if table.idle_turns == IDLE_ROUNDS * table.players:
        table.over = True
    else:
        _pass_turn(state)


@inlined
def chance_part(state: RawState, move: int, outcome: int, tallies: Tallies) -> None:
    if outcome == TURN_ENDS:
        _end_turn(state)
    elif outcome == TURNS_UP:
        turn_up(state, state.table.seat)
    elif outcome == DRAWS:
        _draw_new_hand(state)


@inlined
def finish(state: RawState, tallies: Tallies) -> None:
    table, cards_left = state.table, 0
    note_stocks_left(state)
    for seat in range(table.players):
        cards_left += table.seats[seat].stock_size
    if table.winner != NOBODY:
        state.row.score[table.winner] = POINTS_FOR_WINNING + POINTS_PER_CARD * cards_left
