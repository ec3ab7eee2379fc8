"""Table manners: the lapses that the referee punishes."""

from numba import int64

from skipbo_sim.core.jit import compiled, inlined
from skipbo_sim.core.streams import fraction
from skipbo_sim.games.skipbuno.counts import BY_PENALTY, FORGOT_UNO, HESITATED, SUGGESTED
from skipbo_sim.games.skipbuno.deck import draw_cards
from skipbo_sim.games.skipbuno.rules import PENALTY_CARDS
from skipbo_sim.games.skipbuno.state import State


@inlined
def _lapses(state: State, chance: float) -> bool:
    return chance > 0 and fraction(state.chance_stream) < chance


@inlined
def _punish(state: State, seat: int, lapse: int) -> None:
    cards = draw_cards(state, int64(seat), int64(PENALTY_CARDS))
    state.row.penalty_cards[seat] += cards
    state.log.drawn[BY_PENALTY] += cards
    state.log.events[lapse] += 1


@inlined
def listen_for_uno(state: State) -> None:
    table, seat = state.table, state.table.seat
    if table.seats[seat].hand_size == 1 and _lapses(state, table.rules.forget_uno[seat]):
        _punish(state, seat, FORGOT_UNO)


@compiled
def listen_for_suggestions(state: State) -> None:
    table = state.table
    for seat in range(table.players):
        if seat != table.seat and _lapses(state, table.rules.suggest[seat]):
            _punish(state, seat, SUGGESTED)


@inlined
def hesitates(state: State) -> bool:
    table = state.table
    if table.turn.owes_wild or table.turn.to_lay:
        return False
    pauses = _lapses(state, table.rules.hesitate[table.seat])
    state.row.hesitations[table.seat] += pauses
    state.log.events[HESITATED] += pauses
    return pauses
