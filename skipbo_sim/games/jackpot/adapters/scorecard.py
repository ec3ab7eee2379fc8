"""What Jackpot tells the scorekeeper: above all, what it would cost to get to the stock card."""

from pathlib import Path
from typing import Annotated, Any

import numpy as np

from skipbo_sim.bots.network.features import ActiveFeatures, tell, tell_if
from skipbo_sim.engine.chance import OUTCOMES
from skipbo_sim.engine.events import DREW, IN_THE_DEAL, PLAYED, TURNED_UP
from skipbo_sim.games.jackpot.cards import (
    CARD_KINDS,
    JACKPOT,
    NUMBERS,
    TOP_NUMBER,
    WILD,
    is_jackpot,
    number_of,
    numbers_among,
)
from skipbo_sim.games.jackpot.engine import ENGINE
from skipbo_sim.games.jackpot.events import DOOR_PAID
from skipbo_sim.games.jackpot.legal import numbers_needed
from skipbo_sim.games.jackpot.moves import card_of, is_play, pile_of
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.rules import MAX_SEATS, PILES
from skipbo_sim.games.jackpot.state import Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.games.shared.reach import (
    numbers_below,
    reach_past,
    reach_with,
    steps_from_a_pile,
    steps_to,
)
from skipbo_sim.native.bits import either, has, how_many, int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Record
from skipbo_sim.scorekeeping.counting import sides_on
from skipbo_sim.scorekeeping.scorecard import (
    NOT_YET,
    Moment,
    Scorecard,
    Standings,
    scorecard_features,
)

_MOST_WILDS, _NO_PRICE = 3, 99
_PRINTED_PRICES = sum(range(TOP_NUMBER))
_PAYOUTS = np.array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 15, 18, 22, 28], np.uint8)
_PAYOUT_PARTS = (np.searchsorted(_PAYOUTS, np.arange(OUTCOMES), "right") - 1).astype(np.uint8)
_ROUGHLY = np.array([0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, *[7] * 6, *[8] * 10], np.uint8)
_STOCKS = np.array([0, 0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6], np.uint8)
_WAYS = 16


def _least_prices() -> Any:
    """By [set of numbers lacking, wilds]: what the rest costs to buy, at the printed prices."""
    gaps, numbers = np.arange(1 << TOP_NUMBER), np.arange(TOP_NUMBER)
    prices = (gaps[:, None] >> numbers & 1) @ (numbers + 1)
    least = [np.where(gaps & gaps >> 1 | gaps >> TOP_NUMBER - 1, _NO_PRICE, prices)]
    for _ in range(_MOST_WILDS):
        least.append(least[-1][gaps[:, None] & ~(1 << numbers)].min(axis=1))
    return np.column_stack(least).astype(np.uint8).ravel()


_LEAST_PRICES = _least_prices()

FEATURES = scorecard_features()
_of = FEATURES.of
_RACE = _of("race", stock=16, leaders_stock=16, players=3)
_SEAT_CHIPS = _of("seat_chips", chips=32, stock=7)
_SEAT_WILDS = _of("seat_wilds", wilds=4, jackpots=3, stock=7)
_SEAT_WAY = _of("seat_way", way=_WAYS, waits=4, stock=7)
_SEAT_HAND = _of("seat_hand", cards=6, waits=4, stock=7)

_EVENT = _of("event", kind=4, to_come=5, waits=4)
_END_GAME = _of("end_game", stock=8, leaders_stock=8)
_LEAD = _of("lead", lead=15, players=3)
_PURSE = _of("purse", chips=32)
_HELD = _of("held", cards=6, wilds=4, jackpots=3)
_PRIZE_DUE = _of("prize_due", chips=10)
_PRIZES = _of("prizes", chips_in_fours=12)
_PILE = _of("pile", needs=13)
_RIVAL = _of("rival", seats_on=3, way=_WAYS, cards=3)
_RIVAL_STOCK = _of("rival_stock", seats_on=3, stock=7, chips=9)

