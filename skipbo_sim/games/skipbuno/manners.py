"""Table manners: the lapses that the referee punishes."""

from skipbo_sim.engine.chance import comes_up
from skipbo_sim.engine.streams import fraction
from skipbo_sim.games.skipbuno.counts import BY_PENALTY
from skipbo_sim.games.skipbuno.events import FORGOT_UNO, HESITATED, SUGGESTED, count_event
from skipbo_sim.games.skipbuno.places.deck import draw_cards
from skipbo_sim.games.skipbuno.rules import PENALTY_CARDS, Rules
from skipbo_sim.games.skipbuno.state import RawState
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import compiled, inlined


@inlined
def chance_of_lapse(rules: Rules, lapse: int, seat: int) -> float:
    if lapse == FORGOT_UNO:
        return rules.forget_uno[seat]
    return rules.suggest[seat] if lapse == SUGGESTED else rules.hesitate[seat]


@inlined
def _lapses(state: RawState, lapse: int, seat: int) -> bool:
    chance = chance_of_lapse(state.table.rules, lapse, seat)
    if chance <= 0:
        return False
    happens = fraction(state.chance_stream) < chance
    comes_up(state, lapse, happens, seat)
    return happens


@inlined
def _punish(state: RawState, seat: int, lapse: int) -> None:
    count_event(state, lapse, True, seat)
    cards = draw_cards(state, int64(seat), int64(PENALTY_CARDS))
    state.row.penalty_cards[seat] += cards
    state.counts.drawn[BY_PENALTY] += cards


@inlined
def listen_for_uno(state: RawState) -> None:
    table, seat = state.table, state.table.seat
    if table.seats[seat].hand_size == 1 and _lapses(state, FORGOT_UNO, seat):
        _punish(state, seat, FORGOT_UNO)


@compiled
def listen_for_suggestions(state: RawState) -> None:
    table = state.table
    for seat in range(table.players):
        if seat != table.seat and _lapses(state, SUGGESTED, seat):
            _punish(state, seat, SUGGESTED)


@inlined
def hesitates(state: RawState) -> bool:
    table = state.table
    if table.turn.owes_wild or table.turn.to_lay:
        return False
    pauses = _lapses(state, HESITATED, table.seat)
    state.row.hesitations[table.seat] += pauses
    count_event(state, HESITATED, pauses, table.seat)
    return pauses
