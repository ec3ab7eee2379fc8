"""From a shortfall to a level, by what `python -m benchmarks.levels measure` found for each."""

import functools
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from skipbo_sim.bots.network.levels import TOP_LEVEL
from skipbo_sim.bots.network.weights import network_bot
from skipbo_sim.coach.rating.tally import tallies_of
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.engine.game import Game
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError

FEWEST_MOVES = 10  # For a level.


class Scale(NamedTuple):
    judge: str  # The `judge_digest` that it was measured with.
    shortfalls: list[float]  # Of each level, from level 1. They fall.
    # One game of so many `moves` puts a level within `reach` of itself, 95 times in 100.
    moves: int
    reach: float

    def level_at(self, shortfall: Array) -> Array:
        return np.interp(shortfall, self.shortfalls[::-1], np.arange(TOP_LEVEL, 0, -1))

    def levels_for(self, shortfall: Estimate) -> Estimate:
        return Estimate(*map(self.level_at, (shortfall.value, shortfall.high, shortfall.low)))

    def reach_of_one_game(self, moves: int) -> float:
        return self.reach * (self.moves / moves) ** 0.5


def scale_file(game: Game) -> Path:
    return network_bot(game).shipped / "levels.json"


@functools.cache
def scale_of(game: Game) -> Scale:
    if not scale_file(game).is_file():
        raise InputError(f"{game.title} has no measured levels, so its games can't be rated.")
    return Scale(**json.loads(scale_file(game).read_bytes()))


class Level(NamedTuple):
    value: int
    low: int
    high: int


def level_in(saved: SavedGame, seat: int) -> Level | None:
    """Of one game, with the levels that play such a game. None if it has too few moves."""
    if not scale_file(saved.game).is_file():
        return None
    tally, scale = tallies_of(saved, [seat], with_costs=False)[seat], scale_of(saved.game)
    if tally.moves < FEWEST_MOVES or not tally.yardstick:
        return None
    level = scale.level_at(tally.gap / tally.yardstick)
    reach = scale.reach_of_one_game(tally.moves)
    ends = np.clip([level, level - reach, level + reach], 1, TOP_LEVEL)
    return Level(*map(round, ends.tolist()))
