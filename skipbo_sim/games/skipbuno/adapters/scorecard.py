"""What Skip-Buno-10 tells the scorekeeper: the scores, and how hard each hand is to play out."""

from pathlib import Path
from typing import Any

import numpy as np

from skipbo_sim.bots.network.features import tell
from skipbo_sim.engine.events import DREW, ROUND_BEGAN
from skipbo_sim.games.shared.reach import reach_past, reach_with, steps_from_a_pile, ways_up_to
from skipbo_sim.games.skipbuno.bots.master.leads import has_quick_rounds
from skipbo_sim.games.skipbuno.cards import (
    CARD_KINDS,
    COLOURS,
    DRAW_TWO,
    FACES,
    NUMBER_CARDS,
    NUMBERS,
    REVERSE,
    SKIP,
    TOP_NUMBER,
    WILD,
    card_with,
    colour_of,
    face_of,
    numbers_among,
)
from skipbo_sim.games.skipbuno.engine import ENGINE
from skipbo_sim.games.skipbuno.places.groups import group_takes
from skipbo_sim.games.skipbuno.places.hands import numbers_in_colour, points_in
from skipbo_sim.games.skipbuno.places.skipbo import numbers_needed
from skipbo_sim.games.skipbuno.places.uno import colour_shown
from skipbo_sim.games.skipbuno.rules import ROTATE
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, Hand, Phase, Table
from skipbo_sim.native.bits import either, has, how_many, int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, scratch
from skipbo_sim.native.records import Record
from skipbo_sim.native.vectors import Vector, load, store
from skipbo_sim.scorekeeping.scorecard import (
    LANES,
    Lanes,
    Moment,
    Outcomes,
    Scorecard,
    Standings,
    lanes,
    places_on,
    scorecard_features,
    tell_each,
)

_LOT, _DRAW, _DEAL = range(3)  # The kinds of event,
_SWINGS = np.array([0.3, 0.15, 0.1])  # and how far each usually moves the log odds.
# A card's first part is its face. Skip and Reverse share one, which leaves room for the wild.
_ACTION, _DRAW_TWO, _WILD = range(TOP_NUMBER + 1, LANES)
_USUAL_CARD, _START_WORTH = 8.3, 110.0  # In points. The start is worth so much if rounds are quick.
_POINT_WORTH = 0.011  # In log odds, at stakes of 1.
_UNKNOWN = 5  # In place of the turns that a seat waits.
_PILE_NUMBERS = NUMBERS & ~1

FEATURES = scorecard_features()
_of = FEATURES.of
_LEAD = _of("lead", lead=21, rounds_left=4, is_quick=2)
_SEAT_HAND = _of("seat_hand", cards=17, lacking=6, is_quick=2)
_SEAT_WILDS = _of("seat_wilds", wilds=6, waits=_UNKNOWN + 1, is_quick=2)
_SEAT_ACTIONS = _of("seat_actions", actions=6, waits=_UNKNOWN + 1, is_quick=2)
_SEAT_TURN = _of("seat_turn", cards_in_twos=9, waits=_UNKNOWN + 1, is_quick=2)
_SEAT_PHASE = _of("seat_phase", lacking=6, waits=_UNKNOWN + 1, is_quick=2)

_EVENT = _of("event", kind=3, waits=_UNKNOWN + 1, is_quick=2)
_TO_COME = _of("to_come", cards=16, is_quick=2)
_ROUND = _of("round", phase=10, players=4, is_quick=2)
_HELD = _of("held", cards=17, is_down=2, kind=3)
_RIVALS = _of("rivals", fewest_cards=12, fewest_lacking=5, kind=3)
_NEXT = _of("next", cards_in_twos=9, lacking=6, kind=3)

_CARD = _of("card", part=LANES, is_dealt=2, role=4)
_COPIES = _of("copies", copies=5, phase=10, is_number=2)
_LACKING = _of("lacking", lacking=10, to_come=6, is_quick=2)
_PHASE = _of("phase", lacking=10, phase=11, is_dealt=2)
_WILDS = _of("wilds", wilds=7, to_come=6, role=4)
_ACTIONS = _of("actions", actions=6, to_come=6, role=4)
_NUMBERS = _of("numbers", numbers=13, to_come=6, is_quick=2)
_PILES = _of("piles", playable=10, wilds=4, to_come=3)
_FAR_PILES = _of("far_piles", playable=12, wilds=4, to_come=3)
_ALL_ON_PILES = _of("all_on_piles", lacking=12, to_come=6, is_quick=2)
_OUTLET = _of("outlet", above_pile=8, fits_a_group=4, is_down=2)
_STUCK = _of("stuck", stuck=10, wilds=4, is_down=2)
_STARTER = _of("starter", seats_on=5, lacking=6, wilds=5)
_COLOUR = _of("colour", held=9, is_action=2, role=4)
_COLOUR_PHASE = _of("colour_phase", held=9, best=9, to_come=6)
_COLOUR_FITS = _of("colour_fits", fits_uno=3, part=3, cards=6)
_COLOURS = _of("colours", colours=5, has_twin=2, role=4)


