"""What a game's compiled half provides: its records, and the functions that are its rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from skipbo_sim.engine.streams import CARDS, CHANCE, Stream, start_at, stream_start
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Int16, Int32, Layout, Record, UInt8
from skipbo_sim.support.arrays import Array

LEGAL = 0  # What `fault` says of a legal move.
NOBODY = -1  # The winner of a game that has none.
HOUSE_MEMORY = 12


class HouseNotes(Record):
    """What a user's house rules keep on the table. All zeros in a game without any."""

    key: int  # Finds their code. Unlike an address, it is the same in every process.
    memory: Annotated[ArrayOf[Int32], HOUSE_MEMORY]
    usual: Annotated[ArrayOf[Int16], 12]  # The values of an option that they rewrite.


class BaseTable(Record):
    """What everybody can see. A game adds its own fields. Seats count from 0 in compiled code."""

    house: HouseNotes
    rules: Any  # The game's SettingsRecord.
    turns: Int32
    moves: Int32
    winner: Int32
    players: UInt8
    seat: UInt8  # Who is to move.
    over: bool


class BaseState(Record):
    """A whole game. A bot is handed only `table` and its own hand, so the rest stays hidden.

    A game narrows the first three fields to its own records, and adds what else is hidden.
    """

    table: BaseTable
    hands: Any  # One for each seat.
    # What a run stores of the game, all Int32: a number is a column of `run.games`, and an array
    # with a number for each seat is a column of `run.players`.
    row: Record
    card_stream: Stream
    chance_stream: Stream  # For all luck other than the cards'.


@inlined
def next_seat(table: BaseTable) -> int:
    """Clockwise from the seat to move."""
    return (table.seat + 1) * (table.seat + 1 < table.players)


@inlined
def start_streams(state: BaseState, seed: int, deal: int) -> None:
    start_at(state.card_stream, stream_start(seed, deal, CARDS))
    start_at(state.chance_stream, stream_start(seed, deal, CHANCE))


@dataclass(frozen=True, eq=False)
class Engine:
    """Every function is `@compiled` or `@inlined`, and a move is a whole number."""

    state: Layout  # Of the game's BaseState.
    # Counts too fine for a game's row, summed over many games: 64-bit numbers and arrays.
    tallies: Layout
    # The most legal moves that a position can have, under any rules.
    max_moves: int
    # (state): deal. The rules, players and streams are set, there is no winner, and the rest is 0.
    set_up: Callable[[Any], None]
    # (table, hand, move): LEGAL, or the code of the rule that it breaks. Safe for any whole number.
    fault: Callable[[Any, Any, int], int]
    # (table, hand, moves): write each distinct legal move into the int32 array, and count them.
    list_moves: Callable[[Any, Any, Array], int]
    # (state, move, tallies): make a legal move in place, and `emit` what happens.
    # `table.moves` already counts it.
    step: Callable[[Any, int, Any], None]
    # (state, tallies): the game is over; complete its row and its tallies.
    finish: Callable[[Any, Any], None]
    # (state): the table, the hand of the seat to move and the streams are set, and the rest is 0.
    # Fill in all that is hidden, at random, in a way that fits what that seat can see.
    imagine: Callable[[Any], None]
    # (state, events): the same, for a game whose past events tell more than its table does.
    # `search` doesn't use it: its play was released without.
    imagine_from_history: Callable[[Any, Any], None] | None = None
    # House rules react to events, so their `set_up` and `step` take only a state with a log.
    needs_log: bool = False

    @property
    def table(self) -> Layout:
        return self.state["table"]

    @property
    def hand(self) -> Layout:
        return self.state["hands"].base

    @property
    def max_seats(self) -> int:
        return self.state["hands"].shape[0]
