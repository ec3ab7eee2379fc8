"""The bot that plans its way to its stock card."""

from skipbo_sim.core.bots import Bot, Mind
from skipbo_sim.core.jit import inlined
from skipbo_sim.games.jackpot.bots.plans import plan
from skipbo_sim.games.jackpot.bots.weights import weights
from skipbo_sim.games.jackpot.state import Hand, Table


@inlined
def choose(table: Table, hand: Hand, mind: Mind) -> int:
    return plan(table, hand, mind, True)


BOT = Bot(
    "planner",
    "Finds the cheapest way to its stock card through hand, wilds and chips, holds wilds back,"
    " and avoids leaving the next player's stock card playable.",
    choose,
    weights(),
)
