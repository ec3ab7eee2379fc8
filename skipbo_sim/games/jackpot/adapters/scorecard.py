"""What Jackpot tells the scorekeeper: above all, what it would cost to get to the stock card."""

from pathlib import Path
from typing import Annotated, Any

import numpy as np

from skipbo_sim.bots.network.features import tell
from skipbo_sim.engine.chance import OUTCOMES
from skipbo_sim.engine.events import PLAYED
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
from skipbo_sim.games.jackpot.rules import MAX_DOORS, PILES
from skipbo_sim.games.jackpot.state import TOP_PAYOUT, Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.games.shared.reach import (
    is_number,
    just_below,
    reach_past,
    reach_with,
    steps_from_a_pile,
    steps_past_nearest,
    way_up_to,
    ways_up_to,
)
from skipbo_sim.games.shared.scorecard import (
    DRAW,
    OTHER_KIND,
    STOCK_CARD,
    kind_of,
    needed_after,
    stakes_of,
    stock_roughly,
)
from skipbo_sim.native.bits import either, has, how_many, int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import clear_record
from skipbo_sim.native.records import ArrayOf, Int16, Record
from skipbo_sim.native.vectors import LANES, Lanes, Vector, as_floats, lanes, load, look_up, store
from skipbo_sim.scorekeeping.scorecard import (
    Moment,
    Outcomes,
    Scorecard,
    Standings,
    places_on,
    scorecard_features,
    tell_each,
)

_SWINGS = np.array([0.05, 0.2, 0.08, 0.03])  # Of a door, a stock card, a draw and the deal.
_CARD_WORTH = 0.3  # A lead of one stock card, in log odds at stakes of 1.
_MOST_WILDS, _NO_PRICE = 3, 99
_PRINTED_PRICES = sum(range(TOP_NUMBER))
# A payout counts as the nearest of these that is no higher.
_PAYOUTS = np.array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 15, 18, 22, 28], np.uint8)
_PAYOUT_PARTS = (np.searchsorted(_PAYOUTS, np.arange(OUTCOMES), "right") - 1).astype(np.uint8)
# How hard a way is. Below _BEYOND the player has the means for it.
_BEYOND, _UNKNOWN, _WAYS = 10, 15, 16


def _least_prices() -> Any:
    """By the set of numbers that are lacking: the least chips that fill them, at printed prices.

    Its four bytes are for no wild to spend, and for one to three.
    """
    gaps, numbers = np.arange(1 << TOP_NUMBER), np.arange(TOP_NUMBER)
    prices = (gaps[:, None] >> numbers & 1) @ (numbers + 1)
    least = [np.where(gaps & gaps >> 1 | gaps >> TOP_NUMBER - 1, _NO_PRICE, prices)]
    for _ in range(_MOST_WILDS):
        least.append(least[-1][gaps[:, None] & ~(1 << numbers)].min(axis=1))
    return (np.column_stack(least) @ 256 ** np.arange(_MOST_WILDS + 1)).astype(np.int32)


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
_PRIZES = _of("prizes", chips_in_fours=12, due=5)
_RIVAL = _of("rival", seats_on=3, way=_WAYS, cards=3)
_RIVAL_STOCK = _of("rival_stock", seats_on=3, stock=7, chips=9)

_WAY = _of("way", way=_WAYS, to_come=3, stock=7)
_PRICE = _of("price", way=_WAYS, chips_left=9, wilds_left=3)
_GAPS = _of("gaps", gaps=7, steps=12, to_come=3)
_LEFT = _of("left", cards=6, stuck=6, gets_there=2)
_FAR_REACH = _of("far_reach", numbers=13, wilds=3, gets_there=2)
_PLAYING_OUT = _of("playing_out", way=_WAYS, twins=3, gets_there=2)
_NEXT = _of("next", before=6, after=_WAYS, stock=4)
_BLOCK = _of("block", way=_WAYS, theirs=6, stock=4)
_CARD = _of("card", kind=4, part=LANES, copies=2)
_SECOND_PILE = _of("second_pile", further=13, steps=8, gets_there=2)
_APART = _of("apart", seats_on=3, steps=12, own_steps=8)
_RIVAL_HOLDS = _of("rival_holds", held=8, steps=5, gets_there=2)
_TWINS = _of("twins", way=_WAYS, twins=3, gets_there=2)
_KEPT = _of("kept", cards=6, stuck=5, chips_in_fours=5)
_PRIZE = _of("prize", jackpots=3, prize=9, gets_there=2)
_JACKPOT = _of("jackpot", is_jackpot=2, prize=9, is_drawn=2)


