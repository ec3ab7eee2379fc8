"""A closer look at a stored run: its first deals again, with an observer following them."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace

import polars as pl

from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.observers import Observer
from skipbo_sim.runs.format.parts import read_rows, rows_of
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.pieces import Extras
from skipbo_sim.runs.playing.play import play_pieces
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.runs.recording import replayable_failures
from skipbo_sim.runs.replay import check_replayable, check_rows, check_version, play_checked
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.runs.stretches import Stretch, in_threads, stretches
from skipbo_sim.support.arrays import Array, by_field

SAMPLE_GAMES = 200_000
SAMPLE_GAMES_WITH_PLAYOUTS = 1_000
_MOVES_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Observed:
    games: int
    # Each with the blocks along its first axis. Runs of one seed and size share their blocks.
    tallies: dict[str, Array]


def _sample(run: StoredRun) -> list[range]:
    """Its size goes by the plan and not by the clock, so that every machine gives one answer."""
    plan = run.plan
    games = SAMPLE_GAMES_WITH_PLAYOUTS if plan.has_slow_bot else SAMPLE_GAMES
    left = games // plan.games_per_deal
    sample = []
    for part in run.parts:
        if left:
            sample.append(part.deals[:left])
            left -= len(sample[-1])
    return sample


def replayed_deals(run: StoredRun) -> int:
    return sum(map(len, _sample(run)))


def replayed_games(run: StoredRun) -> int:
    return replayed_deals(run) * run.plan.games_per_deal


def _rows_and_tallies(plan: Plan, batch: Batch) -> tuple[pl.DataFrame, dict[str, Array]]:
    return rows_of(plan, batch), by_field(batch.observed)


def _by_the_bots(run: StoredRun, observer: Observer) -> Iterator[dict[str, Array]]:
    check_version(run)
    plan, sample = replace(run.plan.without_luck(), loaded_bots=run.plan.load_bots()), _sample(run)
    stored = pl.concat(read_rows(path) for path in run.paths[: len(sample)])
    extras = Extras(observer)
    with (
        replayable_failures(plan, None if run.temporary else run.folder),
        closing(play_pieces(plan, sample, _rows_and_tallies, run.workers, extras=extras)) as pieces,
    ):
        for deals, (rows, tallies), _ in pieces:
            same_deals = pl.col("deal").is_between(deals.start, deals.stop, closed="left")
            check_rows(run, stored.filter(same_deals), rows)
            yield tallies


def _by_kept_moves(run: StoredRun, observer: Observer) -> Iterator[dict[str, Array]]:
    def follow(stretch: Stretch, supervisor: Supervisor) -> dict[str, Array]:
        batch = replace(stretch.batch(run.plan), observer=observer)
        play_checked(run, stretch.rows, batch, supervisor)
        return by_field(batch.observed)

    check_replayable(run)
    return in_threads(
        follow, stretches(run, _MOVES_AT_ONCE, replayed_deals(run)), run.workers.threads
    )


def _observe(run: StoredRun, observer: Observer) -> Observed:
    totals = dict[str, Array]()
    for tallies in (_by_kept_moves if run.plan.keeps_moves else _by_the_bots)(run, observer):
        totals = {name: totals.get(name, 0) + counts for name, counts in tallies.items()}
    return Observed(replayed_games(run), totals)


def replay_with(observer: Observer, run: StoredRun) -> Observed:
    """Replays once, however many tables ask. Refuses games that don't come out as stored."""
    if observer not in run.memo:
        run.memo[observer] = _observe(run, observer)
    return run.memo[observer]
