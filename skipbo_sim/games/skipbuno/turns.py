"""How a turn ends, and who is next."""

from skipbo_sim.engine.contract import NOBODY
from skipbo_sim.engine.events import call_observer
from skipbo_sim.games.skipbuno.choices import stackable
from skipbo_sim.games.skipbuno.counts import BY_DRAW_TWO
from skipbo_sim.games.skipbuno.events import REVERSED, TURN_LOST, count_event
from skipbo_sim.games.skipbuno.manners import hesitates, listen_for_uno
from skipbo_sim.games.skipbuno.places.deck import draw_cards
from skipbo_sim.games.skipbuno.rounds import begin_turn, end_round, seat_after
from skipbo_sim.games.skipbuno.state import RawState
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record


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
