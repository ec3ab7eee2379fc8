"""What Jackpot's network is told. The piles are all told alike, so their order doesn't matter."""

import numpy as np

from skipbo_sim.bots.network.features import ActiveFeatures, Features, tell, tell_if
from skipbo_sim.bots.network.transpositions import mixed, mixed_bytes
from skipbo_sim.engine.contract import TURN_ENDS, next_seat
from skipbo_sim.games.jackpot.bots.master.foresight import Position
from skipbo_sim.games.jackpot.bots.routes import (
    NO_WAY,
    fill_gaps,
    steps_held,
    way_between,
    within_reach,
)
from skipbo_sim.games.jackpot.cards import (
    JACKPOT,
    NUMBERS,
    TOP_NUMBER,
    WILD,
    is_jackpot,
    number_of,
    numbers_among,
)
from skipbo_sim.games.jackpot.legal import numbers_needed
from skipbo_sim.games.jackpot.openings import need_of
from skipbo_sim.games.jackpot.payment import numbers_for, price_of
from skipbo_sim.games.jackpot.rules import MAX_SEATS, PILES
from skipbo_sim.games.jackpot.state import Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.games.shared.race_features import OUTCOMES, race_teller
from skipbo_sim.games.shared.reach import FAR, reach_past, reach_with, steps_from_a_pile, steps_to
from skipbo_sim.native.bits import has, how_many, int64, lowest, without_lowest
from skipbo_sim.native.jit import inlined

_CARDS = WILD + 1  # With 0 for a stock card that is not known yet.
_NUMBERS_TOLD = 5
_WILD_COST = 8.0  # In chips.
_CHEAP = 4  # The highest price that counts as cheap.

FEATURES = Features(128)
_of = FEATURES.of
_tell_race = race_teller(FEATURES, 15, MAX_SEATS)
_CHIPS = _of("chips", half_chips=72)
_CHIPS_ROUGHLY = _of("chips_roughly", chips_in_fours=11, wilds=3)
_CHANGE = _of("change", purple=3, orange=6)
_STOCK_CARD = _of("stock_card", number=_CARDS, is_jackpot=2, outcome=OUTCOMES)
_HAND = _of("hand", cards=6, wilds=4, outcome=OUTCOMES)
_STUCK_CARDS = _of("stuck_cards", stuck=5, wilds=3, outcome=OUTCOMES)
_FREE_REACH = _of("free_reach", numbers=13, outcome=OUTCOMES)
_BOUGHT_REACH = _of("bought_reach", numbers=13, outcome=OUTCOMES)
_WILD_REACH = _of("wild_reach", numbers=13, wilds=3, outcome=OUTCOMES)
_CHEAP_REACH = _of("cheap_reach", numbers=13, outcome=OUTCOMES)
_FAR_REACH = _of("far_reach", numbers=13, outcome=OUTCOMES)
_BEST_WAY = _of("best_way", cost_in_twos=14, cards_played=4, ends=2)
_FEWEST_GAPS = _of("fewest_gaps", gaps=6, nearest=8, ends=2)
_GAP_PLENTY = _of("gap_plenty", gaps=4, plenty=8)
_WILD_PLENTY = _of("wild_plenty", plenty=12)
_PILE = _of("pile", needs=13, outcome=OUTCOMES)
_PILE_BETWEEN = _of("pile_between", to_stock=FAR + 1, to_next_stock=FAR + 1, ends=2)
_PILE_PRIZE = _of("pile_prize", chips_in_twos=9, to_jackpot_card=7, ends=2)
_NUMBER = _of("number", number=13, copies=3, has_jackpot=2)
_NUMBER_TO_STOCK = _of("number_to_stock", to_stock=FAR + 1, above_pile=5, ends=2)
_NUMBER_TO_NEXT = _of("number_to_next", to_next_stock=FAR + 1, above_pile=4)
_NEXT_STOCK_CARD = _of("next_stock_card", number=_CARDS, is_jackpot=2)
_NEXT_CHIPS = _of("next_chips", chips_in_twos=18)
_NEXT_NEAREST = _of("next_nearest", nearest=FAR + 1, buys=3, outcome=OUTCOMES)
_NEXT_TWO_NEAREST = _of("next_two_nearest", nearest=6, second=8, ends=2)
_NEXT_PRICE = _of("next_price", nearest=6, number=_CARDS)
_NEXT_HAND = _of("next_hand", nearest=7, cards=5)
_NEXT_PLENTY = _of("next_plenty", nearest=5, plenty=8)
_NEXT_PRIZE = _of("next_prize", nearest=5, chips_in_twos=9, is_jackpot=2)
_NEXT_REACH = _of("next_reach", needed_numbers=5, ends=2)
_RIVAL = _of("rival", seats_on=MAX_SEATS, lead=15)
_RIVAL_NEAREST = _of("rival_nearest", seats_on=MAX_SEATS, nearest=8, buys=3)
_RIVAL_CHIPS = _of("rival_chips", chips_in_fours=9)
_remembered = FEATURES.remembered
_NEXT_FAILED = _remembered("next_failed", nearest=8, then=9, cards=5)
_NEXT_FAILED_MEANS = _remembered("next_failed_means", nearest=8, then=9, buys=3)
_NEXT_FAILED_TWICE = _remembered("next_failed_twice", nearest=5, then=5, before=7)
_NEXT_WAITED = _remembered("next_waited", nearest=6, waited=4, held_in_threes=6)
_NEXT_DISCARD = _remembered("next_discard", nearest=5, to_stock=FAR + 1, passed_up=2)


