"""Whether the Skip-Bo piles and the groups can take what a hand doesn't play on the Uno pile.

They ask only for numbers, or in one phase for colours. So they come to a count of slots: a number
card may fill one, and a wild must otherwise. A wild in a group is such a slot and one more wild,
since a swap can always be made just before its wild is needed.
"""

from typing import Annotated

from skipbo_sim.bots.network.sure_wins import Effort
from skipbo_sim.games.skipbuno.cards import (
    COLOURS,
    FACES,
    NUMBERS,
    TOP_NUMBER,
    card_with,
    of_face,
    of_numbers,
)
from skipbo_sim.games.skipbuno.choices import open_groups
from skipbo_sim.games.skipbuno.moves import FIRST_GROUP, FIRST_PILE
from skipbo_sim.games.skipbuno.places.groups import group_takes, wilds_stand_for
from skipbo_sim.games.skipbuno.places.hands import numbers_in_colour
from skipbo_sim.games.skipbuno.rules import MAX_GROUPS, PILES
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, Group, Hand, Table
from skipbo_sim.native.bits import has, int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record, scratch
from skipbo_sim.native.records import ArrayOf, Int8, Record

# The kinds of track. Those where a taken card can't go are the same, with _BARRED added.
_PILE, _UP, _DOWN, _BARRED = range(4)
_DEEPEST = 128
NO_NUMBER = -1


class _Track(Record):
    """A Skip-Bo pile or an end of a run."""

    kind: Int8
    needs: Int8


class _Slots(Record):
    of: Annotated[ArrayOf[Int8], FACES]  # By number.
    barred: Annotated[ArrayOf[Int8], FACES]  # Those of them where a taken card can't go.
    zeros: int  # Empty Skip-Bo places: each may take a 0, or do without.


class Summary(Record):
    slots: _Slots
    of_colour: Annotated[ArrayOf[Int8], COLOURS]  # Slots in colour groups.
    wilds: int  # In the groups.
    always_fit: int  # The cards that a set or a colour group takes,
    fit_unbarred: int  # and those of them that are welcome in one even if they were taken.
    unbarred_slots: int  # The cards that have such a slot,
    unbarred_ends: int  # and those that would lengthen such a run.
    track_count: int


class Outlets(Record):
    summary: Summary
    tracks: Annotated[ArrayOf[_Track], PILES + 2 * MAX_GROUPS]


class Load(Record):
    """What is left to place, by number."""

    held: Annotated[ArrayOf[Int8], FACES]
    homeless: Annotated[ArrayOf[Int8], FACES]  # Those that no set or colour group takes,
    stranded: Annotated[ArrayOf[Int8], FACES]  # and those of them that the Uno pile can't.
    room: int  # For more cards on the Uno pile.
    wilds: int  # With those in the groups.
    wilds_for_barred: int  # The most that may go where a taken card can't.
    unbarred_number: int  # If any, a taken card's: it needs a new slot that is not barred.


class _Choice(Record):
    slots: _Slots
    room: int
    settled: int  # The numbers whose other cards go on the Uno pile.
    number: int  # The one that needs more slots,
    kind: int  # and the kind of track to try next for it. -1 stands for the Uno pile.
    track: int  # The one that is lengthened, or -1,
    needed: int  # and what it needed before.


class _Choices(Record):
    path: Annotated[ArrayOf[_Choice], _DEEPEST]


@inlined
def _add_track(outlets: Outlets, kind: int, needs: int, is_barred: bool) -> None:
    track = outlets.tracks[outlets.summary.track_count]
    track.kind, track.needs = kind + _BARRED * is_barred, needs
    outlets.summary.track_count += 0 <= needs <= TOP_NUMBER


@inlined
def _add_slots(summary: Summary, number: int, count: int, is_barred: bool) -> None:
    summary.slots.of[number] += count
    summary.slots.barred[number] += count * is_barred
    summary.unbarred_slots |= of_face(number) * (count > 0 and not is_barred)


@inlined
def _add_group(outlets: Outlets, group: Group, is_barred: bool) -> None:
    """One that is being laid has slots for the cards still to come."""
    summary, key, to_come = outlets.summary, int64(group.key), max(0, group.least - group.size)
    summary.wilds += group.wilds
    if group.kind == RUN:
        end = key + group.size + to_come
        for number in range(key, end if group.wilds or to_come else key):
            is_slot = number >= key + group.size or has(wilds_stand_for(group), number)
            _add_slots(summary, int64(number), int64(is_slot), is_barred)
        _add_track(outlets, _UP, end, is_barred)
        _add_track(outlets, _DOWN, key - 1, is_barred)
        ends = (1 << key >> 1 | 1 << end) & NUMBERS
        summary.unbarred_ends |= of_numbers(ends) * (not is_barred)
        return
    summary.always_fit |= group_takes(group)
    summary.fit_unbarred |= group_takes(group) * (not is_barred)
    count = group.wilds + to_come
    if group.kind == COLOUR:
        summary.of_colour[key] += count
        summary.unbarred_slots |= group_takes(group) * (count > 0 and not is_barred)
    else:
        _add_slots(summary, key, count, is_barred)


@compiled
def find_outlets(table: Table, barred_places: int, outlets: Outlets) -> None:
    clear_record(outlets.summary)
    for index in range(open_groups(table)):
        _add_group(outlets, table.groups[index], has(barred_places, FIRST_GROUP + index))
    for index in range(PILES):
        pile, is_barred = table.piles[index], has(barred_places, FIRST_PILE + index)
        _add_track(outlets, _PILE, int64(pile.needs), is_barred)
        outlets.summary.slots.zeros += pile.size == 0
        outlets.summary.unbarred_slots |= of_face(0) * (pile.size == 0 and not is_barred)


