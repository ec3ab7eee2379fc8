"""Some deals of a stored run again: from its kept moves, or else by its bots."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
import polars as pl

from skipbo_sim.engine.batch import Batch
from skipbo_sim.runs.format.moves import decode_moves
from skipbo_sim.runs.format.parts import read_rows
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.pieces import start_of
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array

T = TypeVar("T")

OF_A_GAME = "game", "deal", "seed"  # The columns by which games are picked without reading any.


class Stretch(NamedTuple):
    """Whole deals, in order, though not always one after another."""

    rows: pl.DataFrame  # As they are stored.
    moves: Array | None

    def batch(self, plan: Plan) -> Batch:
        deals = np.array(self.rows["deal"].to_numpy()[:: plan.games_per_deal], np.int64)
        bots = [] if self.moves is not None else [one.record(plan.game) for one in plan.load_bots()]
        given = plan.game.engine, start_of(plan), plan.seed, deals[0], bots, plan.seatings_of(deals)
        return Batch(*given, scattered=deals, moves=self.moves)


def _deals_where(plan: Plan, deals: Array, where: pl.Expr) -> Array:
    games = (deals[:, None] * plan.games_per_deal + np.arange(plan.games_per_deal)).ravel()
    numbers = games, games // plan.games_per_deal, np.full(len(games), plan.seed, np.int64)
    wanted = pl.DataFrame(dict(zip(OF_A_GAME, numbers, strict=True))).filter(where)
    return np.unique(wanted["deal"].to_numpy())


def _spans(values: Array, ends: Array, places: Array) -> Array:
    """Of spans that follow one another and have those ends, the ones at some places."""
    starts = np.concatenate([[0], ends[:-1]])
    runs = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1)
    return np.concatenate([values[starts[run[0]] : ends[run[-1]]] for run in runs])


def stretches(
    run: StoredRun, moves_each: int, deals: int, where: pl.Expr | None = None
) -> Iterator[Stretch]:
    """Those of the run's first so many deals in which some game meets `where`, over OF_A_GAME."""
    per_deal = run.plan.games_per_deal
    for part, path in zip(run.parts, run.paths, strict=True):
        if deals <= 0:
            return
        wanted = np.arange(part.start, min(part.stop, part.start + deals), dtype=np.int64)
        deals -= len(wanted)
        wanted = wanted if where is None else _deals_where(run.plan, wanted, where)
        if not len(wanted):
            continue
        rows, places = read_rows(path), wanted - part.start
        tape = decode_moves(run.moves_data(part)) if run.plan.keeps_moves else None
        lengths = rows["moves"].to_numpy().reshape(-1, per_deal).sum(axis=1, dtype=np.int64)
        cuts = np.flatnonzero(np.diff(lengths[places].cumsum() // moves_each)) + 1
        ends = lengths.cumsum()
        for some in np.split(places, cuts):
            games = (some[:, None] * per_deal + np.arange(per_deal)).ravel()
            yield Stretch(rows[games], None if tape is None else _spans(tape, ends, some))


def in_threads(
    work: Callable[[Stretch, Supervisor], T], stretches: Iterable[Stretch], threads: int
) -> Generator[T]:
    """In order. Only a few are worked on ahead, so memory doesn't grow with the run."""
    pool, under_way, supervisor = ThreadPoolExecutor(threads), deque[Future[T]](), Supervisor()
    try:
        for stretch in stretches:
            under_way.append(pool.submit(work, stretch, supervisor))
            if len(under_way) > threads:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        supervisor.stop()
        pool.shutdown(wait=False, cancel_futures=True)
