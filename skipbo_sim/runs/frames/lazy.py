"""A frame of a whole run: replayed a piece at a time on all cores, and checked by its rows."""

import functools
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import polars as pl

from skipbo_sim.bots.players import read_players
from skipbo_sim.runs.frames.piece import FRAMES, frame_schema, replayed_piece
from skipbo_sim.runs.plan import read_count
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.runs.replay import check_replayable, play_checked
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.runs.stretches import OF_A_GAME, Stretch, in_threads, stretches
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.polars_threads import lazy_frame

MOVES_IN_A_PIECE = 250_000  # Bounds the memory, and how long a query takes to stop.
_MOVES_WITH_LISTS = 60_000  # A list takes the room of many numbers.
_MOVES_OF_A_SLOW_BOT = 500


class Piece(NamedTuple):
    rows: pl.DataFrame
    games: int


def _on_games(predicate: pl.Expr) -> pl.Expr | None:
    """What a filter asks of the games themselves, if that must hold whatever else it asks."""
    if set(predicate.meta.root_names()) <= set(OF_A_GAME):
        return predicate
    parts = predicate.meta.pop()
    if len(parts) != 2 or not predicate.meta.eq(parts[1] & parts[0]):
        return None
    found = [part for part in map(_on_games, parts) if part is not None]
    return pl.all_horizontal(found) if found else None


@dataclass(frozen=True)
class Frame:
    run: StoredRun  # With its bots loaded, unless it keeps its moves.
    kind: int
    games: int  # The run's first so many.
    threads: int
    advance: Callable[[int], object] | None = None  # Is told of the games that a query has read.

    @property
    def schema(self) -> pl.Schema:
        return frame_schema(self.run.plan.game, self.kind)

    def lazy(self) -> pl.LazyFrame:
        return lazy_frame(self._scan, self.schema)

    @property
    def _last_game(self) -> int:
        """A partial run may have gaps."""
        per_deal, left = self.run.plan.games_per_deal, self.games
        for part in self.run.parts:
            last = part.start * per_deal + left - 1
            left -= len(part.deals) * per_deal
            if left <= 0:
                break
        return last

    def pieces(self, names: Sequence[str], where: pl.Expr | None = None) -> Generator[Piece]:
        """In order. They may leave out games that `where`, over OF_A_GAME, is not true of."""
        plan, size = self.run.plan, MOVES_IN_A_PIECE
        if plan.has_slow_bot and not plan.keeps_moves:
            size = _MOVES_OF_A_SLOW_BOT
        if any(kind.is_nested() for name, kind in self.schema.items() if name in names):
            size = min(size, _MOVES_WITH_LISTS)
        wanted = stretches(self.run, size, -(-self.games // plan.games_per_deal), where)
        replay = functools.partial(self._replay, names, self._last_game)
        return in_threads(replay, wanted, self.threads)

    def _replay(
        self, names: Sequence[str], last_game: int, stretch: Stretch, supervisor: Supervisor
    ) -> Piece:
        plan, stored = self.run.plan, stretch.rows
        play = functools.partial(play_checked, self.run, stored, supervisor=supervisor)
        given, games = (stretch.batch(plan), stored, play), int((stored["game"] <= last_game).sum())
        if games == len(stored):
            return Piece(replayed_piece(plan, self.kind, names, *given), games)
        rows = replayed_piece(plan, self.kind, [*{*names, "game"}], *given)
        return Piece(rows.filter(pl.col("game") <= last_game).select(names), games)

    def _scan(
        self, names: list[str] | None, predicate: pl.Expr | None, most: int | None, _: int | None
    ) -> Iterator[pl.DataFrame]:
        """What polars calls. With no column, as for a count, the rows would have no length."""
        names = list(self.schema) if names is None else names or ["seat"]
        needed = [
            *dict.fromkeys([*names, *(() if predicate is None else predicate.meta.root_names())])
        ]
        where = None if predicate is None or most is not None else _on_games(predicate)
        for rows, games in self.pieces(needed, where):
            if self.advance:
                self.advance(games)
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


def with_bots_loaded(run: StoredRun, example: str, bots: object) -> StoredRun:
    if bots is not None:
        read_players(run.plan.game, bots)  # A bot that has been read is found by its digest.
    try:
        return replace(run, plan=replace(run.plan, loaded_bots=run.plan.load_bots()))
    except InputError as error:
        way_out = (
            f"Or pass it: {example} in Python, or --bots FILE.py:NAME in the command."
            if bots is None
            else "None of the bots that you passed has the code that it had."
        )
        raise InputError(f"{error}\n{way_out}") from None


def frame_of(run: StoredRun, name: str, games: object = None, bots: object = None) -> Frame:
    """Whatever can be refused is refused here, and not in the middle of a query."""
    count = first_games(run, games)
    if run.plan.keeps_moves:
        for part in run.parts:
            if part.name not in run.moves_files:
                run.moves_data(part)  # Refuses the run, since these are missing.
    else:
        run = with_bots_loaded(run, f"run.{name}(bots=my_bot)", bots)
    check_replayable(run)
    frame = Frame(run, FRAMES[name], count, run.workers.threads)
    list(replace(frame, games=1).pieces(["seat"]))  # Compiles, and shows that play is unchanged.
    return frame
