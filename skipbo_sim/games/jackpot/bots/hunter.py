"""The bot that plays for the chips in the unit."""

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import option, options_of
from skipbo_sim.games.jackpot.bots.doors import richest_door
from skipbo_sim.games.jackpot.bots.plans import by_a_door, plan
from skipbo_sim.games.jackpot.bots.weights import Weights
from skipbo_sim.games.jackpot.cards import JACKPOT
from skipbo_sim.games.jackpot.moves import NO_MOVE, hand_play
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.native.bits import has
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import read_as


class _Parameters(Weights):
    pounce_at = option(5.0, "The expected payout that it drops all else for", 0, 50)


@inlined
def _pounce(table: Table, hand: Hand, least: float) -> int:
    """The Jackpot card in the hand that opens the richest door, if that pays enough."""
    best = NO_MOVE
    for pile in range(PILES):
        card = need_of(table, pile) + JACKPOT
        if has(hand.cards, card):
            payout = richest_door(table, pile)[1]
            if payout >= least:
                best, least = hand_play(card, pile), payout
    return best


@inlined
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    play = _pounce(table, hand, read_as(agent.bot.parameters, _Parameters).pounce_at)
    return by_a_door(table, play, agent) if play else plan(table, hand, agent, True)


BOT = Bot(
    "hunter",
    "Tracks what went into each slot and what came out,"
    " and aims Jackpot cards at the richest door.",
    choose,
    options_of(_Parameters, aim_doors=True, payout_worth=1.5, keep_jackpot=3.0),
)
