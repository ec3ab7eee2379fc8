"""How hard hands are to play out, for the scorekeeper: roughly, and for many hands at once."""

from itertools import combinations, pairwise, permutations
from typing import Annotated, Any

import numpy as np

from skipbo_sim.games.shared.reach import reach_past, reach_with, ways_up_to
from skipbo_sim.games.skipbuno.cards import COLOURS, FACES, NUMBERS, TOP_NUMBER, WILD, points_of
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, SET, Phase
from skipbo_sim.native.bits import either, has, how_many
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, scratch
from skipbo_sim.native.records import ArrayOf, Record
from skipbo_sim.native.vectors import Lanes, Vector, lanes, load, look_up, store

_PILE_NUMBERS = NUMBERS & ~1
_PAIRS = tuple(combinations(range(COLOURS), 2))


def _fewest_jumps() -> Any:
    """By the colours held, and above those the pairs of them that share a face."""
    cases = np.arange(1 << COLOURS + len(_PAIRS))
    jumps = np.zeros_like(cases)
    for held in range(1 << COLOURS):
        links = cases[held :: 1 << COLOURS] >> COLOURS
        orders = permutations(colour for colour in range(COLOURS) if held >> colour & 1)
        steps = [[_PAIRS.index((min(pair), max(pair))) for pair in pairwise(one)] for one in orders]
        counts = [sum((~links >> pair & 1 for pair in one), links * 0) for one in steps]
        jumps[held :: 1 << COLOURS] = np.min(counts, axis=0)
    return jumps.astype(np.uint8)


_FEWEST_JUMPS = _fewest_jumps()


class Faces(Record):
    copies: Annotated[ArrayOf[Lanes], FACES]


class Hands(Record):
    """One in each lane. The first four fields are given, and `measure` fills in the rest."""

    faces: Faces
    wilds: Lanes
    in_colour: Lanes  # The most number cards of one colour.
    is_down: Lanes  # Whether the phase is.
    cards: Lanes
    points: Lanes
    actions: Lanes
    spare_wilds: Lanes  # After the phase. Below zero, so many cards are lacking for it.
    sets: Lanes  # The numbers that the phase's groups would take, as a set.
    left: Lanes  # The numbers that the phase leaves in the hand, as a set,
    left_cards: Lanes  # how many cards those are,
    on_piles: Lanes  # how many of them go on the Skip-Bo piles as they are,
    with_a_wild: Lanes  # and with a wild,
    gaps: Lanes  # and the cards that are lacking for one of each to go there.


@inlined
def _take_set(rest: Faces, size: int, is_wanted: Vector) -> tuple[Vector, Vector]:
    """Of the number with most copies, the highest. Returns it as a set, and the cards lacking."""
    best = is_wanted * 0
    for number in range(TOP_NUMBER + 1):
        best = max(best, load(rest.copies[number]) * FACES + number)
    chosen = is_wanted << best % FACES
    for number in range(TOP_NUMBER + 1):
        store(rest.copies[number], either(has(chosen, number), 0, load(rest.copies[number])))
    return chosen, max(0, size - (best >> 4)) * is_wanted


@inlined
def _numbers_with(faces: Faces, copies: int) -> Vector:
    numbers = lanes() * 0
    for number in range(TOP_NUMBER + 1):
        numbers |= (load(faces.copies[number]) >= copies) << number
    return numbers


@inlined
def _take_run(rest: Faces, size: int, is_wanted: Vector) -> tuple[Vector, Vector]:
    """The same for a run, which takes the numbers next to it too, as far as they are held."""
    numbers, best, span = _numbers_with(rest, 1), is_wanted * 0, (1 << size) - 1
    for lowest in range(TOP_NUMBER + 2 - size):
        best = max(best, how_many(numbers >> lowest & span) * FACES + lowest)
    run = span << best % FACES
    for _ in range(3):
        run |= (run << 1 | run >> 1) & numbers
    run *= is_wanted
    for number in range(TOP_NUMBER + 1):
        store(rest.copies[number], max(0, load(rest.copies[number]) - has(run, number)))
    return (run << 1 | run >> 1) & ~run & NUMBERS, (size - (best >> 4)) * is_wanted


@inlined
def _take_phase(phase: Phase, hands: Hands, rest: Faces) -> None:
    is_wanted = load(hands.is_down) == 0
    sets = lacking = is_wanted * 0
    if phase.set_size:
        sets, lacking = _take_set(rest, phase.set_size, is_wanted)
    more_sets, more = sets * 0, max(0, phase.size - load(hands.in_colour)) * is_wanted
    if phase.kind == SET:
        more_sets, more = _take_set(rest, phase.size, is_wanted)
    elif phase.kind == RUN:
        more_sets, more = _take_run(rest, phase.size, is_wanted)
    store(hands.sets, sets | more_sets)
    store(hands.spare_wilds, load(hands.wilds) - lacking - more)


@compiled
def measure(phase: Phase, needed: int, hands: Hands) -> None:
    """The Skip-Bo piles need the numbers in `needed`."""
    rest, cards = scratch(Faces), load(hands.wilds)
    points, actions, left_cards = cards * points_of(WILD), cards * 0, cards * 0
    copy_record(rest, hands.faces)
    _take_phase(phase, hands, rest)
    for face in range(FACES):
        copies = load(hands.faces.copies[face])
        cards, points = cards + copies, points + copies * points_of(face)
        actions += copies * (face > TOP_NUMBER)
        left_cards += load(rest.copies[face]) * (face <= TOP_NUMBER)
    if phase.kind == COLOUR:
        left_cards -= load(hands.in_colour) * (load(hands.is_down) == 0)
    left, twice = _numbers_with(rest, 1), _numbers_with(rest, 2) & _PILE_NUMBERS
    once, free = left & _PILE_NUMBERS, reach_with(needed, left & _PILE_NUMBERS)
    others = (left & 1) + how_many(twice & reach_with(needed, twice))
    store(hands.cards, cards)
    store(hands.points, points)
    store(hands.actions, actions)
    store(hands.left, left)
    store(hands.left_cards, left_cards)
    store(hands.on_piles, how_many(once & free) + others)
    store(hands.with_a_wild, how_many(once & reach_past(free, _PILE_NUMBERS, once)) + others)
    store(hands.gaps, how_many(ways_up_to(needed, once) & ~once))


class _Colours(Record):
    faces: Annotated[ArrayOf[Lanes], COLOURS]  # As sets.


@inlined
def uno_jumps(copies: ArrayOf[Lanes]) -> tuple[Vector, Vector, Vector]:
    """To play whole hands on the Uno pile: how often the colour must change where no face is
    shared, how many faces link two colours, and the faces of the colour that has fewest."""
    colours, case = scratch(_Colours), lanes() * 0
    links, fewest, pair = case, case + FACES, COLOURS
    clear_record(colours)
    for colour in range(COLOURS):
        faces = case * 0
        for face in range(FACES):
            faces |= (load(copies[FACES * colour + face]) > 0) << face
        store(colours.faces[colour], faces)
        case, fewest = case | (faces != 0) << colour, min(fewest, how_many(faces))
    for colour in range(COLOURS):
        for other in range(colour + 1, COLOURS):
            shared = load(colours.faces[colour]) & load(colours.faces[other])
            case, links, pair = case | (shared != 0) << pair, links + how_many(shared), pair + 1
    return look_up(_FEWEST_JUMPS, case), links, fewest
