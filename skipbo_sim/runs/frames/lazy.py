"""A frame of a whole run: replayed a piece at a time on all cores, and checked by its rows."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import polars as pl

from skipbo_sim.bots.players import read_players
from skipbo_sim.engine.batch import Batch
from skipbo_sim.runs.format.parts import rows_of
from skipbo_sim.runs.frames.piece import FRAMES, frame_schema, replayed_piece
from skipbo_sim.runs.plan import read_count
from skipbo_sim.runs.playing.pieces import batch_of
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.runs.replay import check_replayable, check_rows
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.polars_threads import lazy_frame

MOVES_IN_A_PIECE = 250_000  # Bounds the memory, and how long a query takes to stop.
_MOVES_WITH_LISTS = 60_000  # A list takes the room of many numbers.
_MOVES_OF_A_SLOW_BOT = 500


class Piece(NamedTuple):
    rows: pl.DataFrame
    games: int


@dataclass(frozen=True)
class Frame:
    run: StoredRun  # With its bots loaded.
    kind: int
    games: int  # The run's first so many.
    threads: int

    @property
    def schema(self) -> pl.Schema:
        return frame_schema(self.run.plan.game, self.kind)

    def lazy(self) -> pl.LazyFrame:
        return lazy_frame(self._scan, self.schema)

    def pieces(self, names: Sequence[str]) -> Generator[Piece]:
        """In order. Only a few are made ahead, so memory doesn't grow with the run."""
        pool, under_way = ThreadPoolExecutor(self.threads), deque[Future[Piece]]()
        supervisor = Supervisor()
        try:
            for stored, wanted in self._cuts(names):
                under_way.append(pool.submit(self._replay, stored, wanted, names, supervisor))
                if len(under_way) > self.threads:
                    yield under_way.popleft().result()
            while under_way:
                yield under_way.popleft().result()
        finally:
            supervisor.stop()
            pool.shutdown(wait=False, cancel_futures=True)

    def _cuts(self, names: Sequence[str]) -> Iterator[tuple[pl.DataFrame, int]]:
        """The stored rows of some whole deals, and how many of their games are wanted."""
        per_deal, left = self.run.plan.games_per_deal, self.games
        size = _MOVES_OF_A_SLOW_BOT if self.run.plan.has_slow_bot else MOVES_IN_A_PIECE
        if any(kind.is_nested() for name, kind in self.schema.items() if name in names):
            size = min(size, _MOVES_WITH_LISTS)
        for part in self.run.read():
            part = part.head(-(-left // per_deal) * per_deal)
            moves = part["moves"].to_numpy().reshape(-1, per_deal).sum(axis=1, dtype=np.int64)
            firsts = np.unique(moves.cumsum() // size, return_index=True)[1]
            for first, deals in zip(firsts, np.diff(firsts, append=len(moves)), strict=True):
                stored = part.slice(first * per_deal, deals * per_deal)
                yield stored, min(left, len(stored))
                left -= len(stored)
            if left <= 0:
                return

    def _replay(
        self, stored: pl.DataFrame, wanted: int, names: Sequence[str], supervisor: Supervisor
    ) -> Piece:
        plan, first, last = self.run.plan, stored["deal"][0], stored["deal"][-1]

        def play(batch: Batch) -> None:
            check_rows(self.run, stored, rows_of(plan, supervisor.play(plan, batch)))

        batch = batch_of(plan, first, plan.seatings(first, last + 1))
        if wanted == len(stored):
            return Piece(replayed_piece(plan, self.kind, names, batch, stored, play), wanted)
        rows = replayed_piece(plan, self.kind, [*{*names, "game"}], batch, stored, play)
        return Piece(rows.filter(pl.col("game") < stored["game"][wanted]).select(names), wanted)

    def _scan(
        self, names: list[str] | None, predicate: pl.Expr | None, most: int | None, _: int | None
    ) -> Iterator[pl.DataFrame]:
        """What polars calls. With no column, as for a count, the rows would have no length."""
        names = list(self.schema) if names is None else names or ["seat"]
        needed = [
            *dict.fromkeys([*names, *(() if predicate is None else predicate.meta.root_names())])
        ]
        for rows, _games in self.pieces(needed):
            if most is not None:
                rows, most = rows.head(most), most - len(rows)
            yield (rows if predicate is None else rows.filter(predicate)).select(names)
            if most is not None and most <= 0:
                return


def first_games(run: StoredRun, games: object) -> int:
    """How many of its games a frame holds when so many are asked for."""
    run.columns  # noqa: B018 (refuses a run with no games)
    if isinstance(games, Iterable) and not isinstance(games, str):
        raise InputError(
            f"games is a count, as in games=1000 for the first thousand, not {shown(games)}."
            ' To pick games, filter the frame: .filter(pl.col("game").is_in([3, 7])).'
        )
    return run.games if games is None else min(read_count(games), run.games)


def _with_bots_loaded(run: StoredRun, name: str, bots: object) -> StoredRun:
    if bots is not None:
        read_players(run.plan.game, bots)  # A bot that has been read is found by its digest.
    try:
        return replace(run, plan=replace(run.plan, loaded_bots=run.plan.load_bots()))
    except InputError as error:
        way_out = (
            f"Or pass it: run.{name}(bots=my_bot) in Python, or --bots FILE.py:NAME after `export`."
            if bots is None
            else "None of the bots that you passed has the code that it had."
        )
        raise InputError(f"{error}\n{way_out}") from None


def frame_of(run: StoredRun, name: str, games: object = None, bots: object = None) -> Frame:
    """Whatever can be refused is refused here, and not in the middle of a query."""
    count = first_games(run, games)
    run = _with_bots_loaded(run, name, bots)
    check_replayable(run)
    frame = Frame(run, FRAMES[name], count, run.workers.threads)
    list(replace(frame, games=1).pieces(["seat"]))  # Compiles, and shows that play is unchanged.
    return frame
