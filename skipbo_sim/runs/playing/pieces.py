"""A piece of a plan's deals, and all that a worker needs to play one."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.contract import Engine
from skipbo_sim.engine.observers import Observer
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError

T = TypeVar("T")

_checked: set[str] = set()  # The supervisors for which this process has played the sample.


class Piece(NamedTuple, Generic[T]):
    deals: range
    result: T
    seconds: float


class Extras(NamedTuple):
    """What sets a batch apart from an ordinary one. All of it can be pickled."""

    observer: Observer | None = None
    engine: Callable[[], Engine] | None = None  # Makes one to use in place of the game's own.
    keeps_moves: bool = False
    # (plan, an ordinary batch): another kind of batch to play in its place.
    instead: Callable[[Plan, Batch], Batch] | None = None


PLAIN = Extras()


def start_of(plan: Plan) -> Array:
    return plan.game.before_the_deal(plan.game.settle_rules(plan.rules, plan.players), plan.players)


def batch_of(plan: Plan, first_deal: int, seatings: Array, extras: Extras = PLAIN) -> Batch:
    game = plan.game
    bots = [player.record(game) for player in plan.load_bots()]
    engine = game.with_its_rules(extras.engine()) if extras.engine else game.engine
    given = engine, start_of(plan), plan.seed, first_deal, bots, seatings, extras.observer
    scorekeeper = plan.with_scorekeeper_loaded().luck.loaded
    loaded = scorekeeper.record(game) if scorekeeper else None
    batch = Batch(*given, keeps_moves=extras.keeps_moves, scorekeeper=loaded)
    return extras.instead(plan, batch) if extras.instead else batch


class Sample(NamedTuple):
    """A few games, as the caller's process played them."""

    first_deal: int
    seatings: Array
    columns: dict[str, Array]

    @classmethod
    def of(cls, batch: Batch, played_by: Supervisor) -> "Sample":
        _checked.add(played_by.name)
        return cls(batch.first_deal, batch.seatings, batch.columns)


@dataclass(frozen=True)
class Job(Generic[T]):
    supervisor: Supervisor
    plan: Plan
    digest: Callable[[Plan, Batch], T]
    extras: Extras
    sample: Sample | None  # Where the user's code can call a library.

    def batch(self, deals: range) -> Batch:
        seatings = self.plan.seatings(deals.start, deals.stop)
        return batch_of(self.plan, deals.start, seatings, self.extras)

    def check_this_process(self) -> None:
        """A library may be of another version in a worker, or set up otherwise."""
        if self.sample and self.supervisor.name not in _checked:
            first_deal, seatings, expected = self.sample
            batch = batch_of(self.plan, first_deal, seatings, self.extras)
            played = self.supervisor.play(self.plan, batch).columns
            if not all(np.array_equal(played[name], expected[name]) for name in expected):
                raise InputError(
                    "The same deal gave another game in a worker process. A library that your"
                    " code calls must have the same version and settings there."
                )
            _checked.add(self.supervisor.name)

    def play(self, deals: range, batch: Batch | None = None) -> Piece[T]:
        self.check_this_process()
        batch = batch or self.batch(deals)
        batch.compile()
        began = time.perf_counter()
        self.supervisor.play(self.plan, batch)
        return Piece(deals, self.digest(self.plan, batch), time.perf_counter() - began)
