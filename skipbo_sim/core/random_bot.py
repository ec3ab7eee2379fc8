"""The `random` bot of any game."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from skipbo_sim.core.bots import Bot, Mind
from skipbo_sim.core.engine import Engine
from skipbo_sim.core.jit import compiled, inlined
from skipbo_sim.core.records import Record, layout, scratch
from skipbo_sim.core.streams import Stream, below

Picker: TypeAlias = Callable[[Record, Record, Stream], int]


def _from_the_list(engine: Engine) -> Picker:
    list_moves, move_list = engine.list_moves, layout(moves=(np.int32, engine.max_moves))

    @inlined
    def pick_listed(table: Record, hand: Record, stream: Stream) -> int:
        moves = scratch(move_list).moves
        return moves[below(stream, list_moves(table, hand, moves))]

    return pick_listed


def random_bot(engine: Engine, shortcut: Picker | None = None) -> Bot:
    """A game's `shortcut` must pick the same move as is picked from the list."""
    pick = shortcut or _from_the_list(engine)

    @compiled
    def choose_at_random(table: Record, hand: Record, mind: Mind) -> int:
        return pick(table, hand, mind.stream)

    return Bot("random", "Picks any legal move, each as likely as the next.", choose_at_random)