_WAY = _of("way", way=_WAYS, to_come=3, stock=7)
_PRICE = _of("price", way=_WAYS, chips_left=9, wilds_left=3)
_GAPS = _of("gaps", gaps=7, steps=12, to_come=3)
_LEFT = _of("left", cards=6, stuck=6, gets_there=2)
_REACH = _of("reach", free=13, cards=6, gets_there=2)
_FAR_REACH = _of("far_reach", numbers=13, wilds=3, gets_there=2)
_NEXT = _of("next", before=_WAYS, after=_WAYS, can_block=2)
_AFTER_NEXT = _of("after_next", before=6, after=6, gets_there=2)
_CARD = _of("card", kind=4, part=16, copies=2)
_PLACE = _of("place", above_pile=12, to_stock=13, is_drawn=2)
_JACKPOT = _of("jackpot", where=6, prize=9, is_jackpot=2)


class _Player(Record):
    held: int  # The numbers in the hand, as a set,
    twice: int  # and those of them that are there more than once.
    wilds: int
    cards: int
    chips: int  # In printed prices' worth.
    stock: int
    target: int  # The stock card's number, or 0 if it doesn't show.
    way: int


class Notes(Record):
    players: Annotated[ArrayOf[_Player], MAX_SEATS]  # From the one that the event happens to.
    prizes: Annotated[ArrayOf[int], 16]  # By number: in the slot of a pile that needs it.
    kind: int
    needed: int
    needed_twice: int
    to_come: int  # Cards that are still to be drawn after this one.
    leaders_stock: int
    scale: float  # From chips to printed prices.


@inlined
def _roughly(chips: int) -> int:
    return int64(_ROUGHLY[np.uint8(min(chips, len(_ROUGHLY) - 1))])


@inlined
def _stock_told(stock: int) -> int:
    return int64(_STOCKS[np.uint8(min(stock, len(_STOCKS) - 1))])


@inlined
def _way_to(needed: int, target: int) -> tuple[int, int]:
    """How many steps the nearest pile is away, and the numbers on the way."""
    steps = steps_from_a_pile(needed, target) * (0 < target <= TOP_NUMBER)
    return steps, numbers_below(target, steps)


@inlined
def _means_for(gaps: int, wilds: int, chips: int) -> tuple[int, int, int]:
    """How hard the gaps are to fill, from 0 to _WAYS - 1, and the wilds and chips that it takes."""
    first, spent = np.uint16(gaps >> 1 << 2), 0
    for some in range(_MOST_WILDS + 1):
        spent += _LEAST_PRICES[first + np.uint16(some)] > chips
    price = int64(_LEAST_PRICES[first + np.uint16(min(spent, _MOST_WILDS))])
    with_all = int64(_LEAST_PRICES[first + np.uint16(min(wilds, _MOST_WILDS))])
    dear = (price > 0) + (price > 3) + (price > 6) + (price > 10)
    within = either(spent == 0, dear, either(spent == 1, 5 + (dear + 1 >> 1), 8 + (dear > 0)))
    short = 10 + (with_all - chips > 4) + (with_all == _NO_PRICE)
    beyond = either(spent == wilds + 1, short, 13 + (spent > wilds + 2 or spent > _MOST_WILDS))
    return either(spent <= min(wilds, _MOST_WILDS), within, beyond), spent, price


_WITHIN, _UNKNOWN = 10, _WAYS - 1


@inlined
def _way_of(player: _Player, needed: int) -> int:
    gaps = _way_to(needed, player.target)[1] & ~player.held
    return either(player.target != 0, _means_for(gaps, player.wilds, player.chips)[0], _UNKNOWN)


