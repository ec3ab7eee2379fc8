"""A user's bot as plain Python, which is what its compiled form must agree with."""

import ctypes
import itertools
from types import FunctionType

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.move import Move, move_code
from skipbo_sim.engine.view import View
from skipbo_sim.native.records import Layout, editable
from skipbo_sim.native.user_code.digest import digest_of
from skipbo_sim.native.user_code.snapshot import Snapshot
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import shown
from skipbo_sim.support.options import Settings


def record_at(address: int, kind: Layout) -> Array:
    """A copy of the record that compiled code has there."""
    return editable(kind, ctypes.string_at(address, kind.itemsize))


class PlainBot:
    def __init__(self, function: FunctionType, game: Game) -> None:
        self._function, self._game = Snapshot().copy_of(function), game
        self._digest, self._calls = digest_of(self._function), itertools.count(1)

    def choose(self, parameters: Settings, table_at: int, hand_at: int, agent_at: int) -> int:
        """With its parameters given, this is a Callback."""
        game, engine = self._game, self._game.engine
        table, agent = record_at(table_at, engine.table), record_at(agent_at, Agent.dtype)
        hand = ctypes.string_at(hand_at, engine.hand.itemsize)
        view = View(game, table.tobytes(), hand, int(table["seat"]) + 1, agent)
        try:
            move = self._function(view, **parameters)
        except SystemExit:  # It would end the command without a word, perhaps as a success.
            raise RuntimeError("The bot called exit(). Return a move instead.") from None
        except (IndexError, UnboundLocalError) as error:
            raise _with_advice(error) from None
        ctypes.memmove(agent_at, agent.ctypes.data, Agent.dtype.itemsize)
        # A digest is too slow for every move, so it is taken after 1, 2, 4, 8... of them.
        if next(self._calls).bit_count() == 1 and digest_of(self._function) != self._digest:
            raise RuntimeError(
                "The bot changes a variable outside itself, so one game could sway the next."
                " Keep what it must remember in view.memory."
            )
        if callable(move):
            raise TypeError("The bot returned a function, not its move. Put () after its name.")
        if not isinstance(move, Move | str):
            raise TypeError(
                f"The bot returned {shown(move)}, which is not a move. Every way through it must"
                " return one, such as one of view.legal_moves() or view.greedy_move()."
            )
        return move_code(game, move)


def _with_advice(error: Exception) -> Exception:
    advice = (
        "A hand or a list of moves can be short or empty, so check len(...) first"
        if isinstance(error, IndexError)
        else "Give it a value before the loop or the if that sets it"
    )
    error.args = (f"{error}. {advice}".removeprefix(". "),)
    return error
