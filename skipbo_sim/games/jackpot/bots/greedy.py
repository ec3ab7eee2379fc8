"""The reference bot, defined exactly so that other programs can reproduce its figures."""

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Bot
from skipbo_sim.games.jackpot.bots.tactics import (
    buy_for_stock,
    by_any_door,
    discard_highest,
    play_number,
    play_stock,
    play_wild,
)
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.native.jit import inlined


@inlined
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    play = (
        play_stock(table)
        or buy_for_stock(table, hand)
        or play_number(table, hand)
        or play_wild(hand)
    )
    return by_any_door(table, play, agent) if play else discard_highest(hand)


BOT = Bot(
    "greedy",
    "Plays whatever it can, its stock card first, and buys only for its stock card.",
    choose,
)
