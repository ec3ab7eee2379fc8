"""Ways from a pile up to a stock card, through hand cards, wilds and buys.

A way is a set of steps. Step n is the number n, and step 12 + n is n once the pile has closed.
"""

import numpy as np

from skipbo_sim.games.jackpot.cards import TOP_NUMBER, WILD, jackpot_twin_first, numbers_among
from skipbo_sim.games.jackpot.moves import MAX_PURPLE, after_buying, hand_play, stock_play
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.payment import (
    cost_of,
    numbers_for,
    orange_due,
    price_of,
    purple_to_pay,
)
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.games.shared.ways import steps_between
from skipbo_sim.native.bits import has, highest, how_many, int64, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined

NO_WAY = np.inf


@inlined
def way_between(start: int, end: int) -> int:
    """Unlike `numbers_on_the_way`, it goes on past 12, so that steps in a row are bits in a row."""
    return ((1 << steps_between(start, end)) - 1) << start


@inlined
def steps_held(hand: Hand) -> int:
    numbers = numbers_among(hand.cards)
    return numbers | numbers << TOP_NUMBER


@inlined
def within_reach(gaps: int, wilds: int) -> bool:
    """A quick first test: of two gaps in a row one takes a wild, which serves two such pairs."""
    return how_many(gaps & gaps >> 1) <= 2 * wilds


@inlined
def _on_sale(table: Table, way: int, gaps: int) -> int:
    numbers = numbers_for(table, worth(table.seats[table.seat].chips))
    steps = gaps & (numbers | numbers << TOP_NUMBER) & ~(1 << TOP_NUMBER)
    if not table.rules.buy_for_hand:
        steps &= ~(way >> 1)
    if not table.rules.buy_for_wild:
        steps &= ~(gaps >> 1)
    return steps


@inlined
def _chips_for(table: Table, bought: int) -> float:
    """The worth handed over for these steps, or NO_WAY."""
    chips = table.seats[table.seat].chips
    orange, purple, paid = int64(chips.orange), int64(chips.purple), 0
    while bought:
        price = price_of(table, lowest(bought) % TOP_NUMBER)
        purples = purple_to_pay(price, orange, purple)
        if purples > min(purple, MAX_PURPLE):
            return NO_WAY
        orange, purple = orange - orange_due(price, purples), purple - purples
        paid += cost_of(price, purples)
        bought = without_lowest(bought)
    return paid


@compiled
def fill_gaps(
    table: Table, way: int, gaps: int, wilds: int, wild_cost: float, may_buy: bool
) -> tuple[float, int]:
    """The least that the gaps in a way cost, or NO_WAY, and which of them to buy."""
    on_sale = _on_sale(table, way, gaps) if may_buy else 0
    if how_many(gaps & ~on_sale) > wilds:
        return NO_WAY, 0
    least = how_many(gaps) * wild_cost if how_many(gaps) <= wilds else NO_WAY
    best, bought = 0, on_sale
    while bought:
        in_a_row, wilds_used = bought & bought >> 1, how_many(gaps ^ bought)
        if in_a_row:  # Two buys need a card between them. Skip all sets that begin like this one.
            bought &= -1 << highest(in_a_row)
        elif wilds_used <= wilds:
            cost = wilds_used * wild_cost + _chips_for(table, bought)
            if cost < least:
                least, best = cost, bought
        bought = (bought - 1) & on_sale
    return least, best


@inlined
def hand_card_for(hand: Hand, number: int) -> int:
    """The card to play as `number`: that number if it is held, or else a wild."""
    held = has(numbers_among(hand.cards), number)
    return jackpot_twin_first(hand.cards, number) if held else WILD


@inlined
def buying(table: Table, pile: int, play: int) -> int:
    price, chips = price_of(table, need_of(table, pile)), table.seats[table.seat].chips
    return after_buying(play, purple_to_pay(price, chips.orange, chips.purple))


@inlined
def first_step(table: Table, hand: Hand, pile: int, way: int, bought: int) -> int:
    """The play that starts along a way to the stock card."""
    buys = has(bought, need_of(table, pile))
    number = need_of(table, pile) + buys
    if has(way, number):
        play = hand_play(hand_card_for(hand, number), pile)
    else:
        play = stock_play(table.seats[table.seat].stock_top, pile)
    return buying(table, pile, play) if buys else play
