"""The planner without its chips: what it loses is what buying is worth."""

from skipbo_sim.core.bots import Bot, Mind
from skipbo_sim.core.jit import inlined
from skipbo_sim.games.jackpot.bots.plans import plan
from skipbo_sim.games.jackpot.bots.weights import weights
from skipbo_sim.games.jackpot.state import Hand, Table


@inlined
def choose(table: Table, hand: Hand, mind: Mind) -> int:
    return plan(table, hand, mind, False)


BOT = Bot("miser", "Never buys, and otherwise plays like planner.", choose, weights())
