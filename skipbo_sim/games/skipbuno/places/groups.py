"""Laid groups: what each takes, gives and swaps."""

from skipbo_sim.games.skipbuno.cards import (
    COLOURS,
    NUMBER_CARDS,
    NUMBERS,
    TOP_NUMBER,
    WILD,
    WILD_AS_NUMBER,
    card_with,
    colour_of,
    face_of,
    just,
    of_colour,
    of_numbers,
)
from skipbo_sim.games.skipbuno.rules import MAX_SPLITS
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, SET, Group, Table
from skipbo_sim.native.bits import has, int64, places_at_most
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import clear_record, copy_record


@inlined
def span(lowest_number: int, count: int) -> int:
    """That many numbers in a row, as a set."""
    return ((1 << count) - 1) << lowest_number


@inlined
def number_in_run(card: int) -> int:
    return face_of(card) if card < WILD else card - WILD_AS_NUMBER


@inlined
def _slot(group: Group, card: int) -> int:
    """Where a set or a colour group counts that card."""
    return colour_of(card) if group.kind == SET else face_of(card)


@inlined
def card_at(group: Group, slot: int) -> int:
    """The card that a set or a colour group counts there."""
    return card_with(slot, group.key) if group.kind == SET else card_with(group.key, slot)


@inlined
def slots_of(group: Group) -> int:
    return COLOURS if group.kind == SET else TOP_NUMBER + 1


@inlined
def run_ends(run: Group) -> int:
    """The numbers that would lengthen it."""
    return (1 << run.key >> 1 | 1 << (run.key + run.size)) & NUMBERS


@inlined
def group_takes(group: Group) -> int:
    """The cards that fit, wilds aside."""
    if group.kind == COLOUR:
        return of_colour(group.key) & NUMBER_CARDS
    return of_numbers(run_ends(group) if group.kind == RUN else 1 << group.key)


@inlined
def fits_group(group: Group, card: int) -> bool:
    if card < WILD:
        return group_takes(group) & just(card) != 0
    if group.kind == RUN:
        return card >= WILD_AS_NUMBER and has(run_ends(group), number_in_run(card))
    return card == WILD


@inlined
def wilds_stand_for(group: Group) -> int:
    if group.kind != RUN:
        return group_takes(group) * (group.wilds > 0)
    return of_numbers(span(group.key, group.size) & ~places_at_most(group.cards, WILD - 1))


@inlined
def is_in_group(group: Group, card: int) -> bool:
    if group.kind == RUN:
        number = number_in_run(card)
        return group.key <= number < group.key + group.size and group.cards[number] == card
    if card == WILD:
        return group.wilds > 0
    return group_takes(group) & just(card) != 0 and group.cards[_slot(group, card)] > 0


@inlined
def splits_run(group: Group, card: int) -> bool:
    return group.kind == RUN and group.key < number_in_run(card) < group.key + group.size - 1


@inlined
def leaves_orphans(group: Group, card: int) -> bool:
    if not splits_run(group, card):
        return group.size <= group.least
    below = number_in_run(card) - group.key
    return min(below, group.size - below - 1) < group.least


@inlined
def has_room_for(table: Table, group: Group, card: int) -> bool:
    return table.splits < MAX_SPLITS or not splits_run(group, card)


@inlined
def start_group(table: Table, kind: int, key: int, least: int) -> None:
    group = table.groups[table.group_count]
    table.group_count += 1
    clear_record(group)
    group.kind, group.key, group.least, group.owner = kind, key, least, table.seat


@inlined
def add_to_group(group: Group, card: int) -> None:
    if group.kind == RUN:
        group.cards[number_in_run(card)] = card
        group.key = min(group.key, number_in_run(card))
    elif card < WILD:
        group.cards[_slot(group, card)] += 1
    group.wilds += card >= WILD
    group.size += 1


@inlined
def swap_into(group: Group, card: int) -> None:
    if group.kind == RUN:
        group.cards[face_of(card)] = card
    else:
        group.cards[_slot(group, card)] += 1
    group.wilds -= 1


@compiled
def _cut_run(run: Group, first: int, stop: int) -> None:
    run.key, run.size, run.wilds = first, stop - first, 0
    for number in range(first, stop):
        run.wilds += run.cards[number] >= WILD


@compiled
def take_from_group(table: Table, group: Group, card: int) -> None:
    """The upper half of a split run becomes the last group on the table."""
    if splits_run(group, card):
        upper = table.groups[table.group_count]
        table.group_count += 1
        table.splits += 1
        copy_record(upper, group)
        _cut_run(upper, number_in_run(card) + 1, group.key + group.size)
        _cut_run(group, int64(group.key), number_in_run(card))
        return
    if group.kind == RUN:
        group.key += number_in_run(card) == group.key
    elif card < WILD:
        group.cards[_slot(group, card)] -= 1
    group.wilds -= card >= WILD
    group.size -= 1
