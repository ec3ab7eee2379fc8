"""What one seat may see, as Python holds it. Its members are declared by the game."""

import functools
import inspect
import struct
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from skipbo_sim.engine.agents import CHANCE_STEPS, Agent, Answers
from skipbo_sim.engine.asking import JUDGE, answering, judging
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.positions.history import SeenEvent, history_of
from skipbo_sim.engine.positions.move import Move, move_code, no_such_member
from skipbo_sim.engine.positions.scenes import picture_of
from skipbo_sim.engine.positions.steps import steps_of
from skipbo_sim.engine.schema import MEMORY_SIZE, Gives, Member
from skipbo_sim.engine.settings import read_settings
from skipbo_sim.native.records import blank, unpack
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import IllegalMoveError, InputError, shown

if TYPE_CHECKING:
    from skipbo_sim.engine.positions.state import State

WORLD_SEEDS = 2**62  # How many worlds a view can imagine.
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


@dataclass(frozen=True, slots=True, repr=False)
class View:
    """The table, one seat's hand and what it saw happen, and no more. `dir` lists its members."""

    _game: Game
    _table: bytes
    _hand: bytes
    seat: int
    # As the seat saw them, in an array of Event. None in a game that keeps no events.
    _events: bytes | None = field(default=b"", compare=False)
    _agent: Array = field(default=None, compare=False)
    _answers: Array = field(default_factory=lambda: blank(Answers), compare=False)

    @property
    def memory(self) -> Array:
        """Whole numbers that are the bot's to change. They are 0 when a game starts."""
        return self._own_agent()["memory"]["words"][:MEMORY_SIZE].view(_Memory)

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
        return Move(game, answering(game.engine).call(*given))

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
        if member.is_attribute:
            return self._read(member)
        method = functools.partial(self._read, member)
        method.__doc__ = member.declared.__doc__
        return method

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
    def _records(self) -> tuple[Array, Array]:
        return np.frombuffer(self._table, np.uint8), np.frombuffer(self._hand, np.uint8)

    def _own_agent(self) -> Array:
        """Outside a run, random numbers are seeded from what the seat sees, so they leak none."""
        if self._agent is None:
            agent = blank(Agent)
            self._game.schema.seating.call(*self._records, agent, self.seat - 1)
            object.__setattr__(self, "_agent", agent)
        return self._agent

    def _is_to_move(self) -> bool:
        table = np.frombuffer(self._table, self._game.engine.table)[0]
        return not table["over"] and int(table["seat"]) + 1 == self.seat

    def _read(self, member: Member, /, *given: Any, **named: Any) -> Any:
        game, schema = self._game, self._game.schema
        numbers = whole_arguments(game, f"view.{member.name}", member.signature, given, named)
        if member.gives in (Gives.MOVE, Gives.MOVES) and not self._is_to_move():
            return () if member.is_listed else None
        out = np.empty((), schema.listing)
        seen = *self._records, self._own_agent(), self.seat - 1
        result = schema.entry(member).call(*seen, out, numbers)
        if member.is_listed:
            values = out["values"][:result].tolist()
            return values if member.gives is Gives.LIST else tuple([Move(game, v) for v in values])
        if member.gives is Gives.MOVE:
            return None if result == schema.no_move else Move(game, result)
        if member.kind is float:
            return struct.unpack("d", struct.pack("q", result))[0]
        return member.kind(result)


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
        elif isinstance(value, int | np.integer | np.bool_):
            numbers.append(max(-_HUGE, min(int(value), _HUGE)))
        else:
            raise InputError(f"{method}: {name} is a whole number, not {shown(value)}.")
    return tuple(numbers)
