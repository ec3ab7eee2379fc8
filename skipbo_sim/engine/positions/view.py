"""What one seat may see, as Python holds it. Its members are declared by the game."""

import functools
import inspect
import struct
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from types import MethodType, SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from skipbo_sim.engine.agents import CHANCE_STEPS, Agent, Answers
from skipbo_sim.engine.asking import JUDGE, answering, answering_by_events, judging, reads_log
from skipbo_sim.engine.events import Event
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.positions.history import SeenEvent, history_of
from skipbo_sim.engine.positions.move import Move, move_code, moves_of, no_such_member
from skipbo_sim.engine.positions.scenes import picture_of
from skipbo_sim.engine.positions.steps import steps_of
from skipbo_sim.engine.schema import MEMORY_SIZE, Gives, Member
from skipbo_sim.engine.settings import read_settings
from skipbo_sim.native.records import Bare, offset_of, unpack
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import IllegalMoveError, InputError, shown

if TYPE_CHECKING:
    from skipbo_sim.engine.positions.state import State

WORLD_SEEDS = 2**62  # How many worlds a view can imagine.
_MEMORY_AT = offset_of(Agent.dtype, "memory")
_NO_LISTING = Bare(b"")
_WHOLE = int, np.integer, np.bool_
_HUGE = 2**62  # Out of every range, and still a machine integer.


class _Memory(np.ndarray[Any, Any]):
    """An array of whole numbers that refuses a fraction, where numpy would cut it off."""

    def __setitem__(self, index: Any, value: Any) -> None:
        given = np.asarray(value)
        if self.dtype.kind == "i" and given.dtype.kind == "f" and (given != given.round()).any():
            raise InputError(
                f"view.memory holds whole numbers, not {shown(given.tolist())}. Use round(...), or"
                " keep hundredths: view.memory[0] += round(100 * amount)."
            )
        super().__setitem__(index, value)

    def __array_wrap__(self, array: Any, *_: Any, **__: Any) -> Any:
        """What is computed from it is an ordinary array or number."""
        return array.view(np.ndarray)[()]

    def __repr__(self) -> str:
        return repr(self.view(np.ndarray))


def memory_in(data: bytearray, start: int) -> Array:
    return _Memory(MEMORY_SIZE, np.int64, data, start)


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """The table, one seat's hand and what it saw happen, and no more. `dir` lists its members."""

    _game: Game
    _table: bytes
    _hand: bytes
    seat: int
    # As the seat saw them, in an array of Event. None in a game that keeps no events.
    _events: bytes | None = field(default=b"", compare=False)
    _agent: Bare | None = field(default=None, compare=False)
    _answers: Bare = field(
        default_factory=lambda: Bare(bytearray(Answers.dtype.itemsize)), compare=False
    )

    def __eq__(self, other: object) -> bool:
        """A dataclass's own would tell apart those of a subclass."""
        if not isinstance(other, View):
            return NotImplemented
        return all(
            getattr(self, f.name) == getattr(other, f.name) for f in fields(self) if f.compare
        )

    @property
    def memory(self) -> Array:
        """Whole numbers that are the bot's to change. They are 0 when a game starts."""
        return memory_in(self._own_agent().data, _MEMORY_AT)

    @property
    def rules(self) -> Any:
        """The rule options, as attributes."""
        table = np.frombuffer(self._table, self._game.engine.table)[0]
        rules = read_settings(self._game.options, table["rules"], table["players"])
        own = (option.name for option in self._game.options if option.viewed_as_own)
        return SimpleNamespace(**rules | {name: rules[name][self.seat - 1] for name in own})

    @property
    def history(self) -> tuple[SeenEvent, ...]:
        """All that has happened in the game, oldest first, without the cards that others drew."""
        if self._events is None:
            raise InputError("The playouts of advise keep no view.history. Choose another bot.")
        return history_of(self._game, self._events)

    def ask(self, bot: str) -> Move | None:
        """The move that a built-in bot, such as "planner(caution=30)", would make in your place."""
        if not isinstance(bot, str):
            raise InputError(
                f"view.ask takes the name of a built-in bot, not {shown(bot)}. To ask a bot of"
                " your own, call it: my_bot(view)."
            )
        game = self._game
        address = game.load_bot(game, bot)
        if not self._is_to_move():
            return None
        given = *self._records, self._own_agent(), self._answers, address
        if reads_log(address):
            events = np.frombuffer(self._events or b"", Event.dtype)
            return moves_of(game)[answering_by_events(game.engine).call(*given, events)]
        return moves_of(game)[answering(game.engine).call(*given)]

    def win_chance(self, move: Move | str) -> float:
        """Your chance of winning the game if you make this legal move, as master estimates it."""
        return self._chance_by(self._game.load_bot(self._game, JUDGE), move)

    def _chance_by(self, judge_address: int, move: Move | str) -> float:
        game, code = self._game, move_code(self._game, move)
        if not self._is_to_move():
            raise IllegalMoveError(f"Seat {self.seat} is not to move, so it has no move to judge.")
        steps = judging(game.engine).call(*self._records, judge_address, code)
        if steps < 0:
            raise IllegalMoveError(f"Can't {Move(game, code)}: {game.words.faults[-steps]}.")
        return steps / CHANCE_STEPS

    def imagine(self) -> "State":
        """A whole game that fits this view, with all that is hidden dealt at random."""
        from skipbo_sim.engine.positions.state import State  # Which imports this module.

        events, seed = self._events or b"", self.random_below(WORLD_SEEDS)
        imagine = steps_of(self._game.engine).imagine
        world = imagine(self._table, self._hand, self.seat - 1, events, seed)
        return State(self._game, world, events)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        member = self._game.schema.of_view.get(name)
        if member is None:
            raise no_such_member(f"A view of {self._game.title}", name, self)
        read = reader_of(self._game, member)
        return read(self) if member.is_attribute else MethodType(read, self)

    def __dir__(self) -> list[str]:
        own = "ask", "history", "imagine", "memory", "rules", "win_chance"
        return [*self._game.schema.of_view, *own]

    def __str__(self) -> str:
        engine, words = self._game.engine, self._game.words
        hand = words.hand(unpack(engine.hand, self._hand))
        return f"{words.table(unpack(engine.table, self._table))}\nHand of seat {self.seat}: {hand}"

    __repr__ = __str__

    def _repr_svg_(self) -> str:
        return picture_of(self)

    @property
    def _records(self) -> tuple[Bare, Bare]:
        return Bare(self._table), Bare(self._hand)

    def _own_agent(self) -> Bare:
        """Outside a run, random numbers are seeded from what the seat sees, so they leak none."""
        agent = self._agent
        if agent is None:
            agent = Bare(bytearray(Agent.dtype.itemsize))
            self._game.schema.seating.call(*self._records, agent, self.seat - 1)
            object.__setattr__(self, "_agent", agent)
        return agent

    def _is_to_move(self) -> bool:
        seat_at, over_at = seat_and_over_at(self._game)
        return self._table[seat_at] + 1 == self.seat and not self._table[over_at]


