"""Dealing a round and scoring it. A single game is one round, and tells of none in its events."""

from typing import Any

from skipbo_sim.engine.contract import NOBODY, WINS, WINS_ROUND, has_won, is_among_winners
from skipbo_sim.engine.events import ROUND_BEGAN, ROUND_ENDED, emit
from skipbo_sim.engine.streams import random_word, start_at
from skipbo_sim.games.classic.cards import WILD
from skipbo_sim.games.classic.deck import TURNS, copies_in_deck
from skipbo_sim.games.classic.discards import free_all_places
from skipbo_sim.games.classic.rules import (
    MOST_ROUNDS_UNWON,
    PILES,
    POINTS_FOR_WINNING,
    POINTS_PER_CARD,
)
from skipbo_sim.games.classic.state import RawState, Table, Tallies
from skipbo_sim.games.shared.deck import ONE_POOL, add_to_draw_pile
from skipbo_sim.games.shared.stocks import note_stocks_left
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record

_deal = TURNS.deal


@compiled
def deal_round(state: RawState) -> None:
    """On an empty table."""
    table = state.table
    table.match.round += 1
    if table.rules.target_score:
        emit(state, ROUND_BEGAN, amount=table.match.round)
    for card in range(1, WILD + 1):
        add_to_draw_pile(state, card, copies_in_deck(table, card))
    for pile in range(PILES):
        table.needs[pile] = 1
    free_all_places(table)
    _deal(state)


@compiled
def next_round(state: RawState) -> None:
    table, match = state.table, state.table.match
    for seat in range(table.players):
        clear_record(table.seats[seat])
        clear_record(table.last_turns[seat])
        clear_record(state.hands[seat])
    for pile in range(PILES):
        table.wilds_as[pile] = 0
    for card in range(1, WILD + 1):
        table.set_aside[card] = 0
    table.draw_size = table.set_aside_size = table.idle_turns = 0
    table.pools, table.has_played, match.turns_before = ONE_POOL, False, table.turns
    table.seat = match.starter = (match.starter + 1) % table.players
    # So a round's cards don't depend on how many the earlier rounds drew.
    start_at(state.card_stream, random_word(state.chance_stream))
    deal_round(state)


@inlined
def _points_for_winning(table: Table) -> int:
    cards_left = 0
    for seat in range(table.players):
        cards_left += table.seats[seat].stock_size
    return POINTS_FOR_WINNING + POINTS_PER_CARD * cards_left


@compiled
def win_round(state: Any) -> int:
    """The open part, once the mover's side has no stock card left."""
    table, match = state.table, state.table.match
    if table.rules.target_score:
        points, match.rounds_unwon = _points_for_winning(table), 0
        for seat in range(table.players):
            match.scores[seat] += points * is_among_winners(seat, table.seat, table.sides)
        emit(state, ROUND_ENDED, table.seat, amount=match.round, detail=points)
        if match.scores[table.seat] < table.rules.target_score:
            return WINS_ROUND
    table.winner, table.over = table.seat, True
    return WINS


@compiled
def give_up_round(state: RawState) -> None:
    table, match = state.table, state.table.match
    if table.rules.target_score:
        emit(state, ROUND_ENDED, NOBODY, amount=match.round)
        match.rounds_unwon += 1
    if 0 < match.rounds_unwon < MOST_ROUNDS_UNWON:
        next_round(state)
    else:
        table.over = True


@inlined
def finish(state: RawState, tallies: Tallies) -> None:
    table, points = state.table, _points_for_winning(state.table)
    note_stocks_left(state)
    state.row.rounds = table.match.round
    for seat in range(table.players):
        is_match = table.rules.target_score != 0
        state.row.score[seat] = (
            table.match.scores[seat] if is_match else points * has_won(table, seat)
        )
