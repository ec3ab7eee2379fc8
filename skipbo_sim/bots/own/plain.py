"""A user's bot as plain Python, which is what its compiled form must agree with."""

import copy
import ctypes
import functools
import itertools
import weakref
from collections.abc import Callable
from types import FunctionType
from typing import Any

from skipbo_sim.bots.own.plain_view import AgentInPlay, view_maker
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import Engine
from skipbo_sim.engine.game import Game
from skipbo_sim.native.calls import call_python
from skipbo_sim.native.jit import Entry, entry
from skipbo_sim.native.records import Layout, editable
from skipbo_sim.native.user_code.digest import digest_of
from skipbo_sim.native.user_code.snapshot import Snapshot
from skipbo_sim.positions.members import seat_and_over_at
from skipbo_sim.positions.move import Move, move_code
from skipbo_sim.positions.state import View
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import shown

# Given the addresses of the table, the hand and the agent, it returns the move.
Callback = Callable[[int, int, int], int]


def record_at(address: int, kind: Layout) -> Array:
    """A copy of the record that compiled code has there."""
    return editable(kind, ctypes.string_at(address, kind.itemsize))


class PlainBot:
    def __init__(self, function: FunctionType, arguments: dict[str, Any], game: Game) -> None:
        self._function, self._game = Snapshot().copy_of(function), game
        self._arguments = copy.deepcopy(arguments)
        self._digest, self._calls = self._digest_now(), itertools.count(1)
        self._new_view, self._seat_at = view_maker(game), seat_and_over_at(game)[0]
        self._table_at, self._hand_at = (
            (ctypes.c_char * kind.itemsize).from_address
            for kind in (game.engine.table, game.engine.hand)
        )

    def _digest_now(self) -> str:
        return digest_of(self._function, self._arguments)

    def choose(self, table_at: int, hand_at: int, agent_at: int) -> int:
        """A Callback. It keeps to bytes, since each use of a numpy record takes a microsecond."""
        table = self._table_at(table_at).raw
        seat = table[self._seat_at]
        agent = AgentInPlay(agent_at, seat)
        is_kept = weakref.ref(agent)
        try:
            view = self._new_view(table, self._hand_at(hand_at).raw, seat + 1, agent)
            code = self._move_for(view)
            agent.moves(code)
            del agent, view
            return code
        finally:
            if kept := is_kept():
                kept.let_go()

    def _move_for(self, view: View) -> int:
        try:
            move = self._function(view, **self._arguments)
        except SystemExit:  # It would end the command without a word, perhaps as a success.
            raise RuntimeError("The bot called exit(). Return a move instead.") from None
        except (IndexError, UnboundLocalError) as error:
            raise _with_advice(error) from None
        # A digest is too slow for every move, so it is taken after 1, 2, 4, 8... of them.
        if next(self._calls).bit_count() == 1 and self._digest_now() != self._digest:
            raise RuntimeError(
                "The bot changes a variable outside itself, so one game could sway the next."
                " Keep what it must remember in view.memory."
            )
        if callable(move):
            raise TypeError("The bot returned a function, not its move. Put () after its name.")
        if not isinstance(move, (Move, str)):
            raise TypeError(
                f"The bot returned {shown(move)}, which is not a move. Every way through it must"
                " return one, such as one of view.legal_moves() or view.greedy_move()."
            )
        return move_code(self._game, move)


def _with_advice(error: Exception) -> Exception:
    advice = (
        "A hand or a list of moves can be short or empty, so check len(...) first"
        if isinstance(error, IndexError)
        else "Give it a value before the loop or the if that sets it"
    )
    error.args = (f"{error}. {advice}".removeprefix(". "),)
    return error


@functools.cache
def calling_back(engine: Engine) -> Entry:
    """A bot whose first parameter is the `id` of a Callback, which must be kept alive."""

    def call_back(table: Any, hand: Any, agent: Agent) -> int:
        return call_python(agent.bot.parameters.words[0], (table, hand, agent))

    return entry(call_back, engine.table, engine.hand, Agent)
