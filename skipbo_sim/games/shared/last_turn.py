"""What everybody saw of a seat's last turn. It hints at the cards that they kept."""

from typing import Any

from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import Record, UInt8, UInt16

_MOST, _USUAL_HAND = 255, 5


class LastTurn(Record):
    """All zeros before the seat's first turn, and in a position that was written down."""

    needed: UInt16  # The numbers that the piles needed when it ended, as a set.
    needed_before: UInt16  # The same a turn earlier, or 0 if a stock card was played since.
    discarded: UInt8
    stock_size: UInt8
    waited: UInt8  # How many turns in a row have ended with no stock card played.
    # About how many turns the kept cards have been held, in all. Good ones are kept longest.
    held_for: UInt8


@inlined
def note_end_of_turn(table: Any, needed: int, discarded: int) -> None:
    last, player = table.last_turns[table.seat], table.seats[table.seat]
    has_waited = last.stock_size == player.stock_size
    last.waited = min(last.waited + 1, _MOST) * has_waited
    last.needed_before, last.needed = last.needed * has_waited, needed
    last.discarded, last.stock_size = discarded, player.stock_size
    last.held_for = min((last.held_for + _USUAL_HAND) * player.hand_size // _USUAL_HAND, _MOST)


@inlined
def note_new_hand(table: Any) -> None:
    table.last_turns[table.seat].held_for = 0
