"""What classic Skip-Bo tells the scorekeeper: above all, what is lacking up to the stock card."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np

from skipbo_sim.bots.network.features import tell
from skipbo_sim.games.classic.cards import CARD_BITS, CARD_KINDS, NO_CARD, WILD, card_at
from skipbo_sim.games.classic.engine import ENGINE
from skipbo_sim.games.classic.rules import DISCARD_PILES, PILES, POINTS_PER_CARD
from skipbo_sim.games.classic.sides import partner_of
from skipbo_sim.games.classic.state import Table
from skipbo_sim.games.shared.reach import (
    FAR,
    is_number,
    just_below,
    number_after,
    reach_past,
    reach_with,
    steps_from_a_pile,
    steps_past_nearest,
    way_up_to,
    ways_up_to,
)
from skipbo_sim.games.shared.scorecard import (
    DRAW,
    STOCK_CARD,
    kind_of,
    needed_after,
    stakes_of,
    stock_roughly,
)
from skipbo_sim.native.bits import either, has, how_many, int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, scratch
from skipbo_sim.native.records import ArrayOf, Record
from skipbo_sim.native.vectors import LANES, Lanes, Vector, as_floats, lanes, load, store
from skipbo_sim.scorekeeping.scorecard import (
    Moment,
    Outcomes,
    Scorecard,
    Standings,
    places_on,
    scorecard_features,
    tell_each,
)

_SWINGS = np.array([0.0, 0.3, 0.15, 0.1])  # By the kind of event.
_NUMBERS = (1 << WILD) - 2
_DEEPEST = 7  # So many cards of a discard pile fit in a lane.
_CARD_WORTH = 0.33  # A lead of one stock card, in log odds at stakes of 1.
_ROUND_POINTS, _POINT_WORTH = 35, 0.028  # In a match: for a side, and in the last round.
_WAYS = 12

FEATURES = scorecard_features()
_of = FEATURES.of
_RACE = _of("race", stock=9, lead=13, table=4)
_SEAT_WILDS = _of("seat_wilds", wilds=5, stock=7, table=4)
_SEAT_WAY = _of("seat_way", way=_WAYS, waits=4, stock=7)
_SEAT_NUMBERS = _of("seat_numbers", numbers=13, stock=7, table=4)
_SEAT_BURIED = _of("seat_buried", cards_in_twos=12, stock=7)
_SEAT_HAND = _of("seat_hand", cards=6, waits=4, table=4)

_EVENT = _of("event", kind=4, to_come=5, waits=3)
_END_GAME = _of("end_game", stock=7, leaders_stock=7, table=4)
_HELD = _of("held", cards=6, wilds=4, sides=4)
_STACKS = _of("stacks", buried_in_twos=12, empty=5)
_RIVAL = _of("rival", seats_on=3, way=_WAYS, cards=3)

_CARD = _of("card", kind=4, part=LANES, to_come=3)
_COPIES = _of("copies", in_hand=3, on_top=2, under=2)
_FITS_A_STACK = _of("fits_a_stack", covers_same=2, covers_next=2, above_pile=8)
_PLACE = _of("place", above_pile=12, to_stock=12, is_drawn=2)
_TO_NEXT = _of("to_next", steps=12, their_way=_WAYS, is_drawn=2)
_WAY = _of("way", way=_WAYS, to_come=3, stock=7)
_GAPS = _of("gaps", gaps=7, steps=12, to_come=3)
_BURIED_GAPS = _of("buried_gaps", gaps=6, buried=4, wilds=4)
_SECOND_PILE = _of("second_pile", further=13, steps=8, gets_there=2)
_OTHER_STOCK = _of("other_stock", way=_WAYS, other_way=_WAYS)
_APART = _of("apart", steps=12, own_gaps=6, their_way=4)
_RIVAL_HOLDS = _of("rival_holds", held=8, steps=6, gets_there=2)
_USED = _of("used", from_hand=6, dug=7, gets_there=2)
_REACH = _of("reach", free=13, wilds=4, gets_there=2)
_FAR_REACH = _of("far_reach", numbers=13, wilds=4, gets_there=2)
_PLAYING_OUT = _of("playing_out", lacking=10, cards=6, gets_there=2)
_TWINS = _of("twins", twins=3, lacking=7, to_come=3)
_NEXT = _of("next", before=_WAYS, after=_WAYS, stock=3)
_BLOCK = _of("block", way=_WAYS, theirs=_WAYS, gets_there=2)


class _Stacks(Record):
    """Discard piles, each as a queue with its top card first."""

    queues: Annotated[ArrayOf[Lanes], DISCARD_PILES]


class _Seats(Record):
    """A lane for each, from the one that the event happens to."""

    stacks: _Stacks
    held: Lanes  # The numbers in the hand, as a set,
    offered: Lanes  # and on top of a partner's discard piles.
    wilds: Lanes  # With those on top of discard piles.
    cards: Lanes
    buried: Lanes
    stock: Lanes  # Of the whole side.
    score: Lanes
    target: Lanes  # The stock card, or NO_CARD if it doesn't show.
    other_target: Lanes  # A partner's.
    way: Lanes


class Notes(Record):
    seats: _Seats
    kind: int
    player: int  # The lane of the one who can use the card: it may be a partner's stock card.
    next_player: int
    needed: int
    needed_twice: int
    held_twice: int
    to_come: int  # Cards that are still to be drawn after this one.
    leaders_stock: int
    table: int  # Two sides, more, partners or a match.


class _Walk(NamedTuple):
    gaps: Vector  # As a set.
    from_hand: Vector  # As a set.
    dug: Vector  # How many cards come off the discard piles.
    tops: Vector  # The numbers that then lie on top of those.


@inlined
def _layer(stacks: _Stacks, depth: int) -> Vector:
    numbers = lanes() * 0
    for pile in range(DISCARD_PILES):
        numbers |= 1 << card_at(load(stacks.queues[pile]), depth)
    return numbers & _NUMBERS


@compiled
def _walk(stacks: _Stacks, needed: Vector, target: Vector, held: Vector) -> _Walk:
    """From the nearest pile to the stock card, taking discards first. It digs into `stacks`."""
    way = way_up_to(needed, target)
    number, steps = (target + FAR - 1 - how_many(way)) % FAR + 1, how_many(way)
    found = steps * 0
    for step in range(FAR - 1):
        wanted = step < steps
        for pile in range(DISCARD_PILES):
            queue = load(stacks.queues[pile])
            takes = wanted & (card_at(queue, 0) == number)
            store(stacks.queues[pile], queue >> CARD_BITS * takes)
            found, wanted = found | takes << number, wanted ^ takes
        number = either(number == FAR, 1, number + 1)
    return _Walk(way & ~found & ~held, way & ~found & held, how_many(found), _layer(stacks, 0))


@inlined
def _walk_of(seats: _Seats, lane: int, needed: Vector, target: Vector, held: Vector) -> _Walk:
    stacks = scratch(_Stacks)
    for pile in range(DISCARD_PILES):
        store(stacks.queues[pile], seats.stacks.queues[pile].values[lane])
    zeros = lanes() * 0
    return _walk(stacks, zeros + needed, zeros + target, held | zeros + seats.offered.values[lane])


@inlined
def _way_of(gaps: Vector, wilds: Vector, target: Vector) -> Vector:
    """The wilds that it takes, up to 3, or else 3 more than the cards that are lacking."""
    lacking = how_many(gaps) - wilds
    way = either(lacking > 0, 3 + min(lacking, 7), min(how_many(gaps), 3))
    return either(target == NO_CARD, _WAYS - 1, way)


@inlined
def _look_at_seat(table: Table, hand: Any, seat: int, seats: _Seats, lane: int) -> None:
    player, partner = table.seats[seat], table.seats[partner_of(table, seat)]
    held = wilds = offered = buried = 0
    for place in range(player.hand_size):
        held |= 1 << card_at(hand.queue, place)
        wilds += card_at(hand.queue, place) == WILD
    for pile in range(DISCARD_PILES):
        queue, depth, discarded = 0, 0, player.discards[pile]
        while discarded.card != NO_CARD and depth < _DEEPEST:
            queue |= int64(discarded.card) << CARD_BITS * depth
            discarded, depth = table.covered[discarded.under], depth + 1
        is_wild = card_at(queue, 0) == WILD
        seats.stacks.queues[pile].values[lane] = queue >> CARD_BITS * is_wild
        wilds, buried = wilds + is_wild, buried + max(0, depth - 1)
        offered |= table.rules.partners << partner.discards[pile].card
    seats.held.values[lane], seats.offered.values[lane] = held & _NUMBERS, offered & _NUMBERS
    seats.wilds.values[lane], seats.buried.values[lane] = wilds, buried
    seats.cards.values[lane], seats.score.values[lane] = player.hand_size, table.match.scores[seat]
    seats.target.values[lane] = player.stock_top
    seats.other_target.values[lane] = partner.stock_top * table.rules.partners


@inlined
def _tell_race(table: Table, notes: Notes, least: int, second: int, told: Standings) -> None:
    seats, share = notes.seats, table.sides / table.players  # Partners' guesses add up.
    behind, to_go = as_floats(load(seats.stock) - least), int64(table.rules.target_score)
    told.stakes = stakes_of(least, second)
    store(told.guess, behind * (-_CARD_WORTH * told.stakes * share))
    if to_go:
        best = 0
        for side in range(table.sides):
            best = max(best, table.match.scores[side])
        point_worth = _POINT_WORTH / np.sqrt(max(0.5, (to_go - best) / _ROUND_POINTS - 0.5))
        card_points = POINTS_PER_CARD + 4 * told.stakes
        points = as_floats(load(seats.score) - best) - behind * card_points
        store(told.guess, points * (point_worth * share))
        told.stakes = point_worth * card_points / _CARD_WORTH


@inlined
def tell_standings(
    table: Table, hands: Any, moment: Moment, notes: Notes, told: Standings
) -> float:
    seats, players, least, second = notes.seats, int64(table.players), 255, 255
    notes.kind, moment.outcomes = kind_of(table, moment), CARD_KINDS
    notes.table = 3 if table.rules.target_score else 2 if table.rules.partners else players > 2
    notes.needed = notes.needed_twice = 0
    for pile in range(PILES):
        notes.needed_twice |= notes.needed & 1 << table.needs[pile]
        notes.needed |= 1 << table.needs[pile]
    clear_record(seats)
    for seat in range(players):
        lane, partner, stock = places_on(seat, moment.seat, players), partner_of(table, seat), 0
        _look_at_seat(table, hands[seat], seat, seats, lane)
        for owner in (seat, partner):
            stock += (
                table.rules.stock_size[owner]
                if notes.kind > DRAW
                else table.seats[owner].stock_size
            )
        seats.stock.values[lane] = stock = stock >> (seat == partner)
        if seat < table.sides:
            least, second = min(least, stock), min(second, max(least, stock))
    stacks, stock, target = scratch(_Stacks), load(seats.stock), load(seats.target)
    for pile in range(DISCARD_PILES):
        store(stacks.queues[pile], load(seats.stacks.queues[pile]))
    at_hand, needed = load(seats.held) | load(seats.offered), stock * 0 + notes.needed
    way = _way_of(_walk(stacks, needed, target, at_hand).gaps, load(seats.wilds), target)
    store(seats.way, way)
    waits, roughly = (
        places_on(lanes() + moment.seat, int64(table.seat), players),
        stock_roughly(stock),
    )
    _tell_race(table, notes, least, second, told)
    tell_each(
        told, _RACE, stock - 1, either(stock == least, second, least) - stock + 6, notes.table
    )
    tell_each(told, _SEAT_WILDS, load(seats.wilds), roughly, notes.table)
    tell_each(told, _SEAT_WAY, way, waits, roughly)
    tell_each(
        told, _SEAT_NUMBERS, how_many(at_hand | _layer(seats.stacks, 0)), roughly, notes.table
    )
    tell_each(told, _SEAT_BURIED, load(seats.buried) >> 1, roughly)
    tell_each(told, _SEAT_HAND, load(seats.cards), waits, notes.table)
    notes.leaders_stock = second if seats.stock.values[0] == least else least
    return _SWINGS[notes.kind]


@inlined
def tell_setting(table: Table, hands: Any, moment: Moment, notes: Notes, told: Any) -> None:
    seats, players = notes.seats, int64(table.players)
    is_partners = notes.kind == STOCK_CARD and partner_of(table, moment.seat) == table.seat
    seat = int64(table.seat) if is_partners else moment.seat
    notes.player = lane = places_on(seat, moment.seat, players)
    cards, queue, seen, empty = int64(seats.cards.values[lane]), hands[seat].queue, 0, 0
    lacking, notes.held_twice = table.rules.hand_size[seat] - cards, 0
    notes.to_come = lacking - 1 if notes.kind >= DRAW else lacking * (not cards)
    for place in range(cards):
        notes.held_twice |= seen & 1 << card_at(queue, place)
        seen |= 1 << card_at(queue, place)
    for pile in range(DISCARD_PILES):
        empty += not seats.stacks.queues[pile].values[lane]
    stock = stock_roughly(seats.stock.values[0])
    tell(told, _EVENT, notes.kind, notes.to_come, places_on(seat, table.seat, players))
    tell(told, _END_GAME, stock, stock_roughly(notes.leaders_stock), notes.table)
    tell(told, _HELD, cards, seats.wilds.values[lane], table.sides - 2)
    tell(told, _STACKS, seats.buried.values[lane] >> 1, empty)
    for on in range(1, min(players, 4)):
        rival = places_on(lane + on, 0, players)
        tell(told, _RIVAL, on - 1, seats.way.values[rival], seats.cards.values[rival] >> 1)
    notes.next_player = places_on(lane + 1, 0, players)


@inlined
def parts_of(moment: Moment, outcome: int) -> tuple[int, int]:
    return outcome, int64(0)


@inlined
def _cards_at(seats: _Seats, lane: int, first_depth: int, last_depth: int) -> int:
    numbers = 0
    for pile in range(DISCARD_PILES):
        for depth in range(first_depth, last_depth + 1):
            numbers |= 1 << card_at(seats.stacks.queues[pile].values[lane], depth)
    return numbers & _NUMBERS


@inlined
def _tell_card(notes: Notes, told: Outcomes) -> None:
    seats, lane, part, is_drawn = notes.seats, notes.player, lanes(), notes.kind >= DRAW
    tops, above = _cards_at(seats, lane, 0, 0), steps_from_a_pile(notes.needed, part)
    in_hand = has(seats.held.values[lane], part) + has(notes.held_twice, part)
    theirs, their_way = seats.target.values[notes.next_player], seats.way.values[notes.next_player]
    tell_each(told, _CARD, notes.kind, part, notes.to_come)
    tell_each(told, _COPIES, in_hand, has(tops, part), has(_cards_at(seats, lane, 1, 1), part))
    tell_each(told, _FITS_A_STACK, has(tops, part), has(tops, number_after(part)), above)
    tell_each(
        told, _PLACE, above, places_on(seats.target.values[0], part, FAR) * is_drawn, is_drawn
    )
    tell_each(told, _TO_NEXT, places_on(theirs, part, FAR), their_way, is_drawn)


@inlined
def _tell_next_player(
    notes: Notes, needed: Vector, at_hand: Vector, wilds: Vector, gets_there: Vector, told: Outcomes
) -> None:
    """Their way after the mover's play, and what it would take to build past their stock card."""
    seats, lane = notes.seats, notes.next_player
    theirs = seats.target.values[lane]
    gaps = _walk_of(seats, lane, needed, theirs, seats.held.values[lane]).gaps
    way = _way_of(gaps, seats.wilds.values[lane], theirs)
    block = (way_up_to(needed, theirs) | 1 << theirs) & ~at_hand & _NUMBERS
    tell_each(told, _NEXT, seats.way.values[lane], way, seats.stock.values[lane] >> 1)
    tell_each(told, _BLOCK, _way_of(block, wilds, theirs), way, gets_there)


