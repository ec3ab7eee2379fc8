"""What a game's compiled half provides: its records, its moves, and its rules as functions."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated, Any

from skipbo_sim.engine.streams import CARDS, CHANCE, Stream, start_at, stream_start
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Int16, Int32, Layout, Record, UInt8
from skipbo_sim.support.arrays import Array

LEGAL = 0  # What `fault` says of a legal move.
NOBODY = -1  # The winner of a game that has none.
HOUSE_MEMORY = 12
MOST_SEATS = 10  # In any game.

# Where the open part of a move leaves the mover, who can plan further only if the turn GOES_ON.
GOES_ON = 0
TURN_ENDS = 1
DRAWS = 2  # The hand gets cards that are not known yet.
TURNS_UP = 3  # The next stock card is not known yet.
WINS_ROUND = 4
WINS = 5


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
    winner: Int32  # The seat that ended the game, for its side. See `has_won`.
    players: UInt8
    sides: UInt8  # Seat s plays for side s % sides. Without partners, each seat is a side.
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
def is_among_winners(seat: Any, winner: Any, sides: int) -> Any:
    """A seat's result. Python can call this too, with arrays."""
    return (winner != NOBODY) & (winner % sides == seat % sides)


@inlined
def has_won(table: BaseTable, seat: int) -> bool:
    return is_among_winners(seat, table.winner, table.sides)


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
    # (state, the mover's hand, move, tallies): make a legal move as far as anybody at the table
    # could, `emit` what happens, and return GOES_ON or another of those. A bot that looks ahead
    # calls it on a record with nothing but a `table`, so all else goes through `only_if_it_has`.
    open_part: Callable[[Any, Any, int, Any], int]
    # (state, move, what the open part returned, tallies): all that follows, up to the next
    # decision. Whatever comes to light in it or in the deal is a chance event: see chance.py.
    chance_part: Callable[[Any, int, int, Any], None]
    # (state, a Chance that is coming up, Odds that are all zeros): fill in the odds.
    odds: Callable[[Any, Any, Any], None]
    # (state, tallies): the game is over; complete its row and its tallies.
    finish: Callable[[Any, Any], None]
    # (state, the set of seats whose hands are kept, the events so far): deal all else that is
    # hidden anew from the state's streams, so that it fits what those seats have seen. Unless all
    # hands are kept, it reads only them and the table. The events may be left out, at a loss.
    imagine: Callable[[Any, int, Any], None]
    imagines_by_history: bool = False  # Whether `imagine` has any use for the events.
    # (state, seat, SampledHands): fill those in, if the deal has chance events of WHOLE_HAND.
    sample_hands: Callable[[Any, int, Any], None] | None = None
    # In place of the two parts, under house rules. Those react to events, so this and `set_up`
    # then take only a state with a log.
    refereed_step: Callable[[Any, int, Any], None] | None = None

    @functools.cached_property
    def step(self) -> Callable[[Any, int, Any], None]:
        """(state, move, tallies): make a legal move, which `table.moves` already counts."""
        open_part, chance_part = self.open_part, self.chance_part

        @inlined
        def step(state: BaseState, move: int, tallies: Any) -> None:
            outcome = open_part(state, state.hands[state.table.seat], move, tallies)
            chance_part(state, move, outcome, tallies)

        return self.refereed_step or step

    @property
    def table(self) -> Layout:
        return self.state["table"]

    @property
    def hand(self) -> Layout:
        return self.state["hands"].base

    @property
    def max_seats(self) -> int:
        return self.state["hands"].shape[0]


class MoveFields:
    """A move is a whole number, made of a few small fields.

    Each argument names a field and says how many bits it has, from the lowest bits up.
    """

    def __init__(self, **bits: int) -> None:
        self._bits = bits
        self._shifts = dict(zip(bits, accumulate(bits.values(), initial=0), strict=False))

    def shifts(self, *names: str) -> list[int]:
        """How far to the left each field lies."""
        return [self._shifts[name] for name in names]

    def reader(self, name: str) -> Callable[[int], int]:
        """A function that gives the field's value in a move, in Python and in compiled code."""
        shift, mask = self._shifts[name], (1 << self._bits[name]) - 1

        @inlined
        def read(move: int) -> int:
            return move >> shift & mask

        return read