@inlined
def _buys_affordable(table: Table, seat: int) -> int:
    """Roughly how many numbers just below its stock card the seat can buy."""
    player = table.seats[seat]
    number, chips = (number_of(player.stock_top) + 10) % TOP_NUMBER + 1, worth(player.chips)
    number -= number == TOP_NUMBER
    price, earlier = price_of(table, number), (number + 9) % TOP_NUMBER + 1
    # The networks were trained with a 12 counted as one chip dearer than an 11.
    is_twelve = earlier == TOP_NUMBER
    return (chips >= price) + (chips >= price + price_of(table, earlier - is_twelve) + is_twelve)


@inlined
def _tell_chips(position: Position, active: ActiveFeatures) -> None:
    player = position.table.seats[position.table.seat]
    chips = worth(player.chips)
    tell(active, _CHIPS, 2 * chips + position.half_chip if chips < 24 else chips + 24)
    tell(active, _CHIPS_ROUGHLY, chips >> 2, position.hand.copies[WILD])
    tell(active, _CHANGE, player.chips.purple, player.chips.orange)
    tell(active, _WILD_PLENTY, position.plenty[WILD])


@inlined
def _tell_reach(position: Position, active: ActiveFeatures) -> None:
    """How many different stock cards the hand could get to, and how near it is to playing out."""
    table, hand, outcome = position.table, position.hand, position.outcome
    player, held, wilds = table.seats[table.seat], numbers_among(hand.cards), hand.copies[WILD]
    free = reach_with(numbers_needed(table), held)
    on_sale = numbers_for(table, worth(player.chips))
    bought = reach_past(free, on_sale, held)
    tell(active, _HAND, player.hand_size, wilds, outcome)
    tell(
        active,
        _STUCK_CARDS,
        int64(player.hand_size) - wilds - how_many(held & free),
        wilds,
        outcome,
    )
    tell(active, _FREE_REACH, how_many(free), outcome)
    tell(active, _BOUGHT_REACH, how_many(bought), outcome)
    cheap = numbers_for(table, min(worth(player.chips), _CHEAP))
    tell(active, _CHEAP_REACH, how_many(reach_past(free, cheap, held)), outcome)
    tell(active, _WILD_REACH, how_many(reach_past(free, NUMBERS, held)), wilds, outcome)
    # With two gaps filled, the second by a wild or by half of the chips.
    second = NUMBERS if wilds else numbers_for(table, worth(player.chips) >> 1)
    first = reach_past(free, NUMBERS, held) if wilds > 1 else bought
    tell(active, _FAR_REACH, how_many(reach_past(first, second, held)), outcome)


