"""What a watchful player can tell about the chips behind each door."""

from skipbo_sim.games.jackpot.cards import is_jackpot
from skipbo_sim.games.jackpot.moves import card_of, opening, pile_of
from skipbo_sim.games.jackpot.state import Slot, Table
from skipbo_sim.games.jackpot.unit import door_after, doors_opened, shut_for, worth
from skipbo_sim.native.jit import compiled, inlined


@inlined
def all_shut_for(table: Table, slot: Slot, door: int) -> int:
    """The same, summed over the doors that open when this one is picked."""
    total = shut_for(slot, door)
    for _ in range(1, doors_opened(table)):
        door = door_after(table, door)
        total += shut_for(slot, door)
    return total


@inlined
def door_payout(table: Table, pile: int, door: int) -> float:
    """What picking it pays on average."""
    slot, doors, total = table.slots[pile], table.rules.doors, 0
    for other in range(doors):
        total += shut_for(slot, other)
    # Chips that the last opening left are behind the other doors; newer ones may be behind any.
    older = worth(slot.left_behind)
    of_newer = (worth(slot.holds) - older) * doors_opened(table) / doors
    return older * all_shut_for(table, slot, door) / max(total, 1) + of_newer


@compiled
def richest_door(table: Table, pile: int) -> tuple[int, float]:
    """The slot's door that has been shut for the most chips, and what it pays on average."""
    slot, richest, most = table.slots[pile], 0, 0
    for door in range(table.rules.doors):
        shut = all_shut_for(table, slot, door)
        if shut > most:
            richest, most = door, shut
    return richest, door_payout(table, pile, richest)


@inlined
def by_richest_door(table: Table, play: int) -> int:
    if not is_jackpot(card_of(play)):
        return play
    return opening(play, richest_door(table, pile_of(play))[0])