class _Seats(Record):
    """A lane for each, from the one that the event happens to."""

    held: Lanes  # The numbers in the hand, as a set.
    jackpots: Lanes
    wilds: Lanes
    cards: Lanes
    chips: Lanes  # By the printed prices.
    stock: Lanes
    target: Lanes  # The stock card's number, or 0 if it doesn't show.
    way: Lanes


class Notes(Record):
    seats: _Seats
    prizes: Annotated[ArrayOf[Int16], LANES]  # By number: in the slot of a pile that needs it.
    kind: int
    needed: int
    needed_twice: int
    held_twice: int
    jackpots: int  # The numbers of those in the hand.
    to_come: int  # Cards that are still to be drawn after this one.
    leaders_stock: int
    scale: float  # From chips to printed prices.


@inlined
def _chips_roughly(chips: Vector) -> Vector:
    return min(chips + 1 >> 1, 5) + (chips > 11) + (chips > 15) + (chips > 21)


@inlined
def _way_roughly(way: Vector) -> Vector:
    return min(way, 1) + (way > 2) + (way > 5) + (way >= _BEYOND) + (way > 12)


@inlined
def _means_for(gaps: Vector, wilds: Vector, chips: Vector) -> tuple[Vector, Vector, Vector]:
    """How hard the gaps are to fill, and the wilds and chips that it takes. Chips go first."""
    prices, spent = look_up(_LEAST_PRICES, gaps >> 1), gaps * 0
    for some in range(_MOST_WILDS + 1):
        spent += prices >> 8 * some & 255 > chips
    price = prices >> 8 * min(spent, _MOST_WILDS) & 255
    with_all = prices >> 8 * min(wilds, _MOST_WILDS) & 255
    dear = (price > 0) + (price > 3) + (price > 6) + (price > 10)
    within = either(spent == 0, dear, either(spent == 1, 5 + (dear + 1 >> 1), 8 + (dear > 0)))
    short = _BEYOND + (with_all - chips > 4) + (with_all == _NO_PRICE)
    beyond = either(spent == wilds + 1, short, 13 + (spent > min(wilds + 2, _MOST_WILDS)))
    return either(spent <= min(wilds, _MOST_WILDS), within, beyond), spent, price


@inlined
def _way_to(target: Vector, needed: Vector, held: Vector, wilds: Vector, chips: Vector) -> Vector:
    gaps = way_up_to(needed, target) & ~held
    return either(target != 0, _means_for(gaps, wilds, chips)[0], _UNKNOWN)