@inlined
def _tell_ways(position: Position, active: ActiveFeatures) -> None:
    """The ways to the mover's own stock card."""
    table, hand, ends = position.table, position.hand, position.outcome == TURN_ENDS
    top, held, wilds = table.seats[table.seat].stock_top, steps_held(hand), hand.copies[WILD]
    target, is_number = number_of(top), 1 <= number_of(top) <= TOP_NUMBER
    # A nearer pile's way is a part of a farther one's, so the fewest gaps cost least too.
    best, nearest = FAR << 8, FAR
    for pile in range(PILES):
        way = way_between(need_of(table, pile), target if is_number else 1)
        best = min(best, how_many(way & ~held) << 8 | pile << 4 | need_of(table, pile))
        nearest = min(nearest, how_many(way))
    way = way_between(best & 15, target) * is_number
    gaps = way & ~held
    least, fewest = NO_WAY if gaps else 0.0, how_many(gaps)
    if gaps and within_reach(gaps, wilds):
        least = fill_gaps(table, way, gaps, int64(wilds), _WILD_COST, True)[0]
    played, first_gap = how_many(way & held) * (least < NO_WAY), (lowest(gaps) - 1) % TOP_NUMBER + 1
    tell(active, _STOCK_CARD, target, is_jackpot(top), position.outcome)
    cost_told = int(min(least, 23.0) + 1) >> 1 if least < NO_WAY else 13
    tell_if(active, is_number, _BEST_WAY, cost_told, played, ends)
    tell_if(active, is_number, _FEWEST_GAPS, fewest, nearest, ends)
    tell_if(active, fewest > 0, _GAP_PLENTY, fewest - 1, position.plenty[first_gap])


