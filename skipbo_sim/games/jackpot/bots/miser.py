"""The planner without its chips: what it loses is what buying is worth."""

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import options_of
from skipbo_sim.games.jackpot.bots.plans import plan
from skipbo_sim.games.jackpot.bots.weights import Weights
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.native.jit import inlined


@inlined
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    return plan(table, hand, agent, False)


BOT = Bot("miser", "Never buys, and otherwise plays like planner.", choose, options_of(Weights))
