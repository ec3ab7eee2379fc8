"""What a move does to a game of Skip-Buno-10."""

from typing import Any

from skipbo_sim.engine.contract import DRAWS, GOES_ON, TURN_ENDS, WINS_ROUND
from skipbo_sim.engine.events import PASSED, PILE_CLOSED, PLAYED, emit
from skipbo_sim.engine.streams import random_word, start_at
from skipbo_sim.games.skipbuno import counts, moves
from skipbo_sim.games.skipbuno.cards import WILD, in_hand
from skipbo_sim.games.skipbuno.counts import count_drawn, count_phase, count_shed
from skipbo_sim.games.skipbuno.events import ANNOUNCED, LAID, RUN_SPLIT, SWAPPED, TOOK, count_event
from skipbo_sim.games.skipbuno.places.deck import draw_cards
from skipbo_sim.games.skipbuno.places.groups import (
    add_to_group,
    splits_run,
    swap_into,
    take_from_group,
)
from skipbo_sim.games.skipbuno.places.hands import add_to_hand, take_from_hand
from skipbo_sim.games.skipbuno.places.phases import begin_phase, lay_card
from skipbo_sim.games.skipbuno.places.skipbo import build_on, take_from_pile
from skipbo_sim.games.skipbuno.places.uno import play_on_uno, take_from_uno
from skipbo_sim.games.skipbuno.rounds import end_round, end_turn, referee_pauses, start_round
from skipbo_sim.games.skipbuno.state import Hand, RawState, Table
from skipbo_sim.native.bits import has, int64
from skipbo_sim.native.jit import compiled, inlined


@compiled
def set_up(state: RawState) -> None:
    table, rules = state.table, state.table.rules
    start_at(state.rounds_stream, random_word(state.card_stream))
    for seat in range(table.players):
        table.lapses_happen |= rules.hesitate[seat] + rules.suggest[seat] > 0
    start_round(state)
    referee_pauses(state)


@inlined
def _give_up(table: Table, hand: Hand, card: int, place: int) -> None:
    turn = table.turn
    take_from_hand(hand, card)
    table.seats[table.seat].hand_size -= 1
    if card == turn.taken and not turn.owes_wild and not has(turn.barred_places, place):
        turn.barred_places = 0  # Of twins, the taken one is the first to go elsewhere.
    turn.played, turn.owes_wild = True, False


@inlined
def _pick_up(table: Table, hand: Hand, card: int) -> None:
    add_to_hand(hand, card)
    table.seats[table.seat].hand_size += 1


@inlined
def _play_card(table: Table, hand: Hand, card: int, place: int) -> None:
    _give_up(table, hand, in_hand(card), place)
    if place == moves.UNO:
        play_on_uno(table, card)
    elif place < moves.FIRST_GROUP:
        build_on(table, table.piles[place - moves.FIRST_PILE], card)
    else:
        add_to_group(table.groups[place - moves.FIRST_GROUP], card)


@compiled
def take_card(table: Table, hand: Hand, card: int, place: int) -> None:
    turn = table.turn
    turn.drawn, turn.taken, turn.barred_places = True, in_hand(card), 1 << place
    _pick_up(table, hand, in_hand(card))
    if place == moves.UNO:
        take_from_uno(table)
    elif place < moves.FIRST_GROUP:
        take_from_pile(table.piles[place - moves.FIRST_PILE])
    else:
        group = table.groups[place - moves.FIRST_GROUP]
        turn.barred_places |= splits_run(group, card) << (moves.FIRST_GROUP + table.group_count)
        take_from_group(table, group, card)


@inlined
def swap_wild(table: Table, hand: Hand, card: int, place: int) -> None:
    _give_up(table, hand, card, place)
    swap_into(table.groups[place - moves.FIRST_GROUP], card)
    _pick_up(table, hand, WILD)
    table.turn.owes_wild = True


@inlined
def lay_from_hand(table: Table, hand: Hand, card: int) -> None:
    _give_up(table, hand, card, moves.FIRST_GROUP + table.group_count - 1)
    lay_card(table, card)


@compiled
def _rarer_open_part(state: Any, hand: Hand, move: int) -> None:
    table, action = state.table, moves.action_of(move)
    card, place = moves.card_of(move), moves.place_of(move)
    if action == moves.ANNOUNCE:
        begin_phase(table, move)
        emit(state, ANNOUNCED, table.seat)
        count_phase(state)
    elif action == moves.SWAP:
        swap_wild(table, hand, card, place)
        emit(state, SWAPPED, table.seat, card, place)
        count_shed(state, counts.IN_SWAPS)
        count_drawn(state, counts.BY_SWAP, 1)
    else:
        splits = table.splits
        take_card(table, hand, card, place)
        off_table = counts.OFF_SKIP_BO if place < moves.FIRST_GROUP else counts.OFF_PHASES
        count_drawn(state, counts.OFF_UNO if place == moves.UNO else off_table, 1)
        emit(state, TOOK, table.seat, card, place)
        count_event(state, RUN_SPLIT, table.splits > splits, table.seat, place)


@inlined
def _count_play(state: Any, place: int) -> None:
    if place == moves.UNO:
        count_shed(state, counts.ON_UNO)
    elif place < moves.FIRST_GROUP:
        count_shed(state, counts.ON_SKIP_BO)
        is_closed = state.table.piles[place - moves.FIRST_PILE].size == 0
        count_event(state, PILE_CLOSED, is_closed, state.table.seat, place)
    else:
        count_shed(state, counts.IN_ADDING)


@inlined
def open_part(state: Any, hand: Hand, move: int, tallies: counts.Tallies) -> int:
    table, card, place = state.table, moves.card_of(move), moves.place_of(move)
    if moves.action_of(move) == moves.PLAY:
        _play_card(table, hand, card, place)
        emit(state, PLAYED, table.seat, card, place)
        _count_play(state, place)
    elif moves.action_of(move) == moves.LAY:
        lay_from_hand(table, hand, card)
        emit(state, LAID, table.seat, card)
        count_shed(state, counts.IN_LAYING)
    elif move == moves.END_TURN:
        count_event(state, PASSED, not (table.turn.drawn or table.turn.played), table.seat)
        return TURN_ENDS
    elif move == moves.DRAW:
        if table.turn.must_answer:  # The cards that are due are drawn as the turn ends.
            return TURN_ENDS
        table.turn.drawn = True
        return DRAWS
    else:
        _rarer_open_part(state, hand, move)
    return GOES_ON if table.seats[table.seat].hand_size else WINS_ROUND


@inlined
def chance_part(state: RawState, move: int, outcome: int, tallies: counts.Tallies) -> None:
    table = state.table
    if outcome == TURN_ENDS:
        end_turn(state)
    elif outcome == DRAWS:
        count_drawn(state, counts.OFF_DRAW_PILE, draw_cards(state, int64(table.seat), int64(1)))
    elif outcome == WINS_ROUND:
        end_round(state, int64(table.seat))
    if table.lapses_happen:
        referee_pauses(state)
