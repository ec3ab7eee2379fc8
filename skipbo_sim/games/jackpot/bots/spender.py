"""The bot that can't leave a chip unspent."""

from skipbo_sim.core.bits import has
from skipbo_sim.core.bots import Bot, Mind
from skipbo_sim.core.jit import inlined
from skipbo_sim.core.options import Option, options_layout
from skipbo_sim.core.records import read_as
from skipbo_sim.games.jackpot.bots.plans import by_a_door, plan
from skipbo_sim.games.jackpot.bots.routes import buying, hand_card_for
from skipbo_sim.games.jackpot.bots.weights import weights
from skipbo_sim.games.jackpot.cards import WILD, cards_that_are
from skipbo_sim.games.jackpot.legal import may_buy
from skipbo_sim.games.jackpot.moves import NO_MOVE, hand_play, stock_play
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.games.jackpot.unit import worth

PARAMETERS = (*weights(), Option("top_price", 11, "The most that it pays on a whim", 0, 11))
_SETTINGS = options_layout(PARAMETERS)


@inlined
def _any_buy(table: Table, hand: Hand, top_price: int) -> int:
    """A buy for the stock card if there is one, or else for a hand card."""
    player, rules = table.seats[table.seat], table.rules
    for_hand = NO_MOVE
    for pile in range(PILES):
        price = need_of(table, pile)
        if price <= min(top_price, worth(player.chips)) and may_buy(table, hand, price):
            followers = cards_that_are(price + 1) & ~((not rules.buy_for_wild) << WILD)
            if has(followers, player.stock_top):
                return buying(table, pile, stock_play(player.stock_top, pile))
            if rules.buy_for_hand and followers & hand.cards:
                for_hand = buying(table, pile, hand_play(hand_card_for(hand, price + 1), pile))
    return for_hand


@inlined
def choose(table: Table, hand: Hand, mind: Mind) -> int:
    buy = _any_buy(table, hand, read_as(mind.bot.parameters, _SETTINGS).top_price)
    return by_a_door(table, buy, mind) if buy else plan(table, hand, mind, True)


BOT = Bot("spender", "Buys whenever it can, and otherwise plays like planner.", choose, PARAMETERS)
