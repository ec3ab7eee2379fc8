"""What a watchful player can tell about the chips behind each door."""

from skipbo_sim.games.jackpot.cards import is_jackpot
from skipbo_sim.games.jackpot.moves import card_of, opening, pile_of
from skipbo_sim.games.jackpot.state import Table
from skipbo_sim.games.jackpot.unit import worth
from skipbo_sim.native.jit import compiled, inlined


@compiled
def richest_door(table: Table, pile: int) -> tuple[int, float]:
    """The slot's door that has been shut for the most chips, and what it pays on average."""
    slot, doors = table.slots[pile], table.rules.doors
    until = slot.doors[slot.last_door].entered_by_then
    richest, most, total = 0, 0, 0
    for door in range(doors):
        shut_for = until - slot.doors[door].entered_by_then
        total += shut_for
        if shut_for > most:
            richest, most = door, shut_for
    # Chips that the last opening left are behind the other doors; newer ones may be behind any.
    older = worth(slot.left_behind)
    return richest, older * most / max(total, 1) + (worth(slot.holds) - older) / doors


@inlined
def by_richest_door(table: Table, play: int) -> int:
    if not is_jackpot(card_of(play)):
        return play
    return opening(play, richest_door(table, pile_of(play))[0])
