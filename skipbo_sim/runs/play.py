"""Playing a plan's deals in pieces, in parallel."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, takewhile
from typing import Generic, NamedTuple, TypeVar

from joblib import delayed

from skipbo_sim.bots.players import unnamed
from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.contract import Engine
from skipbo_sim.engine.observers import Observer
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.processes import Processes
from skipbo_sim.runs.progress import progress
from skipbo_sim.runs.supervisor import Supervisor
from skipbo_sim.runs.workers import Workers
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.messages import say

T = TypeVar("T")

MAX_PIECE_GAMES = 1 << 17  # Bounds a worker's memory.
# A piece takes about an eighth of the time so far, within these, which bounds what a kill loses.
_SHORTEST, _USUAL, _LONGEST = 0.03, 0.5, 30.0
_SECONDS_TO_MEASURE = 0.001


class Piece(NamedTuple, Generic[T]):
    deals: range
    result: T
    seconds: float


class Extras(NamedTuple):
    """What sets a batch apart from an ordinary one. All of it can be pickled."""

    observer: Observer | None = None
    engine: Callable[[], Engine] | None = None  # Makes one to use in place of the game's own.


PLAIN = Extras()


def batch_of(plan: Plan, first_deal: int, seatings: Array, extras: Extras = PLAIN) -> Batch:
    game = plan.game
    start = game.before_the_deal(game.settle_rules(plan.rules, plan.players), plan.players)
    bots = [player.record(game) for player in plan.load_bots()]
    engine = game.with_its_rules(extras.engine()) if extras.engine else game.engine
    return Batch(engine, start, plan.seed, first_deal, bots, seatings, extras.observer)


def _play_piece(
    player: Supervisor | Processes,
    plan: Plan,
    deals: range,
    digest: Callable[[Plan, Batch], T],
    extras: Extras,
) -> Piece[T]:
    recipe = partial(batch_of, plan, deals.start, plan.seatings(deals.start, deals.stop), extras)
    batch = recipe()
    batch.compile()
    began = time.perf_counter()
    if isinstance(player, Processes):
        began += player.play(plan, batch, recipe)
    else:
        player.play(plan, batch)
    return Piece(deals, digest(plan, batch), time.perf_counter() - began)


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
    """Once it has been loaded. Beside a bot with playouts, Python's share is too small to count."""
    bots, game = map(unnamed, plan.load_bots()), plan.game
    is_plain = any(hasattr(bot, "is_plain") and bot.is_plain(game) for bot in bots)
    if game.house_rules and not is_plain:
        from skipbo_sim.house.loading import has_plain_rule  # Slow to import.

        is_plain = has_plain_rule(game)
    return is_plain and not plan.has_slow_bot


class _Cutter:
    """Cuts deals into pieces. The cuts follow the pace of play, and never change a game."""

    def __init__(self, plan: Plan, pace: float, workers: int) -> None:
        self.pace = pace
        self._most, self._workers = MAX_PIECE_GAMES // plan.games_per_deal, workers
        self._began = time.monotonic()

    def pieces(self, gaps: Sequence[range]) -> Iterator[range]:
        left = sum(map(len, gaps))
        for gap in gaps:
            while gap:
                seconds = min(max((time.monotonic() - self._began) / 8, _USUAL), _LONGEST)
                size = min(self.pace * seconds, self._most)
                if self._workers > 1:  # Shorter toward the end, so that all finish together.
                    size = min(size, max(left / (2 * self._workers), self.pace * _SHORTEST))
                piece = gap[: max(1, int(size))]
                gap, left = gap[len(piece) :], left - len(piece)
                yield piece


@contextmanager
def _stopping_elsewhere(supervisor: Supervisor, workers: Workers) -> Iterator[None]:
    try:
        yield
    except BaseException:
        for sentence in chain.from_iterable(workers.on_other_machines(supervisor.stop)):
            say(sentence)
        raise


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
    supervisor, done, shown = Supervisor(), 0, 0
    total = sum(map(len, gaps)) * plan.games_per_deal

    def work() -> Iterator[Piece[T]]:
        pace, sample = _measure_pace(supervisor, plan, gaps[0], extras)
        cutter, left = _Cutter(plan, pace, at_once), total // plan.games_per_deal
        cuts = takewhile(lambda _: not supervisor.stopped, cutter.pieces(gaps))
        task, sent = delayed(_play_piece), plan
        player: Supervisor | Processes = supervisor
        if processes.most > 1 and _runs_plain_python(plan):
            player, sent = processes, replace(plan, loaded_bots=plan.load_bots())
        for piece in parallel(task(player, sent, deals, digest, extras) for deals in cuts):
            cutter.pace, left = len(piece.deals) / piece.seconds, left - len(piece.deals)
            if player is processes:
                trial = partial(batch_of, sent, sample.first_deal, sample.seatings, extras)
                pace = max(pace, cutter.pace)  # A slow piece may have been compiling.
                processes.add_workers(len(piece.deals) / pace, left / pace, trial, sample)
            yield piece

    def show_progress() -> None:
        nonlocal shown
        more = max(0, done + supervisor.games_under_way - shown)
        advance(more)
        shown += more

    with (
        workers.reached() as workers,
        _stopping_elsewhere(supervisor, workers),
        workers.pool(ordered=ordered) as (parallel, at_once),
        Processes(supervisor, workers.processes) as processes,
        closing(supervisor.results(work, show_progress)) as pieces,
        progress(total) as advance,
    ):
        for piece in pieces:
            done += len(piece.deals) * plan.games_per_deal
            yield piece


def play_here(plan: Plan, first_deal: int, seatings: Array) -> Batch:
    """One small batch, which Ctrl-C can stop."""
    supervisor = Supervisor()
    (batch,) = supervisor.results(
        lambda: [supervisor.play(plan, batch_of(plan, first_deal, seatings))]
    )
    return batch
