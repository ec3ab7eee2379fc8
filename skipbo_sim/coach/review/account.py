"""Where each player's chance of winning came from and went: luck, own play and the others' play."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from skipbo_sim.coach.judging.decisions import Decisions, decisions_in
from skipbo_sim.coach.judging.judge import Judge, shares_of_the_others
from skipbo_sim.coach.review.luck import Luck, luck_in
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.engine.contract import is_among_winners
from skipbo_sim.positions.state import State, dealt
from skipbo_sim.scorekeeping.scorekeepers import Scorekeeper
from skipbo_sim.support.arrays import Array

_DEALS_FOR_THE_START = 400  # They tell it to within about 1%.


class Parts(NamedTuple):
    """Of one seat's result. The first five add up to the last."""

    start: float
    luck: float
    play: float
    others_play: float
    unexplained: float  # Luck that the scorekeeper doesn't see, and the judge's errors.
    result: float


def shared_out(costs: Array, movers: Array, chances: Array, sides: int) -> Array:
    """By [move, seat]: what the mover gave away, to the other sides by their `chances`.

    A partner loses it too.
    """
    seats, mover = np.arange(chances.shape[1]), movers[:, None]
    is_partner = is_among_winners(seats, mover, sides) & (seats != mover)
    return costs[:, None] * (shares_of_the_others(chances + 1e-12, movers, sides) - is_partner)


@dataclass(frozen=True)
class Account:
    """Arrays are by [position, seat] or [move, seat]. Position 0 is just after the deal."""

    sides: int
    start: Array  # By seat: the judge's chance, on average over deals.
    chances: Array  # The judge's, by position.
    luck: Luck
    decisions: Decisions

    @property
    def play(self) -> Array:
        is_mover = self.decisions.movers[:, None] == np.arange(self.chances.shape[1])
        return 0.0 - self.decisions.costs[:, None] * is_mover

    @property
    def others_play(self) -> Array:
        made = self.decisions
        return shared_out(made.costs, made.movers, self.chances[:-1], self.sides)

    def parts(self, seat: int) -> Parts:
        """The seat counts from 1."""
        start, result = float(self.start[seat - 1]), float(self.chances[-1, seat - 1])
        luck, play, others = (
            float(part[:, seat - 1].sum())
            for part in (self.luck.strokes, self.play, self.others_play)
        )
        return Parts(start, luck, play, others, result - start - luck - play - others, result)


def _chances(states: Sequence[State], judge: Judge) -> Array:
    data = b"".join(state._data for state in states)
    return judge.chances(np.frombuffer(data, states[0]._game.engine.state))


def _start(saved: SavedGame, judge: Judge) -> Array:
    """The same for all games at such a table."""
    table = saved.game, saved.rules, len(saved.names)
    openings = [dealt(*table, 0, deal) for deal in range(_DEALS_FOR_THE_START)]
    return _chances(openings, judge.quick).mean(axis=0)


def account_of(
    saved: SavedGame, states: Sequence[State], judge: Judge, scorekeeper: Scorekeeper,
    effort: float = 1,
) -> Account:  # fmt: skip
    """`states` are the game's, each with only the events that led to it.

    Less `effort` than a review's 1 adds noise to the cost of play, and no bias.
    """
    return Account(
        saved.game.sides(saved.rules, len(saved.names)),
        _start(saved, judge),
        _chances(states, judge),
        luck_in(saved, states, scorekeeper),
        decisions_in(states, saved.moves, judge, effort),
    )
