"""Training a scorekeeper for some bots and rules. It is the same for any number of jobs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from skipbo_sim.bots.network.files import Network, aligned
from skipbo_sim.bots.network.weights import rules_that_matter
from skipbo_sim.engine.batch import Batch
from skipbo_sim.lab.training.descent import as_floats
from skipbo_sim.lab.training.lessons import Lessons, untrained
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.pieces import Extras, start_of
from skipbo_sim.runs.store import Store
from skipbo_sim.scorekeeping.scorecard import MOVED_SIDES, Scorecard
from skipbo_sim.scorekeeping.scorekeepers import loaded, scorecard_of
from skipbo_sim.support.arrays import Array

_MOVES_IN_A_LESSON = 12_000
_FIRST_RATE = 0.1  # It then falls evenly to zero.
_GENTLE = 0.3  # So much of that is enough for one that is trained already.
_ONE_KEPT_BACK_IN = 5


def _tape(plan: Plan, batch: Batch) -> tuple[Array, Array]:
    return batch.moves, batch.columns["moves"].copy()


def _games_of(store: Store, plan: Plan) -> list[Batch]:
    """Played, and cut anew into batches that play back their moves. Its seats are fixed."""
    pieces = store.play(plan, range(plan.deals), _tape, Extras(keeps_moves=True))
    moves, lengths = map(np.concatenate, zip(*pieces, strict=True))
    starts = np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
    size, batches = max(1, int(_MOVES_IN_A_LESSON / max(lengths.mean(), 100))), []
    for first in range(0, plan.deals, size):
        last = min(first + size, plan.deals)
        seatings, tape = plan.seatings(first, last), moves[starts[first] : starts[last]]
        batches.append(
            Batch(plan.game.engine, start_of(plan), plan.seed, first, [], seatings, moves=tape)
        )
    return batches


def _teach(lessons: Lessons, batches: Sequence[Batch], passes: int, rate: float) -> None:
    shuffled = np.random.default_rng(0).permutation
    order = [place for _ in range(passes) for place in shuffled(len(batches))]
    for done, place in enumerate(order):
        lessons.learn_from(batches[place], rate * (1 - done / len(order)))


def _error_left(card: Scorecard, rows: Array, batches: Sequence[Batch]) -> float:
    """The sum of the squares of won less luck. The means that this includes don't depend on it."""
    total = 0.0
    for games in batches:
        again = replace(games, scorekeeper=loaded(card, rows))
        again.play()
        total += np.square(again.won - again.luck).sum()
    return total


def _network(plans: Sequence[Plan], rows: Array) -> Network:
    game = plans[0].game
    tables = [(one.players, rules_that_matter(game, one.rules, one.players)) for one in plans]
    return Network(game.name, scorecard_of(game).features.declared, tuple(tables), rows)


def new_scorekeeper(store: Store, plans: Sequence[Plan], passes: int) -> Network:
    """From nothing, going through the plans' games so many times."""
    card = scorecard_of(plans[0].game)
    first = untrained(card, plans[0].seed)
    lessons = Lessons(card, aligned(first), plans[0].seed)
    _teach(lessons, [one for plan in plans for one in _games_of(store, plan)], passes, _FIRST_RATE)
    lessons.weights[lessons.weights == first] = 0  # What it never met stays without effect.
    return _network(plans, lessons.rows)


def adapted_scorekeeper(store: Store, plans: Sequence[Plan], start: Network) -> Network:
    """`start`, trained on if that does better in some of the plans' games that are kept back."""
    card = scorecard_of(plans[0].game)
    batches = [one for plan in plans for one in _games_of(store, plan)]
    kept_back, rows = batches[::_ONE_KEPT_BACK_IN], aligned(start.rows_for(card.features))
    del batches[::_ONE_KEPT_BACK_IN]
    lessons = Lessons(card, as_floats(rows, MOVED_SIDES), plans[0].seed)
    _teach(lessons, batches, 1, _FIRST_RATE * _GENTLE)
    best = min(rows, lessons.rows, key=lambda one: _error_left(card, one, kept_back))
    return _network(plans, best)
