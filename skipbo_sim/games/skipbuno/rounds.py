"""Rounds and turns: dealing, who is next, scoring, and finding the game's winner."""

from skipbo_sim.engine.chance import UNSEEN, WHOLE_HAND, comes_up
from skipbo_sim.engine.contract import NOBODY
from skipbo_sim.engine.events import (
    GAME_ENDED,
    NONE,
    PLAYED,
    ROUND_BEGAN,
    ROUND_ENDED,
    TURN_BEGAN,
    call_observer,
    emit,
)
from skipbo_sim.engine.streams import below, random_word, start_at
from skipbo_sim.games.shared.drawing import draw_from
from skipbo_sim.games.skipbuno.cards import CARD_KINDS, NUMBER_CARDS, just
from skipbo_sim.games.skipbuno.choices import stackable
from skipbo_sim.games.skipbuno.counts import BY_DRAW_TWO
from skipbo_sim.games.skipbuno.events import REVERSED, SCORED, TURN_LOST, count_event
from skipbo_sim.games.skipbuno.manners import hesitates, listen_for_suggestions, listen_for_uno
from skipbo_sim.games.skipbuno.moves import NO_MOVE, UNO
from skipbo_sim.games.skipbuno.places.deck import (
    draw_cards,
    draw_into_hand,
    gather_cards,
    put_in_draw_pile,
)
from skipbo_sim.games.skipbuno.places.hands import points_in
from skipbo_sim.games.skipbuno.places.phases import PHASES, find_phase
from skipbo_sim.games.skipbuno.places.skipbo import clear_place, numbers_needed
from skipbo_sim.games.skipbuno.places.uno import colour_shown, put_on_uno
from skipbo_sim.games.skipbuno.rules import BY_LOT, LAST_WINNER, PILES
from skipbo_sim.games.skipbuno.state import RawState, Table
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record


@inlined
def seat_after(table: Table, seat: int) -> int:
    players, after = int64(table.players), int64(seat) + table.direction
    return after + players * (after < 0) - players * (after == players)


@inlined
def begin_turn(state: RawState, seat: int, draw_twos_to_answer: int) -> None:
    table = state.table
    clear_record(table.turn)
    table.turn.draw_twos, table.turn.must_answer = draw_twos_to_answer, draw_twos_to_answer > 0
    table.seat = seat
    table.turns += 1
    table.round_turns += 1
    table.seats[seat].turns += 1
    emit(state, TURN_BEGAN, seat)
    if table.lapses_happen:
        listen_for_suggestions(state)


@inlined
def _clear_table(table: Table) -> None:
    table.round_turns = table.uno_size = table.group_count = table.splits = 0
    table.direction = 1
    for pile in range(PILES):
        clear_place(table.piles[pile])
    for card in range(CARD_KINDS):
        table.dead[card] = 0


@inlined
def _deal(state: RawState) -> None:
    table = state.table
    gather_cards(state)
    for seat in range(table.players):
        player, hand = table.seats[seat], state.hands[seat]
        player.hand_size, player.turns, player.phase_down = table.rules.hand_size[seat], 0, False
        player.needed = player.passed_on = 0
        clear_record(hand)
        comes_up(state, WHOLE_HAND, 0, seat)
        for _ in range(table.rules.hand_size[seat]):
            draw_into_hand(state, seat, UNSEEN)
        state.counts.rounds[table.round - 1].dealt += find_phase(table.phase, hand) != NO_MOVE
    card = draw_from(state.draw_pile.cards, state, PLAYED)
    while not just(card) & NUMBER_CARDS:
        put_in_draw_pile(state, card)
        card = draw_from(state.draw_pile.cards, state, PLAYED)
    put_on_uno(table, card)
    emit(state, PLAYED, NONE, card, UNO)


