"""The planner's three decisions: a way to the stock card, a play on the side, and a discard.

Each weighs what a move gains against what it uses up.
"""

import numpy as np

from skipbo_sim.engine.agents import Agent
from skipbo_sim.games.jackpot.bots.doors import by_richest_door, richest_door
from skipbo_sim.games.jackpot.bots.routes import (
    NO_WAY,
    buying,
    fill_gaps,
    first_step,
    hand_card_for,
    steps_held,
    way_between,
    within_reach,
)
from skipbo_sim.games.jackpot.bots.tactics import by_any_door
from skipbo_sim.games.jackpot.bots.threats import next_stock_number, safe_elsewhere, threat
from skipbo_sim.games.jackpot.bots.weights import Weights
from skipbo_sim.games.jackpot.cards import (
    JACKPOT,
    TOP_NUMBER,
    WILD,
    is_jackpot,
    number_of,
    numbers_among,
)
from skipbo_sim.games.jackpot.legal import can_play_without_buying, numbers_needed
from skipbo_sim.games.jackpot.moves import NO_MOVE, PASS, discard, hand_play, stock_play
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.payment import most_payable, price_of
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.games.jackpot.state import Hand, Table
from skipbo_sim.games.jackpot.unit import doors_opened, worth
from skipbo_sim.games.shared.ways import steps_between
from skipbo_sim.native.bits import has, how_many, int64, lowest, without_lowest
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import read_as

_OPENING_TURNS, _TURNS_PER_CARD = 40, 4  # A usual game takes under one turn per stock card.
# How much a card helps towards the stock card, by its distance below it.
_NEARNESS = np.array([0.0, 1.0, 0.7, 0.45, 0.3, 0.2, 0.12, 0.08, 0.05, 0.03, 0.02, 0.01])


@inlined
def _payout(table: Table, pile: int, weights: Weights) -> float:
    return weights.payout_worth * richest_door(table, pile)[1] if weights.payout_worth else 0.0


@inlined
def stock_number(table: Table) -> int:
    return number_of(table.seats[table.seat].stock_top)


@compiled
def _place_wild_stock(table: Table, weights: Weights) -> int:
    best, most = 0, -NO_WAY
    for pile in range(PILES):
        needs = need_of(table, pile)
        gain = threat(table, needs) - threat(table, needs % TOP_NUMBER + 1)
        gain *= weights.caution * safe_elsewhere(table, pile)
        if gain > most:
            best, most = pile, gain
    return stock_play(WILD, best)


@inlined
def head_for_stock(table: Table, hand: Hand, weights: Weights, may_buy: bool) -> int:
    """The first play of the cheapest way to the stock card."""
    top, number = table.seats[table.seat].stock_top, stock_number(table)
    if top == WILD:
        return _place_wild_stock(table, weights)
    held, wilds = steps_held(hand), int64(hand.copies[WILD])
    jackpots = hand.cards >> JACKPOT
    jackpots |= jackpots << TOP_NUMBER
    best, least = NO_MOVE, NO_WAY
    for pile in range(PILES):
        way = way_between(need_of(table, pile), number)
        gaps = way & ~held
        if not within_reach(gaps, wilds):
            continue
        cost, bought = 0.0, 0
        if gaps:
            cost, bought = fill_gaps(table, way, gaps, wilds, weights.wild_cost, may_buy)
        cost -= weights.card_worth * how_many(way & held)
        if weights.payout_worth and cost < NO_WAY and (way & jackpots or is_jackpot(top)):
            cost -= _payout(table, pile, weights)
        if cost < least:
            best, least = first_step(table, hand, pile, way, bought), cost
    return best


@inlined
def copies_of(hand: Hand, number: int) -> int:
    return hand.copies[number] + hand.copies[number + JACKPOT]


@inlined
def _worth_keeping(table: Table, hand: Hand, card: int, weights: Weights) -> float:
    """For a number card. Of two with one number, the first to go is missed only as a Jackpot."""
    number, below = number_of(card), steps_between(number_of(card), stock_number(table))
    use = weights.keep_near * _NEARNESS[below]
    use += weights.keep_block * (number == next_stock_number(table))
    if weights.keep_way:
        nearest = TOP_NUMBER
        for pile in range(PILES):
            nearest = min(nearest, steps_between(need_of(table, pile), stock_number(table)))
        use += weights.keep_way * (0 < below <= nearest)
    return use * (copies_of(hand, number) == 1) + weights.keep_jackpot * is_jackpot(card)


@inlined
def _all_fit_elsewhere(table: Table, pile: int, numbers: int, cards: int) -> bool:
    """Whether each of the cards, which have these numbers, fits another pile or follows one."""
    fitting = numbers << 1
    for other in range(1, PILES):
        fitting |= 1 << need_of(table, (pile + other) % PILES)
    return cards == how_many(numbers) and not numbers & ~fitting


