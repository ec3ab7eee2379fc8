"""What each decision of a game cost its mover.

The judge's move is the best of several rough values, so its lead over another move is on average
too large: more than twice, in classic. So the judge's values only pick the better move. Its lead is
then measured anew, by playing on from both moves. That cost is as often too low as too high, and
may be below zero.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.judging.lines import ENDS_A_LINE, outcome_of, round_winner, world_of
from skipbo_sim.coach.judging.playing_on import chances_later
from skipbo_sim.coach.judging.ranking import Ranking
from skipbo_sim.coach.tutoring.tutor import tutor_of
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State, View, events_of, winners_of
from skipbo_sim.support.arrays import Array

MOST_WORLDS = 1000  # For one decision.
_FEWEST_WORLDS = 2  # Their spread tells the error.
_USUAL_DOUBTS = 60  # Moves in a usual game that differ from the judge's. More get more playouts.


@dataclass(frozen=True)
class Decisions:
    """Each field has an item for each move of the game."""

    movers: Array  # Seats, from 0.
    had_choice: Array  # Whether the legal moves differed in their chances.
    chances: Array  # The mover's, with the best move.
    gaps: Array  # How far the move was behind the best, by the judge's own values.
    costs: Array  # The chance of winning that it gave away.
    errors: Array  # The standard error of that, from the sampling.
    missed: Array  # Whether it let go of a sure win of the game or the round.
    better: tuple[Move, ...]  # The judge's.


class _Way(NamedTuple):
    """A way to go on: the game's own moves up to `at`, and then the judge's line from `move`."""

    chance: float
    at: int
    ranking: Ranking
    move: Move


def shows_something(after: State) -> bool:
    """Whether the move that led to a state ended the turn, or brought something hidden to light."""
    kinds = set(events_of(after)["kind"].tolist())
    return bool(kinds & ENDS_A_LINE or kinds & tutor_of(after._game).surprises.keys())


def _until_luck(view: View, line: Sequence[Move]) -> Iterator[Move]:
    world = world_of(view)
    for move in line:
        yield move
        world = State(world._game, world._data).apply(move)
        if shows_something(world):
            return


def lead_of(
    better: Sequence[Move], other: Sequence[Move], view: View, judge: Judge, worlds: int, seed: int
) -> tuple[float, float]:
    """By how much the first line's chance of winning is higher, and the standard error of that."""
    first, second = (
        chances_later(view, list(_until_luck(view, line)), judge, worlds, seed)
        for line in (better, other)
    )
    return float((first - second).mean()), float((first - second).std(ddof=1) / worlds**0.5)


def _worlds(gaps: Array, end: State, effort: float) -> Array:
    """How many games to sample for each doubtful move: more for a larger gap. No clock is used."""
    tutor, moves_a_turn = tutor_of(end._game), max(1, end._fields["table"]["moves"] / end.turn)
    turns = end.players * math.ceil(tutor.turns_played_on / end.players)
    length = max(1, len(gaps) / _USUAL_DOUBTS) ** 0.5
    in_all = tutor.moves_played_on * length / (2 * turns * moves_a_turn)
    shares = np.minimum(in_all * gaps**0.5 / (gaps**0.5).sum(), MOST_WORLDS)
    return np.maximum(effort * shares, _FEWEST_WORLDS).astype(int)


def decisions_in(
    states: Sequence[State], moves: Sequence[Move], judge: Judge, effort: float = 1,
    seats: Collection[int] | None = None,
) -> Decisions:  # fmt: skip
    """`states` are those before and after the moves, each with only its last move's events.

    It goes backwards, since a player may have seen further than the judge. Until something hidden
    comes up, a move is worth at least what could be made of the position that the player reached.

    Less `effort` than a review's 1 makes the costs noisier. With none, they are the gaps. If
    `seats` are given, counted from 1, the others' moves aren't looked at.
    """
    chances, gaps, errors = np.zeros((3, len(moves)))
    had_choice, missed = np.zeros((2, len(moves)), bool)
    better, doubts, ways, went_out = list(moves), {}, list[_Way](), False
    house_rules = states[0]._game.house_rules
    for at in reversed(range(len(moves))):
        state, played, after = states[at], moves[at], states[at + 1]
        if shows_something(after):
            has_lost = after.is_over and state.seat not in winners_of(after)
            ways, went_out = [], round_winner(after) == state.seat and not has_lost
        if seats is not None and state.seat not in seats:
            continue
        view = state.view(state.seat)
        ranking = Ranking(view, judge)
        had_choice[at] = len(set(ranking.chances.values())) > 1
        made = max([_Way(ranking.chances[played], at, ranking, played), *ways], key=lambda w: w[0])
        ways, chances[at] = [made], max(made.chance, *ranking.chances.values())
        if played == next(iter(ranking.chances)) or made.chance == 1:
            continue
        best, own = ranking.best, made.ranking.line(made.move)
        goes_out = went_out or (own.wins and best.line.wins)
        missed[at] = best.chance == 1 or (best.line.wins and not goes_out)
        # All ways to go out are as good, whatever the network makes of the table that they leave.
        is_as_good = best.chance <= made.chance or goes_out
        # House rules can tell apart what the game's own can't, such as the order of moves.
        is_the_same = made.at == at and not house_rules and outcome_of(own) == outcome_of(best.line)
        if missed[at] or not (is_as_good or is_the_same):
            gaps[at], better[at] = max(0, best.chance - made.chance), best.move
            doubts[at] = best.line.moves, [*moves[at : made.at], *own.moves], view
            ways = [_Way(best.chance, at, ranking, best.move)]
    costs = gaps.copy()
    if effort and doubts:
        counts = _worlds(gaps[list(doubts)] + 1e-9, states[-1], effort).tolist()
        for (at, doubt), worlds in zip(doubts.items(), counts, strict=True):
            costs[at], errors[at] = lead_of(*doubt, judge, worlds, at)
    movers = np.array([state.seat - 1 for state in states[:-1]], int)
    return Decisions(movers, had_choice, chances, gaps, costs, errors, missed, tuple(better))
