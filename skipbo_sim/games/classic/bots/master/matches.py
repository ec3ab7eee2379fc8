"""The chance of winning a match, from the network's chance of winning the round.

A rough model, for the coach and for `search`. Master itself plays each round to win it.
"""

import numpy as np

from skipbo_sim.games.classic.rules import POINTS_FOR_WINNING, POINTS_PER_CARD
from skipbo_sim.games.classic.state import Table
from skipbo_sim.games.shared.race_features import side_stock, side_to_move
from skipbo_sim.native.jit import compiled, inlined

_LEFT = 0.2  # The part of its stock that a side has left when it loses an even round.
# The time to win n rounds has a square root of about sqrt(n), give or take a half. That gives
# these log odds for each unit by which two sides' roots differ.
_PER_ROOT = 2.3


@inlined
def _usual_points(table: Table) -> float:
    dealt = 0
    for seat in range(table.players):
        dealt += table.rules.stock_size[seat]
    return POINTS_FOR_WINNING + POINTS_PER_CARD * _LEFT * dealt * (1 - 1 / table.sides)


@inlined
def _points_if_won_by(table: Table, winner: int) -> float:
    cards, to_play = 0.0, side_stock(table, winner) - 1
    for side in range(table.sides):
        stock = side_stock(table, side) * (side != winner)
        cards += max(stock - (1 - _LEFT) * to_play, _LEFT * stock)
    return POINTS_FOR_WINNING + POINTS_PER_CARD * cards


@inlined
def _chance_if_won_by(table: Table, winner: int) -> float:
    points, mover = _points_if_won_by(table, winner), side_to_move(table)
    ours, everybody, target = 0.0, 0.0, table.rules.target_score
    for side in range(table.sides):
        to_go = max(0.0, target - table.match.scores[side] - points * (side == winner))
        strength = np.exp(-_PER_ROOT * np.sqrt(0.5 + to_go / _usual_points(table)))
        ours, everybody = ours + strength * (side == mover), everybody + strength
    # The further the round has to go, the less sure its points are.
    spread = POINTS_PER_CARD * np.sqrt(max(0, side_stock(table, winner) - 1)) / 2
    to_spare = table.match.scores[winner] + points - target + 0.5
    ends = 0.5 + 0.5 * np.tanh(to_spare / (2 * spread + 0.001))
    return ends * (winner == mover) + (1 - ends) * ours / everybody


@compiled
def chance_of_game(table: Table, of_round: float) -> float:
    if not table.rules.target_score:
        return of_round
    chance = 0.0
    for side in range(table.sides):
        wins = of_round if side == side_to_move(table) else (1 - of_round) / (table.sides - 1)
        chance += wins * _chance_if_won_by(table, side)
    return chance
