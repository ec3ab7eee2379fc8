"""What each decision of a game cost its mover."""

from dataclasses import dataclass

import numpy as np

from skipbo_sim.coach.advice.choices import choices_of
from skipbo_sim.coach.judge import Judge
from skipbo_sim.coach.review.account import judge_moves
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.positions.move import Move
from skipbo_sim.support.arrays import Array


@dataclass(frozen=True)
class Decisions:
    """All are by move."""

    movers: Array  # Seats, from 0.
    had_choice: Array  # Whether there were moves that don't come to the same.
    gaps: Array  # How far the move's chance was behind the best, at the judge's first sight.
    costs: Array  # The chance of winning that it gave away.
    better: tuple[Move, ...]  # The judge's.


def decisions_of(saved: SavedGame, judge: object = "master", effort: float = 1) -> Decisions:
    states = list(saved.states().without_history())
    costs, better = judge_moves(states, saved.moves, Judge(states[0].view(1), judge))
    movers = np.array([state.seat - 1 for state in states[:-1]], int)
    had_choice = np.array([len(choices_of(state)) > 1 for state in states[:-1]], bool)
    return Decisions(movers, had_choice, costs, costs, better)
