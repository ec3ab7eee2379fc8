"""Playing a plan into a folder, or going on with one that is there."""

import functools
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from skipbo_sim.engine.batch import Batch
from skipbo_sim.runs.folder import RunFolder, claimed, take_over, temporary_folder, temporary_for
from skipbo_sim.runs.parts import Part, encode, sealed
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.play import play_pieces
from skipbo_sim.runs.replay import check_same_play
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.runs.supervisor import GameFailedError
from skipbo_sim.runs.workers import Workers
from skipbo_sim.support.errors import BotError
from skipbo_sim.support.files import user_path
from skipbo_sim.support.messages import say
from skipbo_sim.support.shell import command_line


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
        how = command_line(["skipbo-sim", "replay", str(folder), str(failure.game)])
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


def _play_the_rest(folder: RunFolder, plan: Plan, workers: Workers) -> None:
    there = folder.stored(plan)
    if not there.is_partial:
        say(f"All {there.games:,} games are already in {folder.path}.")
    else:
        check_same_play(there)
        if there.parts:
            say(f"Going on from {there.games:,} of {plan.games:,} games.")
    _complete(folder, plan, workers)


def _complete(folder: RunFolder, plan: Plan, workers: Workers) -> None:
    take_over(folder, plan.deals)
    try:
        _fill(folder, plan, workers)
    finally:
        with suppress(OSError):  # Parts count without being listed.
            folder.write_manifest()


def _way_on(plan: Plan, workers: Workers, path: Path | None, folder: RunFolder | None) -> str:
    command = plan.command(path or Path("DIR"), **workers.options)
    if not path:
        return f"Nothing is kept. A run with a folder can go on later: {command}"
    kept = f"{folder.stored(plan).games:,} of {plan.games:,} games are kept. " if folder else ""
    return f"{kept}To go on: {command}"


def record_run(plan: Plan, workers: Workers, out: str | Path | None = None) -> StoredRun:
    """Play whatever of the plan is not yet in `out`, or all of it into a temporary folder."""
    path, folder = None if out is None else user_path(out).absolute(), None
    try:
        with (
            workers.reached() as reached,
            claimed(path, plan) if path else temporary_for(plan) as folder,
        ):
            _play_the_rest(folder, plan, reached)
            return folder.stored(plan)
    except KeyboardInterrupt:
        say(f"Stopped. {_way_on(plan, workers, path, folder)}")
        raise
    except OSError as error:
        error.add_note(_way_on(plan, workers, path, folder))
        raise


def record_quietly(plan: Plan, workers: Workers, path: Path | None) -> StoredRun:
    """For a run that is one of many: the caller says what is kept, and how to go on."""
    with claimed(path, plan) if path else temporary_for(plan) as folder:
        check_same_play(folder.stored(plan))  # Even if complete, as it joins games played now.
        _complete(folder, plan, workers)
        return folder.stored(plan)
