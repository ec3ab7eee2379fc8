"""What Skip-Buno-10 tells the scorekeeper: the scores, and how hard each hand is to play out."""

from pathlib import Path
from typing import Any

import numpy as np

from skipbo_sim.bots.network.features import tell
from skipbo_sim.engine.chance import WHOLE_HAND, SampledHands
from skipbo_sim.engine.events import DREW, ROUND_BEGAN
from skipbo_sim.games.shared.reach import steps_from_a_pile
from skipbo_sim.games.skipbuno.adapters.hand_measures import Hands, measure, uno_jumps
from skipbo_sim.games.skipbuno.bots.master.leads import has_quick_rounds
from skipbo_sim.games.skipbuno.cards import (
    CARD_KINDS,
    COLOURS,
    FACES,
    NUMBER_CARDS,
    SKIP,
    TOP_NUMBER,
    WILD,
    card_with,
    face_of,
    numbers_among,
)
from skipbo_sim.games.skipbuno.engine import ENGINE
from skipbo_sim.games.skipbuno.places.groups import group_takes
from skipbo_sim.games.skipbuno.places.hands import numbers_in_colour
from skipbo_sim.games.skipbuno.places.skipbo import numbers_needed
from skipbo_sim.games.skipbuno.rules import ROTATE
from skipbo_sim.games.skipbuno.state import COLOUR, Phase, Table
from skipbo_sim.native.bits import either, has, how_many, int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, scratch
from skipbo_sim.native.records import Record
from skipbo_sim.native.vectors import Lanes, Vector, as_floats, lanes, load, look_up, store
from skipbo_sim.scorekeeping.scorecard import (
    Moment,
    Outcomes,
    Scorecard,
    Standings,
    places_on,
    scorecard_features,
    tell_each,
)

_LOT, _DRAW, _DEAL = range(3)  # The kinds of event,
_SWINGS = np.array([0.3, 0.1, 0.3])  # and how far each usually moves the log odds.
_WILD = FACES - 1  # A drawn card is told by its face. Skip and Reverse share one, to make room.
_USUAL_CARD, _START_WORTH = 8.3, 110  # In points. The start is worth so much if rounds are quick.
_POINT_WORTH = 0.011  # In log odds, at stakes of 1.
_UNKNOWN = 5  # In place of the turns that a seat waits.

FEATURES = scorecard_features()
_of = FEATURES.of
_LEAD = _of("lead", lead=21, rounds_left=4, is_quick=2)
_SEAT_HAND = _of("seat_hand", cards=17, phase=7, is_quick=2)
_SEAT_WILDS = _of("seat_wilds", wilds=6, waits=_UNKNOWN + 1, is_quick=2)
_SEAT_ACTIONS = _of("seat_actions", actions=6, waits=_UNKNOWN + 1, is_quick=2)
_SEAT_STUCK = _of("seat_stuck", stuck=12, phase=7, is_quick=2)
_SEAT_PHASE = _of("seat_phase", phase=7, waits=_UNKNOWN + 1, is_quick=2)

_EVENT = _of("event", kind=3, waits=_UNKNOWN + 1, is_quick=2)
_ROUND = _of("round", phase=10, players=4, is_quick=2)
_RIVALS = _of("rivals", fewest_stuck=10, ready=4, kind=3)
_NEXT = _of("next", stuck=10, phase=7, kind=3)
_KNOWN = _of("known", hands=6, role=4)

