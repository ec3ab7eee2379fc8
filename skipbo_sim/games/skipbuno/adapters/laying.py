"""Laying a phase, in words: its groups, what a hand lacks for them, and which card is next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skipbo_sim.games.skipbuno.adapters.text import COLOUR_NAMES
from skipbo_sim.games.skipbuno.moves import NO_SET, announce, announced
from skipbo_sim.games.skipbuno.places.hands import numbers_in_colour
from skipbo_sim.games.skipbuno.places.phases import keys, set_numbers
from skipbo_sim.games.skipbuno.state import COLOUR, RUN, SET, Hand, Phase, Table
from skipbo_sim.support.wording import a_number

_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 7: "seven"}


class NamedGroup(NamedTuple):
    kind: int
    key: int
    size: int


def named_groups(phase: Phase, announcement: int) -> list[NamedGroup]:
    number, kind, key = announced(announcement)
    first = [NamedGroup(SET, number, phase.set_size)] * (number != NO_SET)
    return [*first, NamedGroup(kind, key, phase.size)]


def ways_to_lay(phase: Phase) -> Iterator[list[NamedGroup]]:
    for number in set_numbers(phase):
        for key in keys(phase, number):
            yield named_groups(phase, announce(number, phase.kind, key))


def group_words(kind: int, key: int, size: int) -> str:
    if kind == RUN:
        return f"the run {key} to {key + size - 1}"
    return f"{_COUNTS[size]} {f'{key}s' if kind == SET else f'{COLOUR_NAMES[key]} cards'}"


def missing_cards(hand: Hand, groups: Sequence[NamedGroup]) -> int:
    """How many wilds the groups would take."""
    numbers = Counter[int]()
    for kind, key, size in groups:
        if kind == COLOUR:  # Such a phase has no other group.
            return max(0, size - numbers_in_colour(hand, key))
        numbers.update(range(key, key + size) if kind == RUN else [key] * size)
    return sum(max(0, count - hand.faces[number]) for number, count in numbers.items())


def next_in_phase(table: Table) -> str:
    """While one is being laid."""
    group = table.groups[table.group_count - 1 - (table.turn.to_lay > table.phase.size)]
    if group.kind == COLOUR:
        return f"a {COLOUR_NAMES[group.key]} number or a wild"
    if group.kind == RUN:
        return f"{a_number(group.key + group.size)} or a wild for your run"
    return f"{a_number(group.key)} or a wild for your set"
