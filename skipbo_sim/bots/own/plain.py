"""A user's bot as plain Python, for those that numba can't compile."""

import ctypes
import itertools
from types import FunctionType

import numpy as np

from skipbo_sim.bots.own.callback import Callback
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.move import Move, move_code
from skipbo_sim.engine.view import View
from skipbo_sim.native.records import blank
from skipbo_sim.native.user_code.digest import digest_of
from skipbo_sim.native.user_code.snapshot import Snapshot
from skipbo_sim.support.errors import shown
from skipbo_sim.support.options import Settings


def not_a_move(returned: str) -> str:
    return (
        f"The bot returned {returned}, which is not a move. Every way through it must return one,"
        " such as one of view.legal_moves() or view.greedy_move()."
    )


def plain_bot(function: FunctionType, parameters: Settings, game: Game) -> Callback:
    function = Snapshot().function(function)
    digest, calls = digest_of(function), itertools.count(1)
    table_layout, hand_size = game.engine.table, game.engine.hand.itemsize

    def choose(table_at: int, hand_at: int, agent_at: int) -> int:
        table, agent = ctypes.string_at(table_at, table_layout.itemsize), blank(Agent)
        seat = int(np.frombuffer(table, table_layout)["seat"][0]) + 1
        ctypes.memmove(agent.ctypes.data, agent_at, Agent.dtype.itemsize)
        view = View(game, table, ctypes.string_at(hand_at, hand_size), seat, agent)
        try:
            move = function(view, **parameters)
        except SystemExit:  # It would end the command without a word, perhaps as a success.
            raise RuntimeError("The bot called exit(). Return a move instead.") from None
        ctypes.memmove(agent_at, agent.ctypes.data, Agent.dtype.itemsize)
        # A digest is too slow for every move, so it is taken after 1, 2, 4, 8... of them.
        if next(calls).bit_count() == 1 and digest_of(function) != digest:
            raise RuntimeError(
                "The bot changes a variable outside itself, so one game could sway the next."
                " Keep what it must remember in view.memory."
            )
        if callable(move):
            raise TypeError("The bot returned a function, not its move. Put () after its name.")
        if not isinstance(move, Move | str):
            raise TypeError(not_a_move(shown(move)))
        return move_code(game, move)

    return choose