@compiled
def _unfilled_with_colours(summary: Summary, slots: _Slots, hand: Hand) -> int:
    """A card fills a slot of its colour or one of its number. The most that are filled is the
    least cut of that matching: some colours' spare cards, and the slots that the others reach."""
    unfilled = most_unfilled = 0
    for colour in range(COLOURS):
        unfilled += max(0, summary.of_colour[colour] - numbers_in_colour(hand, colour))
    for cut in range(1 << COLOURS):
        lacking = 0
        for colour in range(COLOURS):
            if has(cut, colour):
                lacking -= max(0, numbers_in_colour(hand, colour) - summary.of_colour[colour])
        for number in range(TOP_NUMBER + 1):
            left = int64(slots.of[number])
            for colour in range(COLOURS):
                left -= hand.copies[card_with(colour, number)] * (not has(cut, colour))
            lacking += max(0, left)
        most_unfilled = max(most_unfilled, lacking)
    return unfilled + most_unfilled


@inlined
def _has_wilds_for(slots: _Slots, load: Load) -> bool:
    unfilled = barred = 0
    for number in range(FACES):
        unfilled += max(0, slots.of[number] - load.held[number])
        barred += max(0, slots.barred[number] - load.held[number])
    return unfilled <= load.wilds and barred <= load.wilds_for_barred


@inlined
def _room_for(slots: _Slots, number: int) -> int:
    return slots.of[number] + slots.zeros * (number == 0)


@inlined
def _unplaced_number(choice: _Choice, load: Load) -> int:
    for number in range(TOP_NUMBER + 1):
        is_short = load.homeless[number] > _room_for(choice.slots, number)
        if is_short and not has(choice.settled, number):
            return number
    return NO_NUMBER


@inlined
def _nearest_track(outlets: Outlets, kind: int, number: int) -> int:
    """Or -1. A farther track of the same kind would make the same slots, and more."""
    nearest, fewest = -1, FACES
    for index in range(outlets.summary.track_count):
        track = outlets.tracks[index]
        steps = track.needs - number if kind % _BARRED == _DOWN else number - track.needs
        steps += TOP_NUMBER * (steps < 0 and kind % _BARRED == _PILE)
        if track.kind == kind and 0 <= steps < fewest:
            nearest, fewest = index, steps
    return nearest


@inlined
def _lengthen(track: _Track, number: int, slots: _Slots) -> None:
    """As far as that number. A pile gets to a 0 by closing."""
    kind, passed = track.kind % _BARRED, NO_NUMBER
    while passed != number:
        passed = int64(track.needs)
        slots.of[passed] += 1
        slots.barred[passed] += track.kind >= _BARRED
        track.needs += -1 if kind == _DOWN else 1
        if kind == _PILE and passed == TOP_NUMBER:
            track.needs, passed = 1, passed if number else 0
            slots.zeros += 1


@compiled
def can_place(outlets: Outlets, load: Load, hand: Hand, effort: Effort) -> bool:
    """For each number that has too few slots, lengthen a track or use up room on the Uno pile."""
    path, summary, depth, has_arrived = scratch(_Choices).path, outlets.summary, 0, True
    has_colours = False
    for colour in range(COLOURS):
        has_colours |= summary.of_colour[colour] > 0
    copy_record(path[0].slots, summary.slots)
    path[0].room, path[0].settled, is_placed = load.room, 0, False
    while depth >= 0:
        choice = path[depth]
        if has_arrived:
            effort.steps_left -= 1
            choice.number, choice.kind, choice.track = _unplaced_number(choice, load), -1, -1
            if depth == 0 and load.unbarred_number != NO_NUMBER:
                choice.number, choice.kind = load.unbarred_number, 0
            is_open = _has_wilds_for(choice.slots, load) and effort.steps_left >= 0
            if is_open and choice.number == NO_NUMBER:
                is_placed = not has_colours or (
                    _unfilled_with_colours(summary, choice.slots, hand) <= load.wilds
                )
            if not is_open or choice.number == NO_NUMBER or depth + 1 == _DEEPEST:
                choice.kind = 2 * _BARRED
        if choice.track >= 0:
            outlets.tracks[choice.track].needs, choice.track = choice.needed, -1
        kinds = _BARRED if depth == 0 and load.unbarred_number != NO_NUMBER else 2 * _BARRED
        number, has_arrived = choice.number, False
        while not (is_placed or has_arrived) and choice.kind < kinds:
            after = path[depth + 1]
            if choice.kind < 0:
                room = _room_for(choice.slots, number)
                after.room = choice.room - (load.homeless[number] - room)
                after.settled = choice.settled | 1 << number
                has_arrived = after.room >= 0 and load.stranded[number] <= room
            else:
                choice.track = _nearest_track(outlets, choice.kind, number)
                after.room, after.settled = choice.room, choice.settled
                has_arrived = choice.track >= 0
            if has_arrived:
                copy_record(after.slots, choice.slots)
            if choice.track >= 0:
                choice.needed = outlets.tracks[choice.track].needs
                _lengthen(outlets.tracks[choice.track], number, after.slots)
            choice.kind += 1
        depth += 1 if has_arrived else -1
    return is_placed


@inlined
def could_free_a_wild(summary: Summary, hand: Hand) -> bool:
    """A taken wild that is played in a group and swapped out again may go anywhere."""
    welcome = summary.fit_unbarred | summary.unbarred_slots | summary.unbarred_ends
    return hand.cards & welcome != 0
