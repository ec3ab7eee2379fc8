"""What a watchful player can tell about the chips behind each door."""

from skipbo_sim.games.jackpot.cards import is_jackpot
from skipbo_sim.games.jackpot.moves import card_of, opening, pile_of
from skipbo_sim.games.jackpot.state import Slot, Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.native.jit import compiled, inlined


@inlined
def _shut_for(slot: Slot, door: int) -> int:
    """The worth that entered between this door's last opening and the slot's."""
    return slot.doors[slot.last_door].entered_by_then - slot.doors[door].entered_by_then


@inlined
def door_payout(table: Table, pile: int, door: int) -> float:
    """What it pays on average."""
    slot, doors, total = table.slots[pile], table.rules.doors, 0
    for other in range(doors):
        total += _shut_for(slot, other)
    # Chips that the last opening left are behind the other doors; newer ones may be behind any.
    older = worth(slot.left_behind)
    return older * _shut_for(slot, door) / max(total, 1) + (worth(slot.holds) - older) / doors


@compiled
def richest_door(table: Table, pile: int) -> tuple[int, float]:
    """The slot's door that has been shut for the most chips, and what it pays on average."""
    slot, richest, most = table.slots[pile], 0, 0
    for door in range(table.rules.doors):
        if _shut_for(slot, door) > most:
            richest, most = door, _shut_for(slot, door)
    return richest, door_payout(table, pile, richest)


@inlined
def by_richest_door(table: Table, play: int) -> int:
    if not is_jackpot(card_of(play)):
        return play
    return opening(play, richest_door(table, pile_of(play))[0])