@inlined
def tell_standings(
    table: Table, hands: Any, moment: Moment, notes: Notes, standings: Standings
) -> bool:
    if moment.kind == PLAYED or table.over:  # The piles' first cards are the same for everybody.
        return False
    players, prices, least, second = int64(table.players), 1, 255, 255
    for price in table.rules.prices:
        prices += price
    notes.needed, notes.scale = numbers_needed(table), (_PRINTED_PRICES + 1) / prices
    for seat in range(players):
        stock = int64(table.seats[seat].stock_size or table.rules.stock_size[seat])
        least, second = min(least, stock), min(second, max(least, stock))
    for seat in range(players):
        player, hand = notes.players[sides_on(seat, moment.seat, players)], hands[seat]
        seen, told = table.seats[seat], standings.seats[seat]
        player.held, player.wilds = numbers_among(hand.cards), hand.copies[WILD]
        player.cards, player.target = seen.hand_size, number_of(seen.stock_top)
        player.chips = min(int(worth(seen.chips) * notes.scale), _NO_PRICE - 1)
        player.stock = seen.stock_size or table.rules.stock_size[seat]
        player.way = _way_of(player, notes.needed)
        leaders, waits = second if player.stock == least else least, seat - int64(table.seat)
        waits += players * (waits < 0)
        excess, stock = max(0, least - 9), _stock_told(player.stock)
        told.guess = -0.3 * max(0, player.stock - excess - 15)
        tell(told, _RACE, player.stock - excess, leaders - excess, players - 2)
        tell(told, _SEAT_CHIPS, player.chips, stock)
        tell(told, _SEAT_WILDS, player.wilds, how_many(hand.cards >> JACKPOT), stock)
        tell(told, _SEAT_WAY, player.way, waits, stock)
        tell(told, _SEAT_HAND, player.cards, waits, stock)
    notes.leaders_stock = second if notes.players[0].stock == least else least
    for seats_on in range(players, 3):
        other = notes.players[seats_on]
        other.held = other.wilds = other.chips = other.target = other.cards = other.stock = 0
        other.way = _UNKNOWN
    return True


@inlined
def tell_setting(
    table: Table, hands: Any, moment: Moment, notes: Notes, told: ActiveFeatures
) -> None:
    player, hand, players = notes.players[0], hands[moment.seat], int64(table.players)
    is_drawn, is_dealt = moment.kind == DREW, moment.move == IN_THE_DEAL
    notes.kind = 3 if is_drawn and is_dealt else (moment.kind == TURNED_UP) + 2 * is_drawn
    notes.to_come = (table.rules.hand_size[moment.seat] - player.cards - 1) * is_drawn
    if not is_drawn and not player.cards:
        notes.to_come = table.rules.hand_size[moment.seat]
    player.twice = notes.needed_twice = 0
    for number in range(1, TOP_NUMBER + 1):
        player.twice |= (hand.copies[number] + hand.copies[number + JACKPOT] > 1) << number
    seen, in_slots = 0, 0
    for number in range(len(notes.prizes)):
        notes.prizes[number] = 0
    for pile in range(PILES):
        needs, prize = need_of(table, pile), worth(table.slots[pile].holds)
        notes.needed_twice, seen = notes.needed_twice | seen & 1 << needs, seen | 1 << needs
        notes.prizes[needs], in_slots = max(notes.prizes[needs], prize), in_slots + prize
        tell(told, _PILE, needs)
    is_due = moment.kind == TURNED_UP and is_play(moment.move) and is_jackpot(card_of(moment.move))
    due = worth(table.slots[pile_of(moment.move)].holds) // table.rules.doors if is_due else 0
    player.chips = min(player.chips + int(due * notes.scale * 0.8), _NO_PRICE - 1)
    told.stakes = max(4 / np.sqrt(2 + player.stock + notes.leaders_stock), 0.5)
    tell(told, _EVENT, notes.kind, notes.to_come, sides_on(moment.seat, int64(table.seat), players))
    tell(told, _END_GAME, player.stock - 1, notes.leaders_stock - 1)
    tell(told, _LEAD, notes.leaders_stock - player.stock + 7, players - 2)
    tell(told, _PURSE, player.chips)
    tell(told, _HELD, player.cards, player.wilds, how_many(hand.cards >> JACKPOT))
    tell(told, _PRIZE_DUE, _roughly(due) + is_due)
    tell(told, _PRIZES, in_slots >> 2)
    for seats_on in range(1, players):
        rival = notes.players[seats_on]
        tell(told, _RIVAL, seats_on - 1, rival.way, rival.cards >> 1)
        tell(told, _RIVAL_STOCK, seats_on - 1, _stock_told(rival.stock), _roughly(rival.chips))