@functools.cache
def seat_and_over_at(game: Game) -> tuple[int, int]:
    """Which bytes of a table they are."""
    return offset_of(game.engine.table, "seat"), offset_of(game.engine.table, "over")


@functools.cache
def reader_of(game: Game, member: Member) -> Callable[..., Any]:
    """The member as a method of View. A plain bot spends its time here, so little is looked up."""
    schema, moves, kind = game.schema, moves_of(game), member.kind
    method, arguments = f"view.{member.name}", len(member.signature.parameters)
    is_listed, gives_moves = member.is_listed, member.gives in (Gives.MOVE, Gives.MOVES)
    (seat_at, over_at), room = seat_and_over_at(game), schema.listing.itemsize // 4
    first = offset_of(schema.listing, "values") // 4
    call, takes_a_move = None, list(member.signature.parameters) == ["move"]

    def read(view: View, /, *given: Any, **named: Any) -> Any:
        nonlocal call
        if takes_a_move and len(given) == 1 and not named:
            given = (move_code(game, given[0]),)
        elif arguments or given or named:
            given = whole_arguments(game, method, member.signature, given, named)
        table, seat = view._table, view.seat - 1
        if gives_moves and (table[seat_at] != seat or table[over_at]):
            return () if is_listed else None
        call = call or schema.entry(member).call
        agent = view._agent or view._own_agent()
        out: Any = np.empty(room, np.int32) if is_listed else _NO_LISTING
        result = call(Bare(table), Bare(view._hand), agent, seat, out, given)
        if is_listed:
            values = out[first : first + result].tolist()
            return tuple(map(moves.__getitem__, values)) if gives_moves else values
        if gives_moves:
            return None if result == schema.no_move else moves[result]
        return struct.unpack("d", struct.pack("q", result))[0] if kind is float else kind(result)

    read.__name__ = read.__qualname__ = member.name
    read.__doc__ = member.declared.__doc__
    return read


def whole_arguments(
    game: Game, method: str, signature: inspect.Signature, given: Any, named: Any
) -> tuple[int, ...]:
    """What a user passed to a method, for its compiled code."""
    names = signature.parameters
    if named or len(given) != len(names):
        try:
            bound = signature.bind(*given, **named)
        except TypeError as error:
            raise TypeError(f"{method}({', '.join(names)}): {error}") from None
        bound.apply_defaults()
        given = bound.args
    numbers = []
    for name, value in zip(names, given, strict=True):
        if name == "move":
            numbers.append(move_code(game, value))
        elif isinstance(value, _WHOLE):
            numbers.append(max(-_HUGE, min(int(value), _HUGE)))
        else:
            raise InputError(f"{method}: {name} is a whole number, not {shown(value)}.")
    return tuple(numbers)
