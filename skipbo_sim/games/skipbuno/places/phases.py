"""The ten phases: finding one in a hand, and laying it card by card."""

from typing import Annotated

import numpy as np

from skipbo_sim.games.skipbuno.cards import (
    COLOURS,
    FACES,
    NUMBERS,
    TOP_NUMBER,
    WILD,
    WILD_AS_NUMBER,
    just,
    numbers_among,
    of_face,
)
from skipbo_sim.games.skipbuno.moves import NO_MOVE, NO_SET, announce, announced
from skipbo_sim.games.skipbuno.places.groups import add_to_group, group_takes, span, start_group
from skipbo_sim.games.skipbuno.places.hands import numbers_in_colour, take_from_hand
from skipbo_sim.games.skipbuno.state import (
    COLOUR,
    RUN,
    SET,
    Group,
    Hand,
    Phase,
    Table,
)
from skipbo_sim.native.bits import has, how_many, places_at_most
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, scratch
from skipbo_sim.native.records import ArrayOf, Int8, Record

PHASES = np.array(
    [
        *((3, SET, 3), (3, RUN, 4), (4, RUN, 4), (0, RUN, 7), (0, RUN, 8)),
        *((0, RUN, 9), (4, SET, 4), (0, COLOUR, 7), (5, SET, 2), (5, SET, 3)),
    ],
    Phase.dtype,
)
IMPOSSIBLE = -100  # Fewer number cards than any wilds could make up for.


@inlined
def cards_in(phase: Phase) -> int:
    return phase.set_size + phase.size


@inlined
def set_numbers(phase: Phase) -> range:
    """The numbers that its first set can be announced with."""
    return range(0 if phase.set_size else NO_SET, NO_SET + (phase.set_size == 0))


@inlined
def keys(phase: Phase, number: int) -> range:
    """The keys that can go with it. Of two equal sets, the lower is named first."""
    first = number if phase.kind == SET and phase.size == phase.set_size else 0
    if phase.kind == COLOUR:
        return range(COLOURS)
    return range(first, TOP_NUMBER + 2 - (phase.size if phase.kind == RUN else 1))


@inlined
def _supply(hand: Hand, kind: int, key: int, room: int) -> int:
    """How many number cards the hand has for that much room in a group."""
    if kind == RUN:
        return how_many(numbers_among(hand.cards) & span(key, room))
    return min(room, hand.faces[key] if kind == SET else numbers_in_colour(hand, key))


@inlined
def _naturals(
    hand: Hand, number: int, set_room: int, kind: int, key: int, room: int, bare: tuple[bool, bool]
) -> int:
    """The most number cards for what is left of both groups; a `bare` one must get one."""
    held = hand.faces[number]
    for_set, for_other = min(held, set_room), _supply(hand, kind, key, room)
    both_want = room * (key == number) if kind == SET else has(span(key, room), number)
    total = for_set + for_other - max(0, for_set + min(both_want, held) - held)
    if for_set < bare[0] or for_other < bare[1] or total < bare[0] + bare[1]:
        return IMPOSSIBLE
    return total


@inlined
def naturals_for(phase: Phase, hand: Hand, number: int, key: int) -> int:
    """How much of the phase the hand's number cards make, announced that way."""
    bare = phase.set_size > 0, True
    return _naturals(hand, number, phase.set_size, phase.kind, key, phase.size, bare)


@inlined
def naturals_needed(phase: Phase, hand: Hand) -> int:
    return cards_in(phase) - hand.copies[WILD]


class Supplies(Record):
    """How many number cards a hand has for a phase's last group, by its key."""

    by_key: Annotated[ArrayOf[Int8], FACES]


@inlined
def count_supplies(phase: Phase, hand: Hand, supplies: Supplies) -> None:
    clear_record(supplies)
    for key in keys(phase, 0):
        supplies.by_key[key] = _supply(hand, phase.kind, key, phase.size)


@inlined
def _places_with(counts: ArrayOf[int], wanted: int) -> int:
    """Those that have so many, and at least one."""
    return NUMBERS & ~places_at_most(counts, max(wanted - 1, 0))


@inlined
def promising_numbers(phase: Phase, hand: Hand) -> int:
    """A set with every number that the phase can be announced with, and few others."""
    if not phase.set_size:
        return 1 << NO_SET
    return _places_with(hand.faces, naturals_needed(phase, hand) - phase.size)


@inlined
def promising_keys(phase: Phase, hand: Hand, supplies: Supplies, number: int) -> int:
    """The same for the keys that can go with that number."""
    wanted = naturals_needed(phase, hand) - min(hand.faces[number], phase.set_size)
    return _places_with(supplies.by_key, wanted) & -1 << keys(phase, number).start


@compiled
def closest_phase(phase: Phase, hand: Hand, at_least: int) -> int:
    """The announcement that uses most number cards, if any uses that many. Ties go to the first."""
    most_for_other = 0
    for key in keys(phase, 0):
        most_for_other = max(most_for_other, _supply(hand, phase.kind, key, phase.size))
    best = NO_MOVE
    for number in set_numbers(phase):
        bound = min(hand.faces[number], phase.set_size) + most_for_other
        for key in keys(phase, number):
            if bound < at_least:
                break
            naturals = naturals_for(phase, hand, number, key)
            if naturals >= at_least:
                best, at_least = announce(number, phase.kind, key), naturals + 1
    return best


@inlined
def find_phase(phase: Phase, hand: Hand) -> int:
    """The way to lay the phase with the fewest wilds, or NO_MOVE."""
    return closest_phase(phase, hand, max(1, naturals_needed(phase, hand)))


@inlined
def begin_phase(table: Table, move: int) -> None:
    number, kind, key = announced(move)
    if table.phase.set_size:
        start_group(table, SET, number, table.phase.set_size)
    start_group(table, kind, key, table.phase.size)
    table.turn.to_lay = cards_in(table.phase)
    table.seats[table.seat].phase_down = True


@inlined
def _group_being_laid(table: Table) -> Group:
    """The set is filled first, and a run from its low end."""
    return table.groups[table.group_count - 1 - (table.turn.to_lay > table.phase.size)]


@inlined
def next_to_lay(table: Table) -> int:
    """The cards, wilds aside, that fit next in the phase being laid."""
    group = _group_being_laid(table)
    return of_face(group.key + group.size) if group.kind == RUN else group_takes(group)


@inlined
def lay_card(table: Table, card: int) -> None:
    group = _group_being_laid(table)
    in_run = card == WILD and group.kind == RUN
    add_to_group(group, WILD_AS_NUMBER + group.key + group.size if in_run else card)
    table.turn.to_lay -= 1


@compiled
def completes_after(table: Table, hand: Hand, card: int) -> bool:
    """Whether the phase being laid can still be completed, if this card of the hand is next."""
    rest = scratch(Hand)
    copy_record(rest, hand)
    take_from_hand(rest, card)
    to_lay, natural = table.turn.to_lay - 1, just(card) != 0
    current, last = _group_being_laid(table), table.groups[table.group_count - 1]
    still_bare = current.size == current.wilds and not natural
    in_set = to_lay >= last.least
    room = min(to_lay, last.least)
    number = current.key if in_set else NO_SET
    key = last.key + (last.least - room) * (last.kind == RUN)
    bare = in_set and still_bare, in_set or still_bare
    naturals = _naturals(rest, number, to_lay - room, last.kind, key, room, bare)
    return naturals + rest.copies[WILD] >= to_lay