class _Seats(Record):
    """A lane for each, from the one that the event happens to."""

    numbers: Lanes  # As a set.
    most: Lanes  # The copies of the number that it has most of,
    second_most: Lanes  # and of the next.
    in_colour: Lanes  # The most number cards of one colour.
    wilds: Lanes
    actions: Lanes
    cards: Lanes
    is_down: Lanes
    waits: Lanes
    behind: Lanes  # In points, as they are expected at the end.
    lacking: Lanes  # For the phase.


class Notes(Record):
    seats: _Seats
    hand: Hand
    phase: Phase
    kind: int
    round: int
    is_quick: bool
    role: int  # Rounds are long; or they are quick, and the seat starts, is next, or comes later.
    to_come: int  # Cards that are still to be dealt after this one.
    seat: int
    players: int
    needed: int  # By the Skip-Bo piles,
    welcome: int  # and the numbers that groups take, or that the others' sets will.
    uno_top: int  # -1 during the deal.


@inlined
def _lacking(
    phase: Phase, numbers: Vector, most: Vector, second_most: Vector, in_colour: Vector
) -> Vector:
    """Roughly how many number cards the phase lacks."""
    in_set, in_group = min(most, phase.set_size), min(second_most, phase.size)
    if phase.kind == COLOUR:
        in_group = min(in_colour, phase.size) + most * 0
    elif phase.kind == RUN:
        in_group *= 0
        for lowest in range(TOP_NUMBER + 2 - phase.size):
            in_group = max(in_group, how_many(numbers >> lowest & (1 << phase.size) - 1))
    return phase.set_size + phase.size - in_set - in_group


@inlined
def _waits(table: Table, seat: int) -> int:
    """For how many turns, if that is known."""
    players = int64(table.players)
    if table.round_turns:
        return min(((seat - table.seat) * table.direction) % players, _UNKNOWN - 1)
    if table.rules.starter != ROTATE:
        return _UNKNOWN
    return min((seat - table.round + 1) % players, _UNKNOWN - 1)


@compiled
def _look_at_seat(table: Table, hand: Hand, seat: int, seats: _Seats, lane: int) -> int:
    """Returns the points in the hand."""
    most = second_most = cards = in_colour = 0
    for number in range(TOP_NUMBER + 1):
        copies = int64(hand.faces[number])
        most, second_most = max(most, copies), max(second_most, min(most, copies))
        cards += copies
    for colour in range(COLOURS if table.phase.kind == COLOUR else 0):
        in_colour = max(in_colour, numbers_in_colour(hand, colour))
    actions = hand.faces[SKIP] + hand.faces[REVERSE] + hand.faces[DRAW_TWO]
    seats.numbers.values[lane], seats.in_colour.values[lane] = numbers_among(hand.cards), in_colour
    seats.most.values[lane], seats.second_most.values[lane] = most, second_most
    seats.wilds.values[lane], seats.actions.values[lane] = hand.copies[WILD], actions
    seats.cards.values[lane] = cards + actions + hand.copies[WILD]
    seats.is_down.values[lane] = table.seats[seat].phase_down
    return points_in(hand)


@inlined
def _expected_points(table: Table, seat: int, cards: int, points: float) -> float:
    player, players, waits = table.seats[seat], int64(table.players), _waits(table, seat)
    if not has_quick_rounds(table):
        return player.score + (8 * cards + points) / 3
    rounds_left, first = table.rules.rounds - table.round, (seat - table.round) % players
    starts = (rounds_left + players - 1 - first) // players * (table.rules.starter == ROTATE)
    return player.score - _START_WORTH * starts + points * (0.15 if waits == 0 else 0.9)


