"""The Jackpot unit: chips drop into a slot, and come out through its doors."""

from typing import Any

from skipbo_sim.engine.chance import comes_up
from skipbo_sim.engine.events import emit
from skipbo_sim.engine.streams import below, random_word
from skipbo_sim.games.jackpot.events import DOOR_PAID
from skipbo_sim.games.jackpot.rules import MAX_DOORS, PURPLE_WORTH
from skipbo_sim.games.jackpot.state import TOP_PAYOUT, Chips, RawState, Slot, Table
from skipbo_sim.native.bits import how_many, int64
from skipbo_sim.native.intrinsics import only_if_it_has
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


def _let_fall(state: RawState, pile: int, orange: int, purple: int) -> None:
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


let_fall = only_if_it_has("behind_doors", _let_fall)


@inlined
def drop_chips(state: Any, pile: int, orange: int, purple: int) -> None:
    slot = state.table.slots[pile]
    slot.entered += orange + PURPLE_WORTH * purple
    add_chips(slot.holds, orange, purple)
    let_fall(state, pile, orange, purple)


@inlined
def doors_opened(table: Table) -> int:
    """By one Jackpot card: the door that it picks, and then each time the `door_after`."""
    return min(table.rules.doors_opened, table.rules.doors)


@inlined
def door_after(table: Table, door: int) -> int:
    return (door + 1) * (door + 1 < table.rules.doors)


@inlined
def shut_for(slot: Slot, door: int) -> int:
    """The worth that entered between this door's last opening and the slot's."""
    return slot.doors[slot.last_door].entered_by_then - slot.doors[door].entered_by_then


@inlined
def pay_out(table: Table, seat: int, pile: int, door: int, orange: int, purple: int) -> int:
    """What everybody sees when those chips come out of a door. Returns their worth."""
    slot, payout = table.slots[pile], orange + PURPLE_WORTH * purple
    add_chips(table.seats[seat].chips, orange, purple)
    add_chips(slot.holds, -orange, -purple)
    # Not copy_record: one wide read just after two narrow writes stalls the CPU.
    slot.left_behind.orange, slot.left_behind.purple = slot.holds.orange, slot.holds.purple
    slot.last_door = door
    seen = slot.doors[door]
    seen.paid += payout
    seen.opened_on_turn = table.turns
    seen.entered_by_then = slot.entered
    return payout


@inlined
def open_door(state: RawState, seat: int, pile: int, door: int) -> int:
    """Hand the seat what is behind the door, and return its worth."""
    prize = state.behind_doors[pile, door]
    orange, purple = prize.orange, prize.purple
    comes_up(state, DOOR_PAID, min(worth(prize), TOP_PAYOUT), seat, pile * MAX_DOORS + door)
    clear_record(prize)
    payout = pay_out(state.table, seat, pile, door, orange, purple)
    emit(state, DOOR_PAID, seat, place=pile, amount=payout, detail=purple)
    return payout
