"""Playing a plan's deals in pieces, in parallel."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import takewhile
from typing import TypeVar

from joblib import delayed

from skipbo_sim.bots.players import Player, unnamed
from skipbo_sim.bots.versions import is_slow_by_design
from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.game import Game
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.pieces import PLAIN, Extras, Job, Piece, Sample, batch_of
from skipbo_sim.runs.playing.plain import PlainPlay
from skipbo_sim.runs.playing.progress import progress
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.support.arrays import Array

T = TypeVar("T")

MAX_PIECE_GAMES, _MAX_PIECE_MOVES = 1 << 17, 1 << 23  # These bound a worker's memory.
# A piece takes about an eighth of the time so far, within these, which bounds what a kill loses.
_SHORTEST, _USUAL, _LONGEST = 0.03, 0.5, 30.0
_SECONDS_TO_MEASURE = 0.001


def _measure_pace(
    supervisor: Supervisor, plan: Plan, deals: range, extras: Extras
) -> tuple[float, Batch]:
    """Deals a second, and the few games that say so. Compiles ahead of the workers."""
    seatings = plan.seatings(deals.start, min(deals.stop, deals.start + 1024))
    for some in (seatings[:1, :1], *(seatings[: 4**n] for n in range(1, 6))):
        batch = batch_of(plan, deals.start, some, extras)
        batch.compile()
        began = time.perf_counter()
        supervisor.play(plan, batch)
        seconds = time.perf_counter() - began
        if seconds > _SECONDS_TO_MEASURE or some.size == seatings.size:
            break
    return batch.games / plan.games_per_deal / seconds, batch


def _runs_plain_python(plan: Plan) -> bool:
    """Once it has been loaded."""
    bots, game = map(unnamed, plan.load_bots()), plan.game
    is_plain = any(hasattr(bot, "is_plain") and bot.is_plain(game) for bot in bots)
    if game.house_rules and not is_plain:
        from skipbo_sim.house.loading import has_plain_rule  # Slow to import.

        is_plain = has_plain_rule(game)
    return is_plain


class _Cutter:
    """Cuts deals into pieces. The cuts follow the pace of play, and never change a game."""

    def __init__(self, gaps: Sequence[range], pace: float, most: int, workers: int) -> None:
        self._gaps, self.left, self.pace = gaps, sum(map(len, gaps)), pace
        self._most, self._workers = most, workers
        self._began = time.monotonic()

    def __iter__(self) -> Iterator[range]:
        for gap in self._gaps:
            while gap:
                seconds = min(max((time.monotonic() - self._began) / 8, _USUAL), _LONGEST)
                size = min(self.pace * seconds, self._most)
                if self._workers > 1:  # Shorter toward the end, so that all finish together.
                    size = min(size, max(self.left / (2 * self._workers), self.pace * _SHORTEST))
                piece = gap[: max(1, int(size))]
                gap, self.left = gap[len(piece) :], self.left - len(piece)
                yield piece


def play_pieces(
    plan: Plan,
    gaps: Sequence[range],
    digest: Callable[[Plan, Batch], T],
    workers: Workers,
    *,
    ordered: bool = False,
    extras: Extras = PLAIN,
) -> Generator[Piece[T]]:
    """Play the deals in `gaps`, and yield what `digest`, run by the worker, makes of each batch.

    Close the generator to stop early.
    """
    if not gaps:
        return
    plan = plan.with_scorekeeper_loaded()  # Another machine may not have its file.
    supervisor, processes, done, shown = Supervisor(), workers.processes, 0, 0
    total = sum(map(len, gaps)) * plan.games_per_deal

    def work() -> Iterator[Piece[T]]:
        pace, sample = _measure_pace(supervisor, plan, gaps[0], extras)
        moves = int(sample.columns["moves"].mean()) + 1 if extras.keeps_moves else 1
        most = min(MAX_PIECE_GAMES, _MAX_PIECE_MOVES // moves) // plan.games_per_deal
        cutter, is_plain = _Cutter(gaps, pace, most, at_once), _runs_plain_python(plan)
        cuts = takewhile(lambda _: not supervisor.stopped, cutter)
        if is_plain:  # A worker could not find a notebook's bot by itself.
            loaded = replace(plan, loaded_bots=plan.load_bots())
            job = Job(supervisor, loaded, digest, extras, Sample.of(sample, supervisor))
        else:
            job = Job(supervisor, plan, digest, extras, None)
        # Beside a bot with playouts, Python's share is too small to count.
        if is_plain and processes and not plan.has_slow_bot:
            cutter.pace /= 4  # A short first piece soon tells whether workers will pay.
            pieces = plain.pieces(job, cuts, lambda: cutter.left)
        else:
            pieces = parallel(delayed(job.play)(deals) for deals in cuts)
        for piece in pieces:
            cutter.pace = len(piece.deals) / piece.seconds
            yield piece

    def show_progress() -> None:
        nonlocal shown
        more = max(0, done + supervisor.games_under_way - shown)
        advance(more)
        shown += more

    with (
        workers.reached() as workers,
        workers.stopping(supervisor.stop),
        workers.pool(ordered=ordered) as (parallel, at_once),
        closing(PlainPlay(processes, ordered=ordered)) as plain,
        closing(supervisor.results(work, show_progress)) as pieces,
        progress(total) as advance,
    ):
        for piece in pieces:
            done += len(piece.deals) * plan.games_per_deal
            yield piece


def plays_slowly(game: Game, bots: Sequence[Player]) -> bool:
    """Whether one has a network or playouts, or runs as plain Python. This may compile them."""
    if any(is_slow_by_design(game, bot) for bot in bots):
        return True
    users = [bot for bot in map(unnamed, bots) if hasattr(bot, "is_plain")]
    list(Supervisor().results(lambda: (bot.record(game) for bot in users)))
    return any(bot.is_plain(game) for bot in users)


def play_here(plan: Plan, first_deal: int, seatings: Array) -> Batch:
    """One small batch, which Ctrl-C can stop."""
    supervisor = Supervisor()
    (batch,) = supervisor.results(
        lambda: [supervisor.play(plan, batch_of(plan, first_deal, seatings))]
    )
    return batch