_PHASE = _of("phase", spare_wilds=9, phase=11, is_dealt=2)
_POINTS = _of("points", points_in_fives=48, role=4)
_WILDS = _of("wilds", wilds=7, spare_wilds=9, role=4)
_ACTIONS = _of("actions", actions=6, spare_wilds=9, role=4)
_LEFT = _of("left", cards=14, spare_wilds=9, is_down=2)
_STUCK = _of("stuck", stuck=14, spare_wilds=9, is_down=2)
_STUCK_WITH_A_WILD = _of("stuck_with_a_wild", stuck=14, spare_wilds=9, is_down=2)
_GAPS = _of("gaps", gaps=10, twins=5, spare_wilds=5)
_WELCOME = _of("welcome", mine=6, theirs=6, is_ready=2)
_LOW = _of("low", numbers=16, spare_wilds=5, is_dealt=2)
_HIGH = _of("high", middle=5, high=5, is_dealt=2)
_DRAWN = _of("drawn", part=FACES, above_pile=6, fits_a_group=2)
_JUMPS = _of("jumps", jumps=4, wilds=4, role=4)
_LINKS = _of("links", links=7, wilds=4, role=4)
_FEWEST = _of("fewest", faces=4, wilds_less_jumps=5, role=4)
_OUTLETS = _of("outlets", on_piles=6, wilds_less_jumps=5, role=4)
_STARTER = _of("starter", seats_on=5, phase=7, stuck=10)


class Notes(Record):
    seats: Hands  # A lane for each, from the one that the event happens to.
    standing: Lanes  # With the phase: 0 if it is down, 1 if it can be laid, and so on.
    stuck: Lanes
    phase: Phase
    kind: int
    round: int  # 0 where rounds are quick, since the phase then hardly matters.
    role: int  # Rounds are long; or they are quick, and the seat starts, is next, or comes later.
    waits: int
    seat: int
    players: int
    needed: int  # By the Skip-Bo piles.
    welcome: int  # The numbers that the groups take, or that the others' phases will.
    left_to_others: int  # The numbers that the others' phases leave in their hands.


@inlined
def _waits(table: Table) -> Vector:
    """By seat: for how many turns, if that is known."""
    players = int64(table.players)
    if table.round_turns:
        turns: Vector = places_on(lanes(), int64(table.seat), players)
        return min(either(turns * (table.direction < 0), players - turns, turns), _UNKNOWN - 1)
    turns = places_on(lanes(), (table.round - 1) % players, players)
    return either(table.rules.starter == ROTATE, min(turns, _UNKNOWN - 1), _UNKNOWN)


@inlined
def _stuck(hands: Hands) -> Vector:
    """The cards that neither the phase nor the Skip-Bo piles take at once."""
    return load(hands.left_cards) - load(hands.on_piles) + load(hands.actions)


@inlined
def _look_at_hands(table: Table, hands: Any, moment: Moment, notes: Notes) -> None:
    seats = notes.seats
    clear_record(seats)
    # In a deal, the later seats' hands are still those of the last round.
    for seat in range(moment.seat if notes.kind == _DEAL else notes.players):
        lane, hand = places_on(seat, moment.seat, notes.players), hands[seat]
        for face in range(FACES):
            seats.faces.copies[face].values[lane] = hand.faces[face]
        for colour in range(COLOURS if table.phase.kind == COLOUR else 0):
            most = max(seats.in_colour.values[lane], numbers_in_colour(hand, colour))
            seats.in_colour.values[lane] = most
        seats.wilds.values[lane] = hand.copies[WILD]
        seats.is_down.values[lane] = table.seats[seat].phase_down
    measure(table.phase, notes.needed, seats)
    standing = either(load(seats.is_down), 0, min(2 - min(load(seats.spare_wilds), 1), 5))
    store(notes.standing, either(load(seats.cards), standing, 6))
    store(notes.stuck, _stuck(seats))


@inlined
def _points_expected(table: Table, notes: Notes, waits: Vector) -> Vector:
    """At the game's end, but for what all have in common."""
    scores, is_quick, players = scratch(Lanes), has_quick_rounds(table), notes.players
    store(scores, 1 << 20)
    for seat in range(players):
        starts = table.rules.rounds - table.round + players - 1 - (seat - table.round) % players
        starts = starts // players * (is_quick and table.rules.starter == ROTATE)
        lane, score = places_on(seat, notes.seat, players), table.seats[seat].score
        scores.values[lane] = score - _START_WORTH * starts
        if not notes.seats.cards.values[lane]:
            notes.seats.points.values[lane] = int(_USUAL_CARD * table.rules.hand_size[seat])
    sixteenths = either(is_quick, either(waits == 0, 2, 14), 7)
    return load(scores) + (load(notes.seats.points) * sixteenths >> 4)


