"""Where each player's chance of winning came from and went, move by move.

A decision costs the gap between the judge's move and the one that was made, from the mover's view.
Luck is the chance after something random, less its average over all that could have come up
instead. So it averages zero however well people play, and however wrong the network is.
"""

from dataclasses import dataclass

import numpy as np

from skipbo_sim.engine.events import ROUND_BEGAN, ROUND_ENDED, SHUFFLED
from skipbo_sim.engine.positions.move import Move
from skipbo_sim.engine.positions.state import State, dealt, events_of
from skipbo_sim.engine.positions.steps import steps_of
from skipbo_sim.engine.streams import MAX_SEED, Stream
from skipbo_sim.lab.coach.judge import Judge
from skipbo_sim.lab.coach.lines import ENDS_A_LINE, follow
from skipbo_sim.lab.coach.saved import SavedGame
from skipbo_sim.lab.coach.tutor import Unknown, tutor_of
from skipbo_sim.support.arrays import Array

SAMPLES = 12_000  # Other outcomes that are tried in a game, shared among its random moments.
_FEWEST, _MOST = 2, 400  # For one of those moments.


@dataclass(frozen=True)
class Account:
    """Arrays are by [position, seat] or [move, seat]. Position 0 is just after the deal."""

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
        """What a mover gives away goes to the others, in proportion to their chances."""
        others = (self.chances[:-1] + 1e-12) * ~self._is_mover
        return self.costs[:, None] * others / others.sum(axis=1, keepdims=True)

    @property
    def unexplained(self) -> Array:
        """By seat."""
        explained = self.luck.sum(axis=0) + (self.play + self.others_play).sum(axis=0)
        return self.chances[-1] - self.start - explained


def _records(states: list[State]) -> Array:
    return np.frombuffer(b"".join(state._data for state in states), states[0]._game.engine.state)


def _kinds(state: State) -> set[int]:
    return set(events_of(state)["kind"].tolist())


def _wins_round(seat: int, after: State) -> bool:
    events = events_of(after)
    return (events["seat"][events["kind"] == ROUND_ENDED][:1] + 1).tolist() == [seat]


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
            reached, goes_out = 0.0, _wins_round(view.seat, after)
        made = max(reached, judge.chance(view, moves[at]))
        best = moves[at] if goes_out else judge.move(view)
        reached = made if best == moves[at] else max(made, judge.chance(view, best))
        # All ways to go out are as good, whatever the network makes of the table that they leave.
        if reached > made and not (has_rounds and follow(view, moves[at], judge).wins):
            costs[at], better[at] = reached - made, best
    return costs, tuple(better)


def _random_moments(states: list[State]) -> dict[int, Unknown]:
    """By move. Whether one counts must not depend on how its luck fell, or the average would."""
    shows = ENDS_A_LINE | set(tutor_of(states[0]._game).surprises)
    moments, waiting, has_draw_pile = {}, set(range(states[0].players)), True
    streams = _records(states)["chance_stream"]["position"]
    for at, after in enumerate(states[1:]):
        kinds = _kinds(after)
        waiting.discard(states[at].seat - 1)
        if kinds & shows or streams[at] != streams[at + 1]:
            moments[at] = Unknown(sorted(waiting) * has_draw_pile, has_draw_pile)
        has_draw_pile &= SHUFFLED not in kinds
        if ROUND_BEGAN in kinds:
            waiting, has_draw_pile = set(range(after.players)), True
    return moments


def _other_ways(
    state: State, unknown: Unknown, move: Move, count: int, random: np.random.Generator
) -> Array:
    """Records of states that no player could have told from this one."""
    copies = np.repeat(_records([state]), count)
    tutor_of(state._game).redeal(copies, unknown, move, random)
    for name in copies.dtype.names or ():
        if copies.dtype[name] == Stream.dtype:
            for part in ("position", "word"):
                copies[name][part] = random.integers(2**64, size=count, dtype=np.uint64)
    return copies


def account_of(
    saved: SavedGame, states: list[State], judge: Judge, samples: int = SAMPLES
) -> Account:
    """`states` are the game's, each with only the events that led to it."""
    game, moves, players = saved.game, saved.moves, len(saved.names)
    random, moments = np.random.default_rng([saved.seed, saved.deal]), _random_moments(states)
    count = int(np.clip(samples // (len(moments) + 1), _FEWEST, _MOST))
    chances, apply = judge.chances(_records(states)), steps_of(game.engine).apply
    seeds = random.integers(MAX_SEED, size=4 * count).tolist()
    deals = judge.chances(_records([dealt(game, saved.rules, players, seed, 0) for seed in seeds]))
    luck, variance = np.zeros_like(chances), deals.var(axis=0, ddof=1) / len(deals)
    luck[0] = chances[0] - deals.mean(axis=0)
    for at, unknown in moments.items():
        before = _other_ways(states[at], unknown, moves[at], count, random)
        after = b"".join(apply(record.tobytes(), moves[at]._code).state for record in before)
        changes = judge.chances(np.frombuffer(after, before.dtype)) - chances[at]
        if unknown.seats:  # What their hands already add to the chances was counted earlier.
            changes -= judge.chances(before, chances[at, states[at].seat - 1]) - chances[at]
        luck[at + 1] = chances[at + 1] - chances[at] - changes.mean(axis=0)
        variance += changes.var(axis=0, ddof=1) / count
    movers = np.array([state.seat - 1 for state in states[:-1]], int)
    judged = judge_moves(states, moves, judge)
    return Account(deals.mean(axis=0), chances, luck, np.sqrt(variance), movers, *judged)
