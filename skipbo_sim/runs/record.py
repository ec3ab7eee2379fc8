"""Playing a plan into a folder, or going on with one that is there."""

import functools
import shlex
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path

from skipbo_sim.core.batch import Batch
from skipbo_sim.core.errors import BotError
from skipbo_sim.core.notices import say
from skipbo_sim.runs.crew import GameFailedError
from skipbo_sim.runs.folder import RunFolder, claimed, take_over, temporary_folder
from skipbo_sim.runs.parts import Part, encode, sealed
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.play import play_pieces
from skipbo_sim.runs.replay import check_same_play
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.runs.workers import Workers


def _as_part(key: str, plan: Plan, batch: Batch) -> tuple[Part, bytes]:
    data = encode(plan, batch)
    return sealed(key, batch.first_deal, batch.first_deal + len(batch.seatings), data), data


@contextmanager
def replayable_failures(plan: Plan, folder: Path | None = None) -> Iterator[None]:
    """Add to a bot's failure how to replay it. Without a folder, leave one with the manifest."""
    try:
        yield
    except GameFailedError as failure:
        if folder is None:
            kept = temporary_folder(plan)
            assert kept.temporary
            kept.temporary.remove.detach()
            folder = kept.path
        how = shlex.join(["skipbo-sim", "replay", str(folder), str(failure.game)])
        if any(bot["spec"] is None for bot in plan.bots):
            how = f"print(skipbo_sim.load({str(folder)!r}).replay({failure.game}))"
        raise BotError(f"{failure}\nTo see the game up to there: {how}") from failure.__cause__


def _fill(folder: RunFolder, plan: Plan, workers: Workers) -> None:
    as_part = functools.partial(_as_part, folder.manifest.key)
    with (
        replayable_failures(plan, None if folder.temporary else folder.path),
        closing(play_pieces(plan, folder.gaps(plan.deals), as_part, workers)) as pieces,
    ):
        for piece in pieces:
            folder.add(*piece.result)


def _way_on(folder: RunFolder, plan: Plan) -> str:
    if folder.temporary:
        return f"Nothing is kept. A run with a folder can go on later: {plan.command(Path('DIR'))}"
    kept = folder.stored(plan)
    return f"{kept.games:,} of {plan.games:,} games are kept. To go on: {kept.command}"


@contextmanager
def _saying_how_to_go_on(folder: RunFolder, plan: Plan) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        say(f"Stopped. {_way_on(folder, plan)}")
        raise
    except OSError as error:
        error.add_note(f"Could not write to {folder.path}. {_way_on(folder, plan)}")
        raise


def record_run(plan: Plan, workers: Workers, out: str | Path | None = None) -> StoredRun:
    """Play whatever of the plan is not yet in `out`, or all of it into a temporary folder."""
    with (
        workers.reached() as workers,
        nullcontext(temporary_folder(plan)) if out is None else claimed(out, plan) as folder,
        _saying_how_to_go_on(folder, plan),
    ):
        if folder.gaps(plan.deals):
            check_same_play(folder.stored(plan))
        take_over(folder, plan.deals)
        try:
            _fill(folder, plan, workers)
        finally:
            with suppress(OSError):  # Parts count without being listed.
                folder.write_manifest()
        return folder.stored(plan)
