"""The `random` bot of any game."""

import numpy as np

from skipbo_sim.core.bots import Bot, Mind
from skipbo_sim.core.engine import Engine
from skipbo_sim.core.jit import compiled
from skipbo_sim.core.records import Record, layout, scratch
from skipbo_sim.core.streams import below


def random_bot(engine: Engine) -> Bot:
    list_moves, move_list = engine.list_moves, layout(moves=(np.int32, engine.max_moves))

    @compiled
    def choose_at_random(table: Record, hand: Record, mind: Mind) -> int:
        moves = scratch(move_list).moves
        return moves[below(mind.stream, list_moves(table, hand, moves))]

    return Bot("random", "Picks any legal move, each as likely as the next.", choose_at_random)