@inlined
def tell_standings(
    table: Table, hands: Any, moment: Moment, notes: Notes, told: Standings
) -> float:
    if moment.kind not in (WHOLE_HAND, DREW, ROUND_BEGAN):  # Lapses, ties and the first Uno card.
        return 0.0
    notes.kind = _LOT if moment.kind == ROUND_BEGAN else _DRAW if moment.kind == DREW else _DEAL
    notes.seat, notes.players, notes.needed = moment.seat, table.players, numbers_needed(table)
    seats, is_quick, moment.outcomes = notes.seats, has_quick_rounds(table), CARD_KINDS
    _look_at_hands(table, hands, moment, notes)
    by_seat, expected = scratch(Lanes), scratch(Lanes)
    store(by_seat, _waits(table))
    waits = look_up(by_seat.values, places_on(lanes() + moment.seat, 0, notes.players) & 15)
    store(expected, _points_expected(table, notes, waits))
    least = second = 1 << 30
    for points in expected.values[: notes.players]:
        least, second = min(least, points), min(second, max(least, points))
    rounds_left, behind = int64(table.rules.rounds) - table.round, load(expected) - least
    told.stakes = 2 / np.sqrt(rounds_left + 0.7)
    store(told.guess, as_floats(behind) * (-_POINT_WORTH * told.stakes))
    lead, standing = either(behind == 0, second - least, 0 - behind), load(notes.standing)
    tell_each(told, _LEAD, (lead >> 4) + 12, rounds_left + 1 >> 1, is_quick)
    tell_each(told, _SEAT_HAND, load(seats.cards), standing, is_quick)
    tell_each(told, _SEAT_WILDS, load(seats.wilds), waits, is_quick)
    tell_each(told, _SEAT_ACTIONS, load(seats.actions), waits, is_quick)
    tell_each(told, _SEAT_STUCK, load(notes.stuck), standing, is_quick)
    tell_each(told, _SEAT_PHASE, standing, waits, is_quick)
    notes.waits = by_seat.values[moment.seat]
    return _SWINGS[notes.kind]


@inlined
def tell_setting(table: Table, hands: Any, moment: Moment, notes: Notes, told: Any) -> None:
    seats, kind, is_quick = notes.seats, notes.kind, has_quick_rounds(table)
    notes.round, notes.role = table.round * (not is_quick), (1 + min(notes.waits, 2)) * is_quick
    notes.welcome = notes.left_to_others = ready = known = 0
    copy_record(notes.phase, table.phase)
    for index in range(table.group_count):
        notes.welcome |= numbers_among(group_takes(table.groups[index]) & NUMBER_CARDS)
    fewest, after = 99, 1 if table.direction > 0 else notes.players - 1
    for lane in range(1, notes.players):
        if seats.cards.values[lane]:
            is_ready = notes.standing.values[lane] <= 2
            notes.welcome |= seats.sets.values[lane] * is_ready
            notes.left_to_others |= seats.left.values[lane] * is_ready
            fewest = min(fewest, notes.stuck.values[lane] + 4 * (not is_ready))
            ready, known = ready + is_ready, known + 1
    tell(told, _EVENT, kind, notes.waits, is_quick)
    tell(told, _ROUND, table.round - 1, notes.players - 3 >> 1, is_quick)
    tell(told, _RIVALS, fewest, ready, kind)
    tell(told, _NEXT, notes.stuck.values[after], notes.standing.values[after], kind)
    tell(told, _KNOWN, known, notes.role)


@inlined
def parts_of(moment: Moment, outcome: int) -> tuple[int, int]:
    """A lot's outcome is a seat, and is left as it is."""
    return _WILD if outcome == WILD else face_of(outcome) - (face_of(outcome) > SKIP), int64(0)


