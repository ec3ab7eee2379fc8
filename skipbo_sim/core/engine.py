"""The compiled half of a game: its records, and the functions that are its rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from skipbo_sim.core.jit import inlined
from skipbo_sim.core.records import Array, Layout, Record, layout
from skipbo_sim.core.streams import STREAM

LEGAL = 0  # What `fault` says of a legal move.
NOBODY = -1  # The winner of a game that has none.


def table_layout(rules: Layout, **public: Any) -> Layout:
    """What everybody can see. Seats count from 0 in compiled code."""
    return layout(
        rules=rules,
        turns=np.int32,
        moves=np.int32,
        winner=np.int32,
        players=np.uint8,
        seat=np.uint8,  # Who is to move.
        over=np.bool_,
        **public,
    )


@inlined
def next_seat(table: Record) -> int:
    """Clockwise from the seat to move."""
    return (table.seat + 1) * (table.seat + 1 < table.players)


def state_layout(table: Layout, hand: Layout, max_seats: int, row: Layout, **hidden: Any) -> Layout:
    """A whole game. A bot is handed only `table` and its own hand, so the rest stays hidden.

    `row` is what a run stores of the game, all int32: a number is a column of `run.games`, and an
    array with a number per seat is a column of `run.players`.
    """
    return layout(
        table=table,
        hands=(hand, max_seats),
        row=row,
        card_stream=STREAM,
        chance_stream=STREAM,  # For all luck other than the cards'.
        **hidden,
    )


@dataclass(frozen=True, eq=False)
class Engine:
    """Every function is `@compiled` or `@inlined`, and a move is a whole number."""

    state: Layout
    # Counts too fine for a game's row, summed over many games: int64 numbers and arrays.
    tallies: Layout
    # The most legal moves that a position can have, under any rules.
    max_moves: int
    # (state): deal. The rules, players and streams are set, there is no winner, and the rest is 0.
    set_up: Callable[[Record], None]
    # (table, hand, move): LEGAL, or the code of the rule that it breaks. Safe for any whole number.
    fault: Callable[[Record, Record, int], int]
    # (table, hand, moves): write each distinct legal move into the int32 array, and count them.
    list_moves: Callable[[Record, Record, Array], int]
    # (state, move, tallies): make a legal move, in place. `table.moves` already counts it.
    step: Callable[[Record, int, Record], None]
    # (state, tallies): the game is over; complete its row and its tallies.
    finish: Callable[[Record, Record], None]
    # (state): the table, the hand of the seat to move and the streams are set, and the rest is 0.
    # Fill in all that is hidden, at random, in a way that fits what that seat can see.
    imagine: Callable[[Record], None]

    @property
    def table(self) -> Layout:
        return self.state["table"]

    @property
    def hand(self) -> Layout:
        return self.state["hands"].base

    @property
    def home(self) -> str:
        """The module that this engine's compiled code is filed under."""
        return self.step.__module__

    @property
    def bots_home(self) -> str:
        """The same for code that may call the game's bots, as a view's tactics do."""
        return self.home.rsplit(".", 1)[0] + ".bots.any"
