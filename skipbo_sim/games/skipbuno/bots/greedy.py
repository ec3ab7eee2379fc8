"""The reference bot, defined exactly so that other programs can reproduce its figures."""

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Bot
from skipbo_sim.games.skipbuno.bots.tactics import (
    announce_phase,
    answer_draw_two,
    draw_or_end,
    go_on_laying,
    shed_anything,
)
from skipbo_sim.games.skipbuno.moves import NO_MOVE
from skipbo_sim.games.skipbuno.state import Hand, Table
from skipbo_sim.native.jit import inlined


@inlined
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    turn = table.turn
    if turn.to_lay:
        return go_on_laying(table, hand)
    if turn.must_answer:
        return answer_draw_two(table, hand)
    # Shedding never completes a phase, so one look before the first play is enough.
    move = NO_MOVE if turn.played else announce_phase(table, hand)
    return move or shed_anything(table, hand) or draw_or_end(table, hand)


BOT = Bot(
    "greedy",
    "Lays its phase if it holds it, sheds what it can card by card, and draws only when it must.",
    choose,
)
