"""The bot that can't leave a chip unspent."""

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.settings import option, options_of
from skipbo_sim.games.jackpot.bots.plans import by_a_door, plan
from skipbo_sim.games.jackpot.bots.routes import buying, hand_card_for
from skipbo_sim.games.jackpot.bots.weights import Weights
from skipbo_sim.games.jackpot.cards import cards_that_are
from skipbo_sim.games.jackpot.legal import may_buy, may_follow_a_buy
from skipbo_sim.games.jackpot.moves import NO_MOVE, hand_play, stock_play
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.payment import most_payable, price_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.native.bits import has
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import read_as


class _Parameters(Weights):
    top_price = option(11, "The most that it pays on a whim", 0, 11)


@inlined
def _any_buy(table: Table, hand: Hand, top_price: int) -> int:
    """A buy for the stock card if there is one, or else for a hand card."""
    player, for_hand = table.seats[table.seat], NO_MOVE
    budget = min(top_price, most_payable(player.chips))
    for pile in range(PILES):
        number = need_of(table, pile)
        if may_buy(table, hand, number) and price_of(table, number) <= budget:
            fitting = cards_that_are(number + 1)
            if has(may_follow_a_buy(table, fitting, True).members, player.stock_top):
                return buying(table, pile, stock_play(player.stock_top, pile))
            if may_follow_a_buy(table, fitting & hand.cards, False).members:
                for_hand = buying(table, pile, hand_play(hand_card_for(hand, number + 1), pile))
    return for_hand


@inlined
def choose(table: Table, hand: Hand, agent: Agent) -> int:
    buy = _any_buy(table, hand, read_as(agent.bot.parameters, _Parameters).top_price)
    return by_a_door(table, buy, agent) if buy else plan(table, hand, agent, True)


BOT = Bot(
    "spender",
    "Buys whenever it can, and otherwise plays like planner.",
    choose,
    options_of(_Parameters),
)
