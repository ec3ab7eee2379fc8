"""The Jackpot unit: chips drop into a slot, and come out through its doors."""

from skipbo_sim.engine.events import emit
from skipbo_sim.engine.streams import below, random_word
from skipbo_sim.games.jackpot.events import DOOR_PAID
from skipbo_sim.games.jackpot.rules import PURPLE_WORTH
from skipbo_sim.games.jackpot.state import Chips, RawState, Slot, Table
from skipbo_sim.native.bits import how_many, int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import clear_record

_COIN_FLIPS = 32  # For each colour, from one random word.


@inlined
def worth(chips: Chips) -> int:
    return chips.orange + PURPLE_WORTH * chips.purple


@inlined
def add_chips(chips: Chips, orange: int, purple: int) -> None:
    chips.orange += orange
    chips.purple += purple


@inlined
def let_fall(state: RawState, pile: int, orange: int, purple: int) -> None:
    """Each chip falls behind one of the slot's doors, on its own."""
    doors = state.table.rules.doors
    if doors == 2 and max(orange, purple) <= _COIN_FLIPS:
        # With two doors a chip's fall is a coin flip, and one random word holds them all.
        flips = int64(random_word(state.chance_stream))
        orange_heads = how_many(flips & ((1 << orange) - 1))
        purple_heads = how_many(flips >> _COIN_FLIPS & ((1 << purple) - 1))
        add_chips(state.behind_doors[pile, 0], orange_heads, purple_heads)
        add_chips(state.behind_doors[pile, 1], orange - orange_heads, purple - purple_heads)
        return
    for _ in range(orange):
        state.behind_doors[pile, below(state.chance_stream, doors)].orange += 1
    for _ in range(purple):
        state.behind_doors[pile, below(state.chance_stream, doors)].purple += 1


@inlined
def note_entry(slot: Slot, orange: int, purple: int) -> None:
    slot.entered += orange + PURPLE_WORTH * purple
    add_chips(slot.holds, orange, purple)


@inlined
def drop_chips(state: RawState, pile: int, orange: int, purple: int) -> None:
    note_entry(state.table.slots[pile], orange, purple)
    let_fall(state, pile, orange, purple)


@inlined
def doors_opened(table: Table) -> int:
    """By one Jackpot card: the door that it picks, and then each time the `door_after`."""
    return min(table.rules.doors_opened, table.rules.doors)


@inlined
def door_after(table: Table, door: int) -> int:
    return (door + 1) * (door + 1 < table.rules.doors)


@inlined
def note_opening(table: Table, pile: int, door: int, payout: int) -> None:
    """What everybody learns from a door, once its chips are out of the slot."""
    slot = table.slots[pile]
    # Not copy_record: one wide read just after two narrow writes stalls the CPU.
    slot.left_behind.orange, slot.left_behind.purple = slot.holds.orange, slot.holds.purple
    slot.last_door = door
    seen = slot.doors[door]
    seen.paid += payout
    seen.opened_on_turn = table.turns
    seen.entered_by_then = slot.entered


@inlined
def open_door(state: RawState, seat: int, pile: int, door: int) -> int:
    """Hand the seat what is behind the door, and return its worth."""
    table = state.table
    slot, prize = table.slots[pile], state.behind_doors[pile, door]
    payout, orange, purple = worth(prize), prize.orange, prize.purple
    add_chips(table.seats[seat].chips, orange, purple)
    add_chips(slot.holds, -orange, -purple)
    clear_record(prize)
    note_opening(table, pile, door, payout)
    emit(state, DOOR_PAID, seat, place=pile, amount=payout, detail=purple)
    return payout
