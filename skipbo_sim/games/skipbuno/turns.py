"""How a turn ends, and who is next."""

from numba import int64

from skipbo_sim.core.engine import NOBODY
from skipbo_sim.core.jit import compiled, inlined
from skipbo_sim.games.skipbuno.counts import BY_DRAW_TWO, REVERSED, TURN_LOST
from skipbo_sim.games.skipbuno.deck import draw_cards
from skipbo_sim.games.skipbuno.manners import hesitates, listen_for_uno
from skipbo_sim.games.skipbuno.rounds import begin_turn, end_round, seat_after
from skipbo_sim.games.skipbuno.state import State


@inlined
def _let_actions_act(state: State) -> int:
    """Returns who plays next."""
    table, turn, log = state.table, state.table.turn, state.log
    table.direction *= 1 - 2 * turn.reversed
    log.events[REVERSED] += turn.reversed
    seat = seat_after(table, table.seat)
    if not turn.skips:
        return seat
    log.drawn[BY_DRAW_TWO] += draw_cards(state, seat, 2 * turn.draw_twos)
    log.events[TURN_LOST] += 1
    return seat_after(table, seat)


@compiled
def end_turn(state: State) -> None:
    listen_for_uno(state)
    if state.table.round_turns == state.table.rules.max_turns:
        end_round(state, int64(NOBODY))
    else:
        begin_turn(state, _let_actions_act(state))


@compiled
def referee_pauses(state: State) -> None:
    """Before a move: end the turn of each player who hesitates."""
    while not state.table.over and hesitates(state):
        end_turn(state)