@compiled
def _best_run(
    table: Table, hand: Hand, pile: int, weights: Weights, budget: int
) -> tuple[float, int]:
    """The most that a run of cards on this pile gains, and its first play."""
    player, number = table.seats[table.seat], int64(need_of(table, pile))
    caution = weights.caution * safe_elsewhere(table, pile)
    gain, most, first = caution * threat(table, number), -NO_WAY, NO_MOVE
    numbers, wilds = numbers_among(hand.cards), int64(hand.copies[WILD])
    left, payout = int64(player.hand_size), -1.0
    for _ in range(min(left, TOP_NUMBER // 2)):
        buys = False
        if not has(numbers, number):
            if first and not weights.side_spending:
                break
            price = price_of(table, min(number, TOP_NUMBER - 1))  # No card follows a 12 anyway.
            buys = has(numbers, number + 1) and price <= min(budget, most_payable(player.chips))
            buys = buys and (not wilds or price < weights.wild_cost)
            if buys:
                # A Jackpot card after the buy wins its doors' share of the price back.
                opened = has(hand.cards, number + 1 + JACKPOT) * doors_opened(table)
                gain -= price * (1 - weights.payout_worth * (opened / table.rules.doors))
                budget, number = budget - price, number + 1
            elif not wilds:
                break
        card = hand_card_for(hand, number) if has(numbers, number) else WILD
        if card == WILD:
            gain, wilds = gain - weights.wild_cost, wilds - 1
        else:
            gain -= _worth_keeping(table, hand, card, weights)
            numbers ^= (copies_of(hand, number) == 1) << number
        if is_jackpot(card) and payout < 0:
            payout = _payout(table, pile, weights)
            gain += payout
        if not first:
            first = buying(table, pile, hand_play(card, pile)) if buys else hand_play(card, pile)
        gain, left, number = gain + weights.card_worth, left - 1, number % TOP_NUMBER + 1
        total = gain - caution * threat(table, number)
        if weights.refill_worth and _all_fit_elsewhere(table, pile, numbers, left - wilds):
            total += max(0.0, weights.refill_worth - wilds * weights.wild_cost)
        most = max(most, total)
    return most, first


@inlined
def standing_still(table: Table) -> bool:
    """Whether so many turns have brought so little that holding back could stall the game."""
    patience = _OPENING_TURNS
    if table.turns > patience:
        for seat in range(table.players):
            played = table.rules.stock_size[seat] - table.seats[seat].stock_size
            patience += _TURNS_PER_CARD * played
    return table.turns > patience


@inlined
def play_on_the_side(table: Table, hand: Hand, weights: Weights, may_buy: bool) -> int:
    """The best play that doesn't lead to the stock card, if it gains or there is no choice."""
    numbers = numbers_among(hand.cards)
    must_play = table.rules.must_play or standing_still(table)
    forced = not numbers or (must_play and can_play_without_buying(table, hand))
    spends = weights.side_spending or forced
    budget = -1  # Too little even for a number that is free.
    if may_buy and weights.side_spending and table.rules.buy_for_hand:
        budget = worth(table.seats[table.seat].chips)
    starts = numbers
    if spends:
        starts = -1 if has(hand.cards, WILD) else numbers | numbers >> 1
    best, most = NO_MOVE, -NO_WAY if forced else 0.0
    if starts & numbers_needed(table):
        for pile in range(PILES):
            if has(starts, need_of(table, pile)):
                gain, play = _best_run(table, hand, pile, weights, budget)
                if gain > most:
                    best, most = play, gain
    return best


@inlined
def discard_least_useful(table: Table, hand: Hand, weights: Weights) -> int:
    """For a hand that is empty or has a number card."""
    best, least = PASS, NO_WAY
    cards = hand.cards & ~(1 << WILD)
    while cards:
        use = _worth_keeping(table, hand, lowest(cards), weights)
        if use < least:
            best, least = discard(lowest(cards)), use
        cards = without_lowest(cards)
    return best


@inlined
def by_a_door(table: Table, play: int, agent: Agent) -> int:
    aims = read_as(agent.bot.parameters, Weights).aim_doors
    return by_richest_door(table, play) if aims else by_any_door(table, play, agent)


@compiled
def plan(table: Table, hand: Hand, agent: Agent, may_buy: bool) -> int:
    """A move for a bot whose parameters begin with the weights."""
    weights = read_as(agent.bot.parameters, Weights)
    play = head_for_stock(table, hand, weights, may_buy)
    play = play or play_on_the_side(table, hand, weights, may_buy)
    return by_a_door(table, play, agent) if play else discard_least_useful(table, hand, weights)
