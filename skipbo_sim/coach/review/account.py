"""Where each player's chance of winning came from and went, move by move.

A decision costs the gap between the judge's move and the one that was made, from the mover's view.
Luck is the chance after something random, less its average over all that could have come up
instead. So it averages zero however well people play, and however wrong the network is.
"""

from dataclasses import dataclass

import numpy as np

from skipbo_sim.coach.judge import Judge, shares_of_the_others
from skipbo_sim.coach.lines import ENDS_A_LINE, chance_with, follow, round_winner
from skipbo_sim.coach.sampling import BATCHES, other_outcomes
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.coach.tutor import Step, tutor_of
from skipbo_sim.engine.contract import is_among_winners
from skipbo_sim.engine.events import DREW, ROUND_BEGAN, ROUND_ENDED, SHUFFLED
from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State, dealt, events_of
from skipbo_sim.support.arrays import Array

SAMPLES = 16_000  # Other outcomes that are tried in a game, shared among its random moments.
_LARGEST_BATCH = 100
_EVENTS_LIKE_A_MOMENT = 100  # In the work that they take.


@dataclass(frozen=True)
class Account:
    """Arrays are by [position, seat] or [move, seat]. Position 0 is just after the deal."""

    sides: int
    start: Array  # By seat: the chance before the deal.
    chances: Array  # By position.
    luck: Array  # By position: in what led to it.
    luck_error: Array  # By seat: the standard error of all its luck, from the sampling.
    movers: Array  # By move.
    costs: Array  # By move: what it cost its mover.
    better: tuple[Move, ...]  # By move: the judge's.

    @property
    def _is_mover(self) -> Array:
        return self.movers[:, None] == np.arange(len(self.start))

    @property
    def play(self) -> Array:
        return 0.0 - self.costs[:, None] * self._is_mover

    @property
    def others_play(self) -> Array:
        """What a mover gives away goes to the other sides by their chances. A partner loses it."""
        gains = shares_of_the_others(self.chances[:-1] + 1e-12, self.movers, self.sides)
        on_its_side = is_among_winners(np.arange(len(self.start)), self.movers[:, None], self.sides)
        return self.costs[:, None] * (gains - (on_its_side & ~self._is_mover))

    @property
    def unexplained(self) -> Array:
        """By seat."""
        explained = self.luck.sum(axis=0) + (self.play + self.others_play).sum(axis=0)
        return self.chances[-1] - self.start - explained


def _records(states: list[State]) -> Array:
    return np.frombuffer(b"".join(state._data for state in states), states[0]._game.engine.state)


def _kinds(state: State) -> set[int]:
    return set(events_of(state)["kind"].tolist())


def judge_moves(
    states: list[State], moves: tuple[Move, ...], judge: Judge
) -> tuple[Array, tuple[Move, ...]]:
    """Each move's cost, and the judge's move. A state holds only the events that led to it.

    It goes backwards, since a player may have seen further than the judge. Until something hidden
    comes up, a move is worth at least what the player went on to make of it.
    """
    game, costs, better = states[0]._game, np.zeros(len(moves)), list(moves)
    shows, has_rounds = ENDS_A_LINE | set(tutor_of(game).surprises), ROUND_ENDED in game.events
    reached, goes_out = 0.0, False
    for at in reversed(range(len(moves))):
        view, after = states[at].view(states[at].seat), states[at + 1]
        if _kinds(after) & shows:
            reached, goes_out = 0.0, round_winner(after) == view.seat
        made = max(reached, chance_with(view, moves[at], judge))
        best = moves[at] if goes_out else judge.move(view)
        reached = made if best == moves[at] else max(made, chance_with(view, best, judge))
        # All ways to go out are as good, whatever the network makes of the table that they leave.
        if reached > made and not (has_rounds and follow(view, moves[at], judge).wins):
            costs[at], better[at] = reached - made, best
    return costs, tuple(better)


def _random_moments(states: list[State]) -> dict[int, set[int]]:
    """By move: the seats on whose hands no decision so far can have depended.

    Whether a move counts must not depend on how its luck fell, or the average would.
    """
    shows = ENDS_A_LINE | set(tutor_of(states[0]._game).surprises)
    moments, waiting, is_remade = {}, set(range(states[0].players)), False
    streams = _records(states)["chance_stream"]["position"]
    for at, after in enumerate(states[1:]):
        kinds = _kinds(after)
        waiting.discard(states[at].seat - 1)
        if kinds & shows or streams[at] != streams[at + 1]:
            moments[at] = set() if is_remade else set(waiting)
        events, is_remade = events_of(after), is_remade or SHUFFLED in kinds
        # Having to draw out of turn can show what a hand lacks.
        waiting -= set(events["seat"][events["kind"] == DREW].tolist())
        if ROUND_BEGAN in kinds:
            waiting, is_remade = set(range(after.players)), False
    return moments


def account_of(
    saved: SavedGame, states: list[State], judge: Judge, samples: int = SAMPLES
) -> Account:
    """`states` are the game's, each with only the events that led to it."""
    game, moves, players = saved.game, saved.moves, len(saved.names)
    random, moments = np.random.default_rng([saved.seed, saved.deal]), _random_moments(states)
    work = 1 + len(moments) + sum(len(events_of(one)) for one in states) // _EVENTS_LIKE_A_MOMENT
    copies = BATCHES * int(np.clip(samples // work // BATCHES, 1, _LARGEST_BATCH))
    chances, seeds = judge.chances(_records(states)), random.integers(MAX_SEED, size=4 * copies)
    openings = [dealt(game, saved.rules, players, seed, 0) for seed in seeds.tolist()]
    deals = judge.chances(_records(openings))
    luck, variance = np.zeros_like(chances), deals.var(axis=0, ddof=1) / len(deals)
    luck[0] = chances[0] - deals.mean(axis=0)
    for at, waiting in moments.items():
        kept = sum(1 << seat for seat in range(players) if seat not in waiting)
        before, after = other_outcomes(states[at], moves[at], kept, copies, random)
        others = judge.chances(after)
        if waiting:  # What their hands add to the chances already was counted earlier.
            others -= judge.chances(before, chances[at, states[at].seat - 1]) - chances[at]
        by_batch = others.reshape(BATCHES, -1, players).mean(axis=1)
        luck[at + 1] = chances[at + 1] - by_batch.mean(axis=0)
        variance += by_batch.var(axis=0, ddof=1) / BATCHES
    movers = np.array([state.seat - 1 for state in states[:-1]], int)
    # Only now, since luck must compare like with like: the judge takes some gambles for sure wins.
    for at in np.flatnonzero(chances[np.arange(len(moves)), movers] == 1).tolist():
        view = states[at].view(states[at].seat)
        chance = chance_with(view, judge.move(view), judge)
        chances[at] = judge.chances(_records([states[at]]), chance)[0]
    judged = judge_moves(states, moves, judge)
    sides = game.sides(saved.rules, players)
    return Account(sides, deals.mean(axis=0), chances, luck, np.sqrt(variance), movers, *judged)


@dataclass(frozen=True)
class Mistake:
    index: int  # Of the move, from 0, and so of the position before it.
    turn: int
    played: Move
    better: Move
    played_words: str
    better_words: str
    better_turn: tuple[Step, ...]  # The better move, and how to go on.
    better_turn_words: str
    cost: float  # In chance of winning.
    reason: str


@dataclass(frozen=True)
class Stroke:
    """Of luck, good or bad."""

    index: int  # Of the position that it led to.
    luck: float
    words: str
