"""How a turn ends, and who is next."""

from skipbo_sim.engine.contract import NOBODY
from skipbo_sim.engine.events import call_observer
from skipbo_sim.games.skipbuno.counts import BY_DRAW_TWO
from skipbo_sim.games.skipbuno.deck import draw_cards
from skipbo_sim.games.skipbuno.events import REVERSED, TURN_LOST, count_event
from skipbo_sim.games.skipbuno.manners import hesitates, listen_for_uno
from skipbo_sim.games.skipbuno.rounds import begin_turn, end_round, seat_after
from skipbo_sim.games.skipbuno.state import RawState
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined


@inlined
def _let_actions_act(state: RawState) -> int:
    """Returns who plays next."""
    table, turn = state.table, state.table.turn
    table.direction *= 1 - 2 * turn.reversed
    count_event(state, REVERSED, turn.reversed, table.seat)
    seat = seat_after(table, table.seat)
    if not turn.skips:
        return seat
    state.counts.drawn[BY_DRAW_TWO] += draw_cards(state, seat, 2 * turn.draw_twos)
    count_event(state, TURN_LOST, True, seat)
    return seat_after(table, seat)


@compiled
def end_turn(state: RawState) -> None:
    listen_for_uno(state)
    if state.table.round_turns == state.table.rules.max_turns:
        end_round(state, int64(NOBODY))
    else:
        begin_turn(state, _let_actions_act(state))


@compiled
def referee_pauses(state: RawState) -> None:
    """Before a move: end the turn of each player who hesitates."""
    while not state.table.over and hesitates(state):
        call_observer(state)
        end_turn(state)