@inlined
def tell_standings(
    table: Table, hands: Any, moment: Moment, notes: Notes, told: Standings
) -> float:
    if moment.kind == PLAYED or table.over:  # The piles' first cards are the same for everybody.
        return 0.0
    notes.kind, seats, players = kind_of(table, moment), notes.seats, int64(table.players)
    moment.outcomes, prices, least, second = CARD_KINDS, 1, 255, 255
    if moment.kind == DOOR_PAID:
        moment.outcomes = min(worth(table.slots[moment.place // MAX_DOORS].holds), TOP_PAYOUT) + 1
    for price in table.rules.prices:
        prices += price
    notes.needed, notes.scale = numbers_needed(table), (_PRINTED_PRICES + 1) / prices
    clear_record(seats)
    for seat in range(players):
        lane, player, hand = places_on(seat, moment.seat, players), table.seats[seat], hands[seat]
        size = int64(player.stock_size or table.rules.stock_size[seat])
        least, second = min(least, size), min(second, max(least, size))
        seats.stock.values[lane], seats.target.values[lane] = size, number_of(player.stock_top)
        seats.held.values[lane] = numbers_among(hand.cards)
        seats.jackpots.values[lane] = how_many(hand.cards >> JACKPOT)
        seats.wilds.values[lane], seats.cards.values[lane] = hand.copies[WILD], player.hand_size
        seats.chips.values[lane] = min(int(worth(player.chips) * notes.scale), _NO_PRICE - 1)
    stock, wilds, chips = load(seats.stock), load(seats.wilds), load(seats.chips)
    way = _way_to(load(seats.target), notes.needed, load(seats.held), wilds, chips)
    store(seats.way, way)
    waits = places_on(lanes() + moment.seat, int64(table.seat), players)
    excess, roughly = max(0, least - 9), stock_roughly(stock)  # A long race is told as a shorter.
    told.stakes = stakes_of(least, second)
    store(told.guess, as_floats(least - stock) * (_CARD_WORTH * told.stakes))
    tell_each(
        told, _RACE, stock - excess, either(stock == least, second, least) - excess, players - 2
    )
    tell_each(told, _SEAT_CHIPS, chips, roughly)
    tell_each(told, _SEAT_WILDS, wilds, load(seats.jackpots), roughly)
    tell_each(told, _SEAT_WAY, way, waits, roughly)
    tell_each(told, _SEAT_HAND, load(seats.cards), waits, roughly)
    notes.leaders_stock = second if seats.stock.values[0] == least else least
    return _SWINGS[notes.kind]


@inlined
def tell_setting(table: Table, hands: Any, moment: Moment, notes: Notes, told: Any) -> None:
    seats, hand, players = notes.seats, hands[moment.seat], int64(table.players)
    cards, stock = int64(seats.cards.values[0]), int64(seats.stock.values[0])
    is_drawn, lacking = notes.kind >= DRAW, table.rules.hand_size[moment.seat] - cards
    notes.to_come = lacking - 1 if is_drawn else lacking * (not cards)
    notes.jackpots = hand.cards >> JACKPOT
    notes.held_twice = notes.needed_twice = seen = in_slots = 0
    for number in range(1, TOP_NUMBER + 1):
        notes.held_twice |= (hand.copies[number] + hand.copies[number + JACKPOT] > 1) << number
        notes.prizes[number] = 0
    for pile in range(PILES):
        needs, prize = need_of(table, pile), worth(table.slots[pile].holds)
        notes.needed_twice, seen = notes.needed_twice | seen & 1 << needs, seen | 1 << needs
        notes.prizes[needs], in_slots = max(notes.prizes[needs], prize), in_slots + prize
    due = 0  # From the door that the last stock card is about to open.
    if notes.kind == STOCK_CARD and is_play(moment.move) and is_jackpot(card_of(moment.move)):
        due = int(worth(table.slots[pile_of(moment.move)].holds) / table.rules.doors * notes.scale)
    seats.chips.values[0] = min(seats.chips.values[0] + due - due // 4, _NO_PRICE - 1)
    tell(told, _EVENT, notes.kind, notes.to_come, places_on(moment.seat, table.seat, players))
    tell(told, _END_GAME, stock - 1, notes.leaders_stock - 1)
    tell(told, _LEAD, notes.leaders_stock - stock + 7, players - 2)
    tell(told, _PURSE, seats.chips.values[0])
    tell(told, _HELD, cards, seats.wilds.values[0], seats.jackpots.values[0])
    tell(told, _PRIZES, in_slots >> 2, due + 1 >> 1)
    for on in range(1, players):
        chips = _chips_roughly(seats.chips.values[on])
        tell(told, _RIVAL, on - 1, seats.way.values[on], seats.cards.values[on] >> 1)
        tell(told, _RIVAL_STOCK, on - 1, stock_roughly(seats.stock.values[on]), chips)


@inlined
def parts_of(moment: Moment, outcome: int) -> tuple[int, int]:
    """A card's number, and then whether it is a Jackpot card."""
    if moment.kind == DOOR_PAID:
        return int64(_PAYOUT_PARTS[outcome]), int64(0)
    return number_of(outcome), int64(is_jackpot(outcome))


@inlined
def _tell_next_player(
    seats: _Seats, needed: Vector, held: Vector, wilds: Vector, chips: Vector, told: Outcomes
) -> None:
    """Their way after the mover's play, and what it would take to build past their stock card."""
    theirs, stock = seats.target.values[1], stock_roughly(seats.stock.values[1])
    way = _way_to(
        theirs, needed, seats.held.values[1], seats.wilds.values[1], seats.chips.values[1]
    )
    block = (way_up_to(needed, theirs) | 1 << theirs) & ~held & NUMBERS
    tell_each(told, _NEXT, _way_roughly(seats.way.values[1]), way, stock)
    tell_each(told, _BLOCK, _means_for(block, wilds, chips)[0], _way_roughly(way), stock)


@inlined
def tell_firsts(notes: Notes, told: Outcomes) -> None:
    seats, part, needed = notes.seats, lanes(), notes.needed
    is_drawn, to_come = notes.kind >= DRAW, min(notes.to_come, 2)
    drawn, held = (is_drawn << part) & NUMBERS, seats.held.values[0]
    tell_each(told, _CARD, notes.kind, part, has(held, part))
    held, twice = held | drawn, notes.held_twice | held & drawn
    wilds, cards = (
        seats.wilds.values[0] + is_drawn * (part == WILD),
        seats.cards.values[0] + is_drawn,
    )
    paid = look_up(_PAYOUTS, part) * (int(16 * notes.scale) * (notes.kind == OTHER_KIND)) >> 4
    chips = min(seats.chips.values[0] + paid, _NO_PRICE - 1)
    target = either(notes.kind == STOCK_CARD, part, seats.target.values[0])
    way = way_up_to(needed, target)
    means, spent, price = _means_for(way & ~held, wilds, chips)
    means = either(target != 0, means, _UNKNOWN)
    gets_there, steps = means < _BEYOND, how_many(way)
    tell_each(told, _WAY, means, to_come, stock_roughly(seats.stock.values[0]))
    tell_each(told, _GAPS, how_many(way & ~held), steps, to_come)
    further = either(is_number(target), steps_past_nearest(needed, target) - steps, TOP_NUMBER)
    tell_each(told, _SECOND_PILE, further, steps, gets_there)
    for on in range(1, 4):
        apart = places_on(seats.target.values[on], target, TOP_NUMBER)
        is_told = is_number(target) * is_number(seats.target.values[on])
        tell_each(told, _APART, on - 1, apart * is_told, either(gets_there, 0, steps + 1) * is_told)
    rivals = seats.held.values[1] | seats.held.values[2] | seats.held.values[3]
    tell_each(told, _RIVAL_HOLDS, just_below(rivals, target + 1, 3), steps, gets_there)
    prize = look_up(notes.prizes, (target + 2 * TOP_NUMBER - 1 - steps) % TOP_NUMBER + 1)
    tell_each(told, _PRIZE, how_many(way & notes.jackpots), _chips_roughly(prize), gets_there)
    # From here on, as it would be after playing the stock card, if that can be done.
    after = needed_after(needed, notes.needed_twice, target, way, gets_there)
    used = (way & held) * gets_there
    held, left = held & ~(used & ~twice), cards - how_many(used) - spent * gets_there
    wilds, chips = wilds - spent * gets_there, chips - price * gets_there
    free, on_sale = reach_with(after, held), (2 << min(chips, TOP_NUMBER - 1)) - 2
    bought = reach_past(free, either(wilds, NUMBERS, on_sale), held)
    gaps = ways_up_to(after, held) & ~held
    playing_out = _means_for(gaps, wilds, chips)[0]
    tell_each(told, _PRICE, means, _chips_roughly(chips), wilds)
    tell_each(told, _LEFT, left, left - wilds - how_many(held & free), gets_there)
    tell_each(told, _FAR_REACH, how_many(bought), wilds, gets_there)
    tell_each(told, _PLAYING_OUT, playing_out, left - wilds - how_many(held), gets_there)
    again = twice & held & ~used  # A twin needs a pile of its own.
    piles = after & (notes.needed_twice | ~(ways_up_to(after, again) | again))
    gaps |= ways_up_to(either(piles, piles, after), again) & ~again
    tell_each(told, _TWINS, _means_for(gaps, wilds, chips)[0], how_many(again), gets_there)
    stuck = left - wilds - how_many(held & bought)
    tell_each(told, _KEPT, left - how_many(held & free), stuck, chips >> 2)
    _tell_next_player(seats, after, held, wilds, chips, told)


@inlined
def tell_seconds(notes: Notes, number: int, told: Outcomes) -> None:
    nearest = (number - steps_from_a_pile(notes.needed, number) - 1) % TOP_NUMBER + 1
    prize = _chips_roughly(int64(notes.prizes[nearest]))
    tell_each(told, _JACKPOT, lanes(), prize, notes.kind >= DRAW)


SCORECARD = Scorecard(
    engine=ENGINE,
    features=FEATURES,
    weights=Path(__file__).with_name("scorekeeper.npz"),
    notes=Notes,
    tell_standings=tell_standings,
    tell_setting=tell_setting,
    parts_of=parts_of,
    tell_firsts=tell_firsts,
    tell_seconds=tell_seconds,
)