@inlined
def _choose_starter(state: RawState) -> int:
    table = state.table
    by_lot = below(state.rounds_stream, table.players)  # Always drawn, to keep the deals the same.
    if table.rules.starter == BY_LOT:
        comes_up(state, ROUND_BEGAN, by_lot)
        return by_lot
    if table.round == 1:
        return 0
    winner = state.counts.rounds[table.round - 2].winner
    if table.rules.starter == LAST_WINNER and winner != NOBODY:
        return winner
    return seat_after(table, table.starter)


@compiled
def start_round(state: RawState) -> None:
    table = state.table
    copy_record(table.phase, PHASES[table.round])
    table.round += 1
    emit(state, ROUND_BEGAN, amount=table.round)
    start_at(state.card_stream, random_word(state.rounds_stream))
    _clear_table(table)
    _deal(state)
    table.starter = _choose_starter(state)
    call_observer(state)
    begin_turn(state, table.starter, 0)


@inlined
def game_winner(state: RawState) -> int:
    seats = state.table.seats
    winner, tied = 0, 1
    for seat in range(1, state.table.players):
        lead = seats[winner].score - seats[seat].score
        if lead == 0:
            lead = seats[seat].rounds_won - seats[winner].rounds_won
        if lead >= 0:
            tied = 1 if lead else tied + 1
            if below(state.rounds_stream, tied) == 0:
                winner = seat
    if tied > 1:
        comes_up(state, GAME_ENDED, winner)
    return winner


@inlined
def note_round(state: RawState, winner: int) -> None:
    table = state.table
    played = state.counts.rounds[table.round - 1]
    played.turns, played.starter, played.winner = table.round_turns, table.starter, winner
    for seat in range(table.players):
        played.cut_short |= table.seats[seat].turns == 0
    if winner != NOBODY:
        table.seats[winner].rounds_won += 1
        played.winner_laid = table.seats[winner].phase_down


@compiled
def end_round(state: RawState, winner: int) -> None:
    table = state.table
    note_round(state, winner)
    emit(state, ROUND_ENDED, winner, amount=table.round)
    for seat in range(table.players):
        points = points_in(state.hands[seat])
        table.seats[seat].score += points
        emit(state, SCORED, seat, amount=points, detail=table.seats[seat].score)
        state.counts.rounds[table.round - 1].points += points
    if table.round < table.rules.rounds:
        start_round(state)
    else:
        table.over, table.winner = True, game_winner(state)


@inlined
def _lose_turn(state: RawState, seat: int) -> None:
    state.counts.drawn[BY_DRAW_TWO] += draw_cards(state, seat, 2 * state.table.turn.draw_twos)
    count_event(state, TURN_LOST, True, seat)


@inlined
def _may_answer(state: RawState, seat: int) -> bool:
    table = state.table
    is_open = table.rules.stack_draw_two and not table.turn.played_skip
    return is_open and stackable(table, state.hands[seat], seat) != 0


@inlined
def _pass_the_turn(state: RawState) -> None:
    """The action cards act."""
    table, turn = state.table, state.table.turn
    player = table.seats[table.seat]
    player.needed = numbers_needed(table)
    player.passed_on = (colour_shown(table.uno_top) + 1) * (not turn.uno_plays)
    table.direction *= 1 - 2 * turn.reversed
    count_event(state, REVERSED, turn.reversed, table.seat)
    seat, to_answer = seat_after(table, table.seat), 0
    if turn.skips:
        if _may_answer(state, seat):
            to_answer = turn.draw_twos
        else:
            _lose_turn(state, seat)
            seat = seat_after(table, seat)
    begin_turn(state, seat, to_answer)


@compiled
def end_turn(state: RawState) -> None:
    if state.table.turn.must_answer:
        _lose_turn(state, int64(state.table.seat))
        clear_record(state.table.turn)
    listen_for_uno(state)
    if state.table.round_turns == state.table.rules.max_turns:
        end_round(state, int64(NOBODY))
    else:
        _pass_the_turn(state)


@compiled
def referee_pauses(state: RawState) -> None:
    """Before a move: end the turn of each player who hesitates."""
    while not state.table.over and hesitates(state):
        call_observer(state)
        end_turn(state)