@inlined
def tell_standings(
    table: Table, hands: Any, moment: Moment, notes: Notes, told: Standings
) -> float:
    if moment.kind not in (DREW, ROUND_BEGAN):  # Lapses, ties and the first Uno card count little.
        return 0.0
    seats, players, least, second = notes.seats, int64(table.players), 1 << 30, 1 << 30
    notes.kind = _LOT if moment.kind == ROUND_BEGAN else _DRAW if table.uno_size else _DEAL
    notes.is_quick, moment.outcomes = has_quick_rounds(table), CARD_KINDS
    clear_record(seats)
    for seat in range(players):
        lane, points = places_on(seat, moment.seat, players), 0.0
        if notes.kind != _DEAL or seat <= moment.seat:  # The others' are still the last round's.
            points = _look_at_seat(table, hands[seat], seat, seats, lane)
        cards = int64(seats.cards.values[lane])
        to_come = (table.rules.hand_size[seat] - cards) * (notes.kind == _DEAL)
        behind = int(_expected_points(table, seat, cards + to_come, points + _USUAL_CARD * to_come))
        seats.behind.values[lane], seats.waits.values[lane] = behind, _waits(table, seat)
        least, second = min(least, behind), min(second, max(least, behind))
    rounds_left, is_quick = int64(table.rules.rounds) - table.round, notes.is_quick
    told.stakes = 2 / np.sqrt(rounds_left + 0.7)
    for lane in range(players):
        told.guess.values[lane] = (least - seats.behind.values[lane]) * _POINT_WORTH * told.stakes
    behind, cards, waits = load(seats.behind), load(seats.cards), load(seats.waits)
    held = load(seats.numbers), load(seats.most), load(seats.second_most), load(seats.in_colour)
    lacking = max(0, _lacking(table.phase, *held) - load(seats.wilds)) + 1
    lacking = either(load(seats.is_down), 0, either(cards, min(lacking, 4), 5))
    store(seats.lacking, lacking)
    lead = either(behind == least, second, least) - behind
    tell_each(told, _LEAD, (lead >> 4) + 12, rounds_left + 1 >> 1, is_quick)
    tell_each(told, _SEAT_HAND, cards, lacking, is_quick)
    tell_each(told, _SEAT_WILDS, load(seats.wilds), waits, is_quick)
    tell_each(told, _SEAT_ACTIONS, load(seats.actions), waits, is_quick)
    tell_each(told, _SEAT_TURN, cards + 1 >> 1, waits, is_quick)
    tell_each(told, _SEAT_PHASE, lacking, waits, is_quick)
    return _SWINGS[notes.kind]


@inlined
def _numbers_welcome(table: Table, hands: Any, moment: Moment, notes: Notes) -> int:
    """In the low bits those that a group takes, and in the high ones those that a set soon may."""
    taken = soon = 0
    for index in range(table.group_count):
        taken |= numbers_among(group_takes(table.groups[index]) & NUMBER_CARDS)
    for seat in range(moment.seat if notes.kind == _DEAL else notes.players):
        if seat != moment.seat and table.phase.set_size and not table.seats[seat].phase_down:
            for number in range(TOP_NUMBER + 1):
                soon |= (hands[seat].faces[number] >= 3) << number
    return taken | soon << FACES


@inlined
def tell_setting(table: Table, hands: Any, moment: Moment, notes: Notes, told: Any) -> None:
    seats, kind, is_quick = notes.seats, notes.kind, notes.is_quick
    cards, waits = int64(seats.cards.values[0]), int64(seats.waits.values[0])
    notes.round, notes.seat, notes.players = table.round, moment.seat, table.players
    notes.to_come = (table.rules.hand_size[moment.seat] - cards - 1) * (kind == _DEAL)
    notes.role, notes.needed = (1 + min(waits, 2)) * is_quick, numbers_needed(table)
    notes.uno_top = table.uno_top if table.uno_size else -1
    notes.welcome, fewest_cards, fewest_lacking = (
        _numbers_welcome(table, hands, moment, notes),
        99,
        9,
    )
    copy_record(notes.hand, hands[moment.seat])
    copy_record(notes.phase, table.phase)
    for lane in range(1, notes.players):
        fewest_cards = min(fewest_cards, seats.cards.values[lane] or 99)
        fewest_lacking = min(fewest_lacking, seats.lacking.values[lane])
    after = 1 if table.direction > 0 else notes.players - 1
    tell(told, _EVENT, kind, waits, is_quick)
    tell(told, _TO_COME, notes.to_come, is_quick)
    tell(told, _ROUND, table.round - 1, notes.players - 3 >> 1, is_quick)
    tell(told, _HELD, cards, seats.is_down.values[0], kind)
    tell(told, _RIVALS, fewest_cards, fewest_lacking, kind)
    tell(told, _NEXT, seats.cards.values[after] + 1 >> 1, seats.lacking.values[after], kind)


@inlined
def parts_of(moment: Moment, outcome: int) -> tuple[int, int]:
    """A card's face, and then its colour. A lot's outcome is a seat, and so below every face."""
    face = _WILD if outcome == WILD else face_of(outcome) - (face_of(outcome) > SKIP)
    return face, colour_of(outcome) & COLOURS - 1


