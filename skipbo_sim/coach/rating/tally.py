"""What one game adds to a player's rating.

A mistake costs more in a short game than in a long one, and nothing once the game is decided. So
the level goes by the player's shortfall: what their moves lost, as a multiple of what two weak
bots would have lost in the very same positions.
"""

import hashlib
import json
import math
from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

from skipbo_sim.bots.players import read_player
from skipbo_sim.bots.versions import identity_of
from skipbo_sim.coach.judging.decisions import decisions_in, shows_something
from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.engine.game import Game
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State

JUDGE, YARDSTICKS = "master", ("greedy", "casual(overlooks=0)")
EFFORT = 0.1  # Of a review's. A rating sums many decisions, so each needs fewer playouts.
_DECIDED = 0.005  # Closer to a loss or a win than this, the network's values are too rough.


class Tally(NamedTuple):
    """What one player did in one game."""

    moves: int
    gap: float  # How far they were behind the best at the judge's first sight, each by `_size`.
    yardstick: float  # The same for the moves that the YARDSTICKS would have made, on average.
    decisions: int = 0  # The moves with a real choice.
    cost: float = 0  # The chance of winning that those gave away, as a review finds it.


def judge_digest(game: Game) -> str:
    """It changes with the bots that a Tally rests on."""
    identities = [identity_of(game, read_player(game, bot)) for bot in (JUDGE, *YARDSTICKS)]
    return hashlib.sha256(json.dumps(identities, sort_keys=True).encode()).hexdigest()[:16]


def _log_odds(chance: float) -> float:
    """In log odds, a mistake weighs the same whether the player leads or trails."""
    chance = min(max(chance, _DECIDED), 1 - _DECIDED)
    return math.log(chance / (1 - chance))


def _size(log_odds_lost: float) -> float:
    """The square root, so that one blunder doesn't decide the level of ten games."""
    return math.sqrt(log_odds_lost)


def _first_sight(states: list[State], moves: Sequence[Move], judge: Judge, seat: int) -> Tally:
    """A Tally without playouts. It goes backwards, for the same reason as `decisions_in`."""
    made, gap, yardstick, reached = 0, 0.0, 0.0, -math.inf
    for at in reversed(range(len(moves))):
        if states[at].seat != seat:
            continue
        view, played = states[at].view(seat), moves[at]
        best, usual = judge.move(view), [view.ask(bot) or played for bot in YARDSTICKS]
        values = {move: _log_odds(judge.chance(view, move)) for move in {played, best, *usual}}
        if not shows_something(states[at + 1]):
            values[played] = max(values[played], reached)
        reached = max(values.values())
        made, gap = made + 1, gap + _size(reached - values[played])
        yardstick += fmean(_size(reached - values[move]) for move in usual)
    return Tally(made, gap, yardstick)


def tallies_of(
    saved: SavedGame, seats: Collection[int] | None = None, *, with_costs: bool = True
) -> dict[int, Tally]:
    """By seat, from 1. A level needs no costs, which take most of the time."""
    seats = range(1, len(saved.names) + 1) if seats is None else seats
    states = list(saved.states().without_history())
    judge = Judge(states[0].view(1), JUDGE).quick
    tallies = {seat: _first_sight(states, saved.moves, judge, seat) for seat in seats}
    if with_costs:
        found = decisions_in(states, saved.moves, judge, EFFORT, seats)
        for seat in seats:
            own = found.had_choice & (found.movers == seat - 1)
            cost = float(found.costs[own].sum())
            tallies[seat] = tallies[seat]._replace(decisions=int(own.sum()), cost=cost)
    return tallies
