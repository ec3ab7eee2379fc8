"""The bot that plans its way to its stock card."""

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import options_of
from skipbo_sim.games.jackpot.bots.plans import plan
from skipbo_sim.games.jackpot.bots.weights import Weights
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.native.jit import inlined


@inlined
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    return plan(table, hand, agent, True)


BOT = Bot(
    "planner",
    "Finds the cheapest way to its stock card through hand, wilds and chips, holds wilds back,"
    " and avoids leaving the next player's stock card playable.",
    choose,
    options_of(Weights),
)
