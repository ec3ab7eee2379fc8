"""The `random` bot of any game."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import Engine
from skipbo_sim.engine.game import Bot
from skipbo_sim.engine.streams import Stream, below
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import layout

Picker: TypeAlias = Callable[[Any, Any, Stream], int]


def _from_the_list(engine: Engine) -> Picker:
    list_moves, move_list = engine.list_moves, layout(moves=(np.int32, engine.max_moves))

    @inlined
    def pick_listed(table: Any, hand: Any, stream: Stream) -> int:
        moves = scratch(move_list).moves
        return moves[below(stream, list_moves(table, hand, moves))]

    return pick_listed


def random_bot(engine: Engine, shortcut: Picker | None = None) -> Bot:
    """A game's `shortcut` must pick the same move as is picked from the list."""
    pick = shortcut or _from_the_list(engine)

    @compiled
    def choose_at_random(table: Any, hand: Any, agent: Agent) -> int:
        return pick(table, hand, agent.stream)

    summary = "Picks any legal move, each as likely as the next."
    return Bot("random", summary, choose_at_random, remake=lambda other, _: random_bot(other))