@inlined
def _to_come_roughly(notes: Notes) -> int:
    cards = notes.to_come
    return min(cards, 2) + (cards > 3) + (cards > 6) + (cards > 10)


@inlined
def _tell_starters(notes: Notes, told: Outcomes) -> None:
    seats, lacking, wilds = notes.seats, scratch(Lanes), scratch(Lanes)
    for seat in range(LANES):
        lane = places_on(seat, notes.seat, notes.players) % LANES
        lacking.values[seat], wilds.values[seat] = (
            seats.lacking.values[lane],
            seats.wilds.values[lane],
        )
    seats_on = places_on(lanes(), notes.seat, notes.players)
    tell_each(told, _STARTER, seats_on, load(lacking), load(wilds))


@inlined
def tell_firsts(notes: Notes, told: Outcomes) -> None:
    if notes.kind == _LOT:
        _tell_starters(notes, told)
        return
    seats, part, faces, role, is_quick = (
        notes.seats,
        lanes(),
        scratch(Lanes),
        notes.role,
        notes.is_quick,
    )
    for face in range(FACES):
        faces.values[face] = notes.hand.faces[face]
    is_number, is_dealt, is_down = part <= TOP_NUMBER, notes.kind == _DEAL, seats.is_down.values[0]
    copies, numbers = (load(faces) + 1) * is_number, seats.numbers.values[0] | is_number << part
    wilds, to_come = seats.wilds.values[0] + (part == _WILD), _to_come_roughly(notes)
    actions = seats.actions.values[0] + (part == _ACTION) + (part == _DRAW_TWO)
    most, second_most = seats.most.values[0], seats.second_most.values[0]
    second_most = either(copies > most, second_most, max(second_most, copies))
    lacking = _lacking(
        notes.phase, numbers, max(most, copies), second_most, seats.in_colour.values[0]
    )
    lacking = either(is_down, 0, max(lacking - wilds + 4, 1))
    held, needed = numbers & _PILE_NUMBERS, notes.needed
    free, welcome = reach_with(needed, held), notes.welcome
    fits = has(welcome, part) + 2 * has(welcome >> FACES, part)
    stuck = how_many(numbers & ~free & ~(welcome * is_down)) + actions
    tell_each(told, _CARD, part, is_dealt, role)
    tell_each(told, _COPIES, copies - 1, notes.round - 1, is_number)
    tell_each(told, _LACKING, lacking, to_come, is_quick)
    tell_each(told, _PHASE, lacking, notes.round * (not is_quick), is_dealt)
    tell_each(told, _WILDS, wilds, to_come, role)
    tell_each(told, _ACTIONS, actions, to_come, role)
    tell_each(told, _NUMBERS, how_many(held), to_come, is_quick)
    tell_each(told, _PILES, how_many(held & free), wilds, to_come + 1 >> 1)
    far = how_many(held & reach_past(free, _PILE_NUMBERS, held))
    tell_each(told, _FAR_PILES, far, wilds, to_come + 1 >> 1)
    gaps = how_many(ways_up_to(needed, held) & ~held)
    tell_each(told, _ALL_ON_PILES, gaps - wilds + 3, to_come, is_quick)
    tell_each(told, _OUTLET, either(is_number, steps_from_a_pile(needed, part), 7), fits, is_down)
    tell_each(told, _STUCK, stuck, wilds, is_down)


@inlined
def tell_seconds(notes: Notes, first: int, told: Outcomes) -> None:
    hand, held, twins, colours = notes.hand, scratch(Lanes), scratch(Lanes), 0
    face, is_action = first + (first == _DRAW_TWO), first > TOP_NUMBER
    clear_record(held)
    clear_record(twins)
    for colour in range(COLOURS):
        held.values[colour] = numbers_in_colour(hand, colour)
        twins.values[colour] = hand.copies[card_with(colour, face)]
        colours |= (hand.cards >> FACES * colour & (1 << FACES) - 1 != 0) << colour
    fits = (lanes() == colour_shown(notes.uno_top)) + 1 if notes.uno_top >= 0 else lanes() * 0
    is_for_phase = (
        notes.phase.kind == COLOUR and not is_action and not notes.seats.is_down.values[0]
    )
    best = notes.seats.in_colour.values[0] * is_for_phase
    tell_each(told, _COLOUR, load(held), is_action, notes.role)
    tell_each(told, _COLOUR_PHASE, load(held) * is_for_phase, best, _to_come_roughly(notes))
    tell_each(told, _COLOUR_FITS, fits, first - TOP_NUMBER, notes.seats.cards.values[0] + 1 >> 1)
    tell_each(told, _COLOURS, how_many(colours | 1 << lanes()), load(twins), notes.role)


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
