"""The view that a plain bot gets for one move. What is large is copied only if the bot reads it."""

import ctypes
import functools
import struct
from collections.abc import Callable
from typing import Any

from skipbo_sim.engine.agents import Agent, Answers
from skipbo_sim.engine.asking import following
from skipbo_sim.engine.events import Event, EventLog
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import MEMORY_SIZE
from skipbo_sim.native.records import Bare, editable, offset_of
from skipbo_sim.positions.history import seen_by
from skipbo_sim.positions.members import memory_in, reader_of
from skipbo_sim.positions.state import View

_NUMBER = struct.Struct("q")
_LOG_AT, _MEMORY_AT, _FOLLOWED_AT = (
    offset_of(Agent.dtype, name) for name in ("log_address", "memory", "followed")
)
_MEMORY = slice(_MEMORY_AT, _MEMORY_AT + _NUMBER.size * MEMORY_SIZE)
_agent_at = (ctypes.c_char * Agent.dtype.itemsize).from_address


class AgentInPlay(Bare):
    """`data` is the loop's own record, until `let_go`. The bot's code gets only copies of it."""

    _memory: bytearray | None = None
    _answers: Bare | None = None
    _events: bytes | None = None

    def __init__(self, address: int, seat: int) -> None:
        self.data, self._seat = _agent_at(address), seat

    @property
    def memory(self) -> bytearray:
        self._memory = self._memory or bytearray(self.data[_MEMORY])
        return self._memory

    @property
    def answers(self) -> Bare:
        self._answers = self._answers or Bare(bytearray(Answers.dtype.itemsize))
        return self._answers

    @property
    def events(self) -> bytes | None:
        if self._events is None and (address := _NUMBER.unpack_from(self.data, _LOG_AT)[0]):
            log = editable(EventLog, ctypes.string_at(address, EventLog.dtype.itemsize))
            size = int(log["count"]) * Event.dtype.itemsize
            self._events = seen_by(self._seat, ctypes.string_at(int(log["address"]), size))
        return self._events

    def moves(self, move: int) -> None:
        """Keep the memory, and that of the asked bots whose move this is."""
        if self._memory:
            memoryview(self.data).cast("B")[_MEMORY] = self._memory
        if self._answers:
            following().call(self, self._answers, move)
        else:
            _NUMBER.pack_into(self.data, _FOLLOWED_AT, 0)

    def copy(self) -> Bare:
        data = bytearray(self.data)
        data[_MEMORY] = self.memory
        return Bare(data)

    def let_go(self) -> None:
        """For a view that outlasts its move, as one in a traceback does."""
        _ = self.events
        self.data = self.copy().data


class _ViewInPlay(View):
    __slots__ = ()
    _agent: AgentInPlay

    memory = property(lambda view: memory_in(view._agent.memory, 0), doc=View.memory.__doc__)
    _events: Any = property(lambda view: view._agent.events)
    _answers: Any = property(lambda view: view._agent.answers)

    def __reduce__(self) -> tuple[Any, ...]:
        seen = self._game, self._table, self._hand, self.seat, self._events
        return View, (*seen, self._agent.copy(), self._answers)


@functools.cache
def view_maker(game: Game) -> Callable[[bytes, bytes, int, AgentInPlay], View]:
    """Its views have the game's members in their class, where Python finds them soonest."""
    members = {
        name: property(reader_of(game, one)) if one.is_attribute else reader_of(game, one)
        for name, one in game.schema.of_view.items()
        if not hasattr(View, name)
    }
    kind: Any = type("View", (_ViewInPlay,), {"__slots__": (), **members})
    # The slots' own setters take half the time of a frozen dataclass's __init__.
    set_game, set_table, set_hand, set_seat, set_agent = (
        vars(View)[name].__set__ for name in ("_game", "_table", "_hand", "seat", "_agent")
    )

    def new_view(table: bytes, hand: bytes, seat: int, agent: AgentInPlay) -> View:
        view = object.__new__(kind)
        set_game(view, game)
        set_table(view, table)
        set_hand(view, hand)
        set_seat(view, seat)
        set_agent(view, agent)
        return view

    return new_view