@inlined
def parts_of(moment: Moment, outcome: int) -> tuple[int, int]:
    """A card's number, and then whether it is a Jackpot card."""
    if moment.kind == DOOR_PAID:
        return int64(_PAYOUT_PARTS[outcome]), int64(NOT_YET)
    return number_of(outcome), 1 + is_jackpot(outcome)


@inlined
def outcomes_of(moment: Moment) -> int:
    return OUTCOMES if moment.kind == DOOR_PAID else CARD_KINDS


@inlined
def _briefly(way: int) -> int:
    return (way > 0) + (way > 2) + (way > 5) + (way >= _WITHIN) + (way > 12)


@inlined
def tell_outcome(notes: Notes, part: int, twin: int, told: ActiveFeatures) -> None:
    player, needed, kind = notes.players[0], notes.needed, notes.kind
    is_drawn, is_paid = kind >= 2, kind == 0
    drawn = (is_drawn << part) & NUMBERS
    held, twice = player.held | drawn, player.twice | player.held & drawn
    wilds, cards = player.wilds + (is_drawn and part == WILD), player.cards + is_drawn
    chips = min(player.chips + int(is_paid * _PAYOUTS[part] * notes.scale), _NO_PRICE - 1)
    target = either(kind == 1, part, player.target)
    steps, way = _way_to(needed, target)
    means, spent, price = _means_for(way & ~held, wilds, chips)
    means = either(target != 0, means, _UNKNOWN)
    gets_there, to_come = means < _WITHIN, min(notes.to_come, 2)
    tell(told, _WAY, means, to_come, _stock_told(player.stock))
    tell(told, _GAPS, how_many(way & ~held), steps, to_come)
    # From here on, as it would be after playing the stock card, if that can be done.
    moves_a_pile = gets_there & (target != WILD)
    start, after = numbers_below(target + 1, steps + 1) & needed, 2 << target % TOP_NUMBER
    needed = either(moves_a_pile, needed & ~(start & ~notes.needed_twice) | after, needed)
    used = way & held * gets_there
    held, cards = held & ~(used & ~twice), cards - how_many(used) - spent * gets_there
    wilds, chips = wilds - spent * gets_there, chips - price * gets_there
    free = reach_with(needed, held)
    bought = reach_past(free, NUMBERS if wilds else (2 << min(chips, TOP_NUMBER - 1)) - 2, held)
    tell(told, _PRICE, means, _roughly(chips), wilds)
    tell(told, _LEFT, cards, cards - wilds - how_many(held & free), gets_there)
    tell(told, _REACH, how_many(free), cards, gets_there)
    tell(told, _FAR_REACH, how_many(bought), wilds, gets_there)
    rival, other = notes.players[1], notes.players[2]
    can_block = has(free, rival.target % TOP_NUMBER + 1) & has(held, rival.target)
    tell(told, _NEXT, rival.way, _way_of(rival, needed), can_block)
    tell(told, _AFTER_NEXT, _briefly(other.way), _briefly(_way_of(other, needed)), gets_there)
    tell(told, _CARD, kind, part, has(player.held, part))
    above, is_number = steps_from_a_pile(notes.needed, part), not is_paid and part != WILD
    to_stock = steps_to(part, either(is_drawn, target, rival.target))
    tell_if(told, is_number, _PLACE, above, to_stock, is_drawn)
    is_played = has(way * gets_there, part) if is_drawn else gets_there
    where = either(is_played, 0, either(has(free, part), 1, min(above + 1, 4))) + (not is_drawn)
    prize = notes.prizes[(part - above + TOP_NUMBER - 1) % TOP_NUMBER + 1]
    tell_if(told, twin != NOT_YET, _JACKPOT, where, _roughly(prize), twin - 1)


SCORECARD = Scorecard(
    engine=ENGINE,
    features=FEATURES,
    weights=Path(__file__).with_name("scorekeeper.npz"),
    notes=Notes,
    tell_standings=tell_standings,
    tell_setting=tell_setting,
    parts_of=parts_of,
    outcomes_of=outcomes_of,
    tell_outcome=tell_outcome,
)
