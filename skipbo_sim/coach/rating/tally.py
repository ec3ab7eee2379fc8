"""What one game adds to a player's rating.

A mistake costs more in a short game than in a long one, and nothing once the game is decided. So
the level goes by the player's shortfall: what their moves lost, as a multiple of what `casual`
would have lost in the very same positions.
"""

import hashlib
import json
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from skipbo_sim.bots.players import read_player
from skipbo_sim.bots.versions import identity_of
from skipbo_sim.coach.judge import Judge
from skipbo_sim.coach.review.decisions import decisions_of
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.engine.game import Game

JUDGE, YARDSTICK = "master(depth=3)", "casual"
EFFORT = 0.1  # Of a review's. A rating sums many decisions, so each needs fewer playouts.


class Tally(NamedTuple):
    decisions: int  # Those with a real choice.
    cost: float  # The chance of winning that they gave away, by playouts: unbiased, but noisy.
    gap: float  # The same at the judge's first sight: too high, but steady.
    yardstick: float  # The `gap` of the moves that YARDSTICK would have made.


def judge_digest(game: Game) -> str:
    """It changes with the bots that a Tally rests on."""
    identities = [identity_of(game, read_player(game, bot)) for bot in (JUDGE, YARDSTICK)]
    return hashlib.sha256(json.dumps(identities, sort_keys=True).encode()).hexdigest()[:16]


def tallies_of(
    saved: SavedGame, seats: Collection[int] | None = None, effort: float = EFFORT
) -> dict[int, Tally]:
    """By seat, from 1. With no `effort` the cost is the gap, which is all that a level needs."""
    seats = range(1, len(saved.names) + 1) if seats is None else seats
    made, states = decisions_of(saved, JUDGE, effort, seats), list(saved.states().without_history())
    judge, tallies = Judge(states[0].view(1), JUDGE), {}
    for seat in seats:
        own, yardstick = np.flatnonzero(made.had_choice & (made.movers == seat - 1)), 0.0
        for at in own.tolist():
            view = states[at].view(seat)
            move = view.ask(YARDSTICK)
            if move is None or move == saved.moves[at]:
                yardstick += made.gaps[at]
            else:
                yardstick += max(0.0, made.chances[at] - judge.chance(view, move))
        sums = made.costs[own].sum(), made.gaps[own].sum(), yardstick
        tallies[seat] = Tally(len(own), *map(float, sums))
    return tallies
