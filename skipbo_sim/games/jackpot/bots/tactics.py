"""Small decisions that Jackpot's bots are composed of. Each gives NO_MOVE if it doesn't apply."""

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.streams import below
from skipbo_sim.games.jackpot.cards import (
    WILD,
    is_jackpot,
    jackpot_twin_first,
    number_of,
    numbers_among,
    plain_twin_first,
)
from skipbo_sim.games.jackpot.legal import may_buy
from skipbo_sim.games.jackpot.moves import (
    NO_MOVE,
    PASS,
    after_buying,
    card_of,
    discard,
    hand_play,
    opening,
    stock_play,
)
from skipbo_sim.games.jackpot.openings import first_pile, openings_for
from skipbo_sim.games.jackpot.payment import most_payable, price_of, purple_to_pay
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.native.bits import has, highest, lowest
from skipbo_sim.native.jit import inlined


@inlined
def play_stock(table: Table) -> int:
    top = table.seats[table.seat].stock_top
    openings = openings_for(table, 1 << number_of(top)) | (top == WILD)
    return stock_play(top, first_pile(openings)) if openings else NO_MOVE


@inlined
def buy_for_stock(table: Table, hand: Hand) -> int:
    player = table.seats[table.seat]
    number = number_of(player.stock_top) - 1
    openings = openings_for(table, 1 << number)
    if openings and may_buy(table, hand, number):
        price = price_of(table, number)
        if price <= most_payable(player.chips):
            play = stock_play(player.stock_top, first_pile(openings))
            return after_buying(
                play, purple_to_pay(price, player.chips.orange, player.chips.purple)
            )
    return NO_MOVE


@inlined
def play_number(table: Table, hand: Hand) -> int:
    openings = openings_for(table, numbers_among(hand.cards))
    if not openings:
        return NO_MOVE
    return hand_play(jackpot_twin_first(hand.cards, lowest(openings) & 15), first_pile(openings))


@inlined
def play_wild(hand: Hand) -> int:
    return hand_play(WILD, 0) if has(hand.cards, WILD) else NO_MOVE


@inlined
def discard_highest(hand: Hand) -> int:
    """For a hand without wilds."""
    if not hand.cards:
        return PASS
    return discard(plain_twin_first(hand.cards, highest(numbers_among(hand.cards))))


@inlined
def by_any_door(table: Table, play: int, agent: Agent) -> int:
    return opening(play, below(agent.stream, table.rules.doors) * is_jackpot(card_of(play)))