@inlined
def _tell_last_turn(
    table: Table, active: ActiveFeatures, nearest: int, first_step: int, buys: int
) -> None:
    """Whoever stopped short of their stock card lacked what it took."""
    rival, last = table.seats[next_seat(table)], table.last_turns[next_seat(table)]
    theirs, is_known = number_of(rival.stock_top), last.needed != 0
    then = steps_from_a_pile(int64(last.needed), theirs) if theirs < WILD else FAR
    before = steps_from_a_pile(int64(last.needed_before), theirs) if last.needed_before else FAR
    to_stock = steps_to(number_of(last.discarded), theirs)
    tell_if(active, is_known, _NEXT_FAILED, nearest, then, rival.hand_size)
    tell_if(active, is_known, _NEXT_FAILED_MEANS, nearest, then, buys)
    tell_if(active, is_known, _NEXT_FAILED_TWICE, nearest, then, before)
    tell_if(active, is_known, _NEXT_WAITED, nearest, last.waited, last.held_for // 3)
    tell_if(active, is_known, _NEXT_DISCARD, nearest, to_stock, has(last.needed, first_step))


@inlined
def _tell_piles(position: Position, active: ActiveFeatures) -> None:
    table, ends = position.table, position.outcome == TURN_ENDS
    top, rival = table.seats[table.seat].stock_top, table.seats[next_seat(table)]
    target, theirs = number_of(top), number_of(rival.stock_top)
    jackpots = (position.hand.cards | 1 << top) >> JACKPOT & NUMBERS
    jackpots |= jackpots << TOP_NUMBER
    nearest, second, nearest_pile = FAR, FAR, 0
    for pile in range(PILES):
        needs = need_of(table, pile)
        steps = steps_to(needs, theirs)
        tell(active, _PILE, needs, position.outcome)
        tell(active, _PILE_BETWEEN, steps_to(needs, target), steps, ends)
        tell(active, _PILE_PRIZE, (position.prizes[pile] + 2) >> 2, lowest(jackpots >> needs), ends)
        second = min(second, max(nearest, steps))
        if steps < nearest:
            nearest, nearest_pile = steps, pile
    is_prize, prize = is_jackpot(rival.stock_top), (position.prizes[nearest_pile] + 2) >> 2
    tell(active, _NEXT_STOCK_CARD, theirs, is_prize)
    tell(active, _NEXT_CHIPS, worth(rival.chips) >> 1)
    buys = _buys_affordable(table, next_seat(table))
    tell(active, _NEXT_NEAREST, nearest, buys, position.outcome)
    tell(active, _NEXT_TWO_NEAREST, nearest, second, ends)
    tell(active, _NEXT_PRICE, nearest, theirs)
    tell(active, _NEXT_HAND, nearest, rival.hand_size)
    tell(active, _NEXT_PLENTY, nearest, position.plenty[need_of(table, nearest_pile)])
    tell(active, _NEXT_PRIZE, nearest, prize, is_prize)
    tell(active, _NEXT_REACH, how_many(numbers_needed(table)), ends)
    _tell_last_turn(table, active, nearest, need_of(table, nearest_pile), buys)


@inlined
def _tell_numbers_held(position: Position, active: ActiveFeatures) -> None:
    table, hand, ends = position.table, position.hand, position.outcome == TURN_ENDS
    target = number_of(table.seats[table.seat].stock_top)
    theirs = number_of(table.seats[next_seat(table)].stock_top)
    needed, numbers = numbers_needed(table), position.numbers_at_first
    for _ in range(_NUMBERS_TOLD):
        number, numbers = lowest(numbers) & 15, without_lowest(numbers)
        copies = int64(hand.copies[number]) + hand.copies[number + JACKPOT]
        above_pile = steps_from_a_pile(needed, number)
        tell_if(active, copies > 0, _NUMBER, number, copies - 1, has(hand.cards, number + JACKPOT))
        tell_if(active, copies > 0, _NUMBER_TO_STOCK, steps_to(number, target), above_pile, ends)
        tell_if(active, copies > 0, _NUMBER_TO_NEXT, steps_to(number, theirs), above_pile)


@inlined
def _tell_other_rivals(table: Table, active: ActiveFeatures) -> None:
    seat, own = int64(table.seat), int64(table.seats[table.seat].stock_size)
    for seats_on in range(1, MAX_SEATS):
        seat = (seat + 1) * (seat + 1 < table.players)
        rival, is_there = table.seats[np.uint8(seat)], seats_on < table.players > 2
        tell_if(active, is_there, _RIVAL, seats_on, int64(rival.stock_size) - own + 7)
        if seats_on > 1:
            nearest = steps_from_a_pile(numbers_needed(table), number_of(rival.stock_top))
            nearest = nearest if 1 <= number_of(rival.stock_top) <= TOP_NUMBER else FAR
            buys = _buys_affordable(table, seat)
            tell_if(active, is_there, _RIVAL_NEAREST, seats_on, nearest, buys)
            tell_if(active, is_there, _RIVAL_CHIPS, worth(rival.chips) >> 2)


@inlined
def _table_words(position: Position) -> tuple[int, int, int]:
    """All that moves can change of the features about the table, packed."""
    table, hand = position.table, position.hand
    player, prizes = table.seats[table.seat], int64(0)
    for pile in range(PILES):
        prizes = prizes << 16 | int64(position.prizes[pile]) & 0xFFFF
    own = int64(player.chips.orange) << 8 | int64(player.chips.purple) & 0xFF
    own = ((own << 8 | player.stock_size) << 5 | player.stock_top) << 5 | hand.copies[WILD]
    own = (own << 16 | hand.cards >> JACKPOT) << 4 | position.outcome << 1 | position.half_chip
    return table.openings, prizes, own


@inlined
def key_of(position: Position, key: int) -> int:
    for word in _table_words(position):
        key = mixed(key, word)
    return mixed_bytes(key, position.hand.copies)


@inlined
def _has_the_same_table(position: Position, active: ActiveFeatures) -> bool:
    """As the last position. So it is from one discard to the next."""
    words, basis, is_same = _table_words(position), active.basis, True
    for place in range(len(words)):
        is_same &= basis[place] == words[place]
        basis[place] = words[place]
    return is_same


@inlined
def describe(position: Position, active: ActiveFeatures) -> None:
    if not _has_the_same_table(position, active):
        _tell_race(position, active)
        _tell_chips(position, active)
        _tell_piles(position, active)
        _tell_other_rivals(position.table, active)
        active.kept = active.count
    active.count = active.kept
    _tell_reach(position, active)
    _tell_numbers_held(position, active)
    _tell_ways(position, active)