@inlined
def tell_firsts(notes: Notes, told: Outcomes) -> None:
    seats, lane, part, needed = notes.seats, notes.player, lanes(), notes.needed
    is_drawn, to_come, rival = notes.kind >= DRAW, notes.to_come, notes.next_player
    drawn, held = (is_drawn << part) & _NUMBERS, seats.held.values[lane]
    held, twice = held | drawn, notes.held_twice | held & drawn
    wilds, cards = seats.wilds.values[lane] + is_drawn * (part == WILD), seats.cards.values[lane]
    first, other = either(is_drawn, seats.target.values[0], part), seats.other_target.values[0]
    first_way = _way_of(_walk_of(seats, lane, needed, first, held).gaps, wilds, first)
    other_way = first_way * 0 + _WAYS - 1
    if other:
        other_way = _way_of(_walk_of(seats, lane, needed, other, held).gaps, wilds, other)
    target, means = either(other_way < first_way, other, first), min(first_way, other_way)
    walk, way = _walk_of(seats, lane, needed, target, held), way_up_to(needed, target)
    gets_there, gaps, steps = means <= 3, how_many(walk.gaps), how_many(way)
    further = either(is_number(target), steps_past_nearest(needed, target) - steps, FAR)
    buried, theirs = _cards_at(seats, lane, 1, 2), seats.target.values[rival]
    rivals = seats.held.values[rival] | _cards_at(seats, rival, 0, 0)
    _tell_card(notes, told)
    tell_each(told, _WAY, means, to_come, stock_roughly(seats.stock.values[0]))
    tell_each(told, _GAPS, gaps, steps, to_come)
    tell_each(told, _BURIED_GAPS, gaps, how_many(walk.gaps & buried), wilds)
    tell_each(told, _SECOND_PILE, further, steps, gets_there)
    tell_each(told, _OTHER_STOCK, first_way, other_way)
    tell_each(told, _APART, places_on(theirs, target, FAR), means - 3, seats.way.values[rival] - 3)
    tell_each(told, _RIVAL_HOLDS, just_below(rivals, target + 1, 3), steps, gets_there)
    tell_each(told, _USED, how_many(walk.from_hand), walk.dug, gets_there)
    # From here on, as it would be after playing the stock card, if that can be done.
    after, used = needed_after(needed, notes.needed_twice, target, way, gets_there), walk.from_hand
    tops = either(gets_there, walk.tops, _cards_at(seats, lane, 0, 0)) | seats.offered.values[lane]
    left = max(0, cards + is_drawn - (how_many(used & held) + gaps) * gets_there)
    held, wilds = held & ~((used & ~twice) * gets_there), wilds - gaps * gets_there
    free, twins = reach_with(after, held | tops), left - wilds - how_many(held)
    lacking = how_many(ways_up_to(after, held) & ~(held | tops)) - wilds
    tell_each(told, _REACH, how_many(free), wilds, gets_there)
    tell_each(
        told, _FAR_REACH, how_many(reach_past(free, _NUMBERS, held | tops)), wilds, gets_there
    )
    tell_each(told, _PLAYING_OUT, lacking + 2, left, gets_there)
    tell_each(told, _TWINS, twins, lacking + 1, to_come)
    _tell_next_player(notes, after, held | tops, wilds, gets_there, told)


SCORECARD = Scorecard(
    engine=ENGINE,
    features=FEATURES,
    weights=Path(__file__).with_name("scorekeeper.npz"),
    notes=Notes,
    tell_standings=tell_standings,
    tell_setting=tell_setting,
    parts_of=parts_of,
    tell_firsts=tell_firsts,
)