@compiled
def _tell_of(notes: Notes, hands: Hands, told: Outcomes) -> None:
    measure(notes.phase, notes.needed, hands)
    spare, left, is_down = load(hands.spare_wilds), load(hands.left), load(hands.is_down)
    cards, stuck, is_dealt = load(hands.left_cards), _stuck(hands), notes.kind == _DEAL
    theirs, role = how_many(load(hands.sets) & notes.left_to_others), notes.role
    tell_each(told, _PHASE, spare + 4, notes.round, is_dealt)
    tell_each(told, _POINTS, load(hands.points) * 13 >> 6, role)
    tell_each(told, _WILDS, load(hands.wilds), spare + 4, role)
    tell_each(told, _ACTIONS, load(hands.actions), spare + 4, role)
    tell_each(told, _LEFT, cards, spare + 4, is_down)
    tell_each(told, _STUCK, stuck, spare + 4, is_down)
    further = load(hands.with_a_wild) - load(hands.on_piles)
    tell_each(told, _STUCK_WITH_A_WILD, stuck - further, spare + 4, is_down)
    tell_each(told, _GAPS, load(hands.gaps), cards - how_many(left), spare + 1)
    tell_each(told, _WELCOME, how_many(left & notes.welcome), theirs, spare >= 0)
    tell_each(told, _LOW, left >> 1 & 15, spare + 1, is_dealt)
    tell_each(told, _HIGH, how_many(left >> 5 & 15), how_many(left >> 9), is_dealt)


@inlined
def tell_firsts(notes: Notes, told: Outcomes) -> None:
    seats, part, hands = notes.seats, lanes(), scratch(Hands)
    if notes.kind == _LOT:
        lane = places_on(part, notes.seat, notes.players) & 15
        standing, stuck = look_up(notes.standing.values, lane), look_up(notes.stuck.values, lane)
        tell_each(told, _STARTER, lane, standing, stuck)
        return
    for face in range(FACES):
        is_drawn = (part == face) * (face != _WILD)
        store(hands.faces.copies[face], seats.faces.copies[face].values[0] + is_drawn)
    store(hands.wilds, seats.wilds.values[0] + (part == _WILD))
    store(hands.in_colour, seats.in_colour.values[0])
    store(hands.is_down, seats.is_down.values[0])
    _tell_of(notes, hands, told)
    above = steps_from_a_pile(notes.needed, part) * (part <= TOP_NUMBER)
    tell_each(told, _DRAWN, part, above, has(notes.welcome, part))


@inlined
def tell_hands(notes: Notes, sampled: SampledHands, told: Outcomes) -> None:
    hands, wilds = scratch(Hands), load(sampled.copies[WILD])
    clear_record(hands)
    for colour in range(COLOURS):
        numbers = wilds * 0
        for face in range(FACES):
            copies = load(sampled.copies[card_with(colour, face)])
            store(hands.faces.copies[face], load(hands.faces.copies[face]) + copies)
            numbers += copies * (face <= TOP_NUMBER)
        store(hands.in_colour, max(load(hands.in_colour), numbers))
    store(hands.wilds, wilds)
    _tell_of(notes, hands, told)
    jumps, links, fewest = uno_jumps(sampled.copies)
    tell_each(told, _JUMPS, jumps, wilds, notes.role)
    tell_each(told, _LINKS, links, wilds, notes.role)
    tell_each(told, _FEWEST, fewest, wilds - jumps + 2, notes.role)
    tell_each(told, _OUTLETS, load(hands.on_piles), wilds - jumps + 2, notes.role)


SCORECARD = Scorecard(
    engine=ENGINE,
    features=FEATURES,
    weights=Path(__file__).with_name("scorekeeper.npz"),
    notes=Notes,
    tell_standings=tell_standings,
    tell_setting=tell_setting,
    parts_of=parts_of,
    tell_firsts=tell_firsts,
    tell_hands=tell_hands,
)
