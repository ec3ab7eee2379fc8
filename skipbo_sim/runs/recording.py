"""Playing a plan into a folder, or resuming one that is there."""

import functools
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from skipbo_sim.bots.players import Player, restore_player
from skipbo_sim.engine.asking import JUDGE
from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.game import Game
from skipbo_sim.runs.folder import RunFolder, claimed, leave_manifest, take_over, temporary_for
from skipbo_sim.runs.format.manifest import FILE_NAME, differences, read_manifest
from skipbo_sim.runs.format.moves import encode_moves
from skipbo_sim.runs.format.parts import Part, encode, sealed
from skipbo_sim.runs.luck import resumed_luck, with_luck
from skipbo_sim.runs.plan import Plan, read_switch
from skipbo_sim.runs.playing.pieces import Extras
from skipbo_sim.runs.playing.play import play_pieces, plays_slowly
from skipbo_sim.runs.playing.progress import count_as_done
from skipbo_sim.runs.playing.supervisor import GameFailedError
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.runs.replay import ChangedPlayError, check_same_play
from skipbo_sim.runs.stored import StoredRun, inspect_parts
from skipbo_sim.support.defaults import DEFAULT_BOT
from skipbo_sim.support.errors import BotError, InputError
from skipbo_sim.support.files import user_path
from skipbo_sim.support.messages import say
from skipbo_sim.support.polars_threads import before_using_polars
from skipbo_sim.support.shell import command_line

_NEVER_CHANGE = "random", "greedy"


def _as_part(key: str, plan: Plan, batch: Batch) -> tuple[Part, bytes, bytes | None]:
    data, first = encode(plan, batch), batch.first_deal
    moves = encode_moves(batch.moves) if batch.keeps_moves else None
    return sealed(key, first, first + len(batch.deals), data), data, moves


@contextmanager
def replayable_failures(plan: Plan, folder: Path | None = None) -> Iterator[None]:
    """Add to a bot's failure how to replay it. Without a folder, leave one with the manifest."""
    try:
        yield
    except GameFailedError as failure:
        folder = folder or leave_manifest(plan)
        how = command_line(["skipbo-sim", "replay", str(folder), str(failure.game)])
        if not plan.has_a_command:
            how = f"print(skipbo_sim.load({str(folder)!r}).replay({failure.game}))"
        raise BotError(f"{failure}\nTo see the game up to there: {how}") from failure.__cause__


def _fill(folder: RunFolder, plan: Plan, workers: Workers) -> None:
    as_part = functools.partial(_as_part, folder.manifest.checksum_key)
    gaps, extras = folder.gaps(plan.deals), Extras(keeps_moves=folder.manifest.plan.keeps_moves)
    with (
        replayable_failures(plan, None if folder.temporary else folder.path),
        closing(play_pieces(plan, gaps, as_part, workers, extras=extras)) as pieces,
    ):
        for piece in pieces:
            folder.add(*piece.result)


def _play_the_rest(folder: RunFolder, plan: Plan, workers: Workers) -> None:
    there = folder.stored(plan)
    if not there.is_partial:
        say(f"All {there.games:,} games are already in {folder.path}.")
        if change := there.plan.change_of_version():
            say(f"They were played by {change}.")
        elif plan.has_users_code:
            try:
                check_same_play(there, to_add_games=False)
            except ChangedPlayError as change:
                say(f"Warning: {change}")
    else:
        check_same_play(there)
        if there.parts:
            say(f"Resuming from {there.games:,} of {plan.games:,} games.")
    _complete(folder, plan, workers)


def _complete(folder: RunFolder, plan: Plan, workers: Workers) -> None:
    take_over(folder, plan.deals)
    try:
        _fill(folder, plan, workers)
    finally:
        with suppress(OSError):  # Parts count without being listed.
            folder.write_manifest()


def _how_to_resume(
    plan: Plan, workers: Workers, path: Path | None, folder: RunFolder | None
) -> str:
    command = plan.command(path or Path("DIR"), **workers.options)
    if not path:
        return f"Nothing is kept. A run with a folder can be resumed: {command}"
    kept = f"{folder.stored(plan).games:,} of {plan.games:,} games are kept. " if folder else ""
    return f"{kept}To resume: {command}"


@contextmanager
def saying_how_to_resume(how: Callable[[], str]) -> Iterator[None]:
    """After Ctrl-C, or an error of the system such as a full disk."""
    try:
        yield
    except KeyboardInterrupt:
        say(f"Stopped. {how()}")
        raise
    except OSError as error:
        error.add_note(how())
        raise


def _folder_for(plan: Plan, path: Path | None) -> AbstractContextManager[RunFolder]:
    before_using_polars()
    return claimed(path, plan) if path else temporary_for(plan)


def stored_bots(game: Game, identities: Iterable[dict[str, Any]], folder: Path) -> list[Player]:
    """The bots that a folder's work was played by, found as a replay finds them."""
    try:
        return [restore_player(game, identity) for identity in identities]
    except InputError as error:
        error.add_note(f"No bots were named, so those of {folder} play on. Nothing was changed.")
        raise


def unnamed_bots(game: Game, players: int | None, out: str | Path | None) -> object:
    """Who plays if the user names nobody: a stored run keeps its own bots, seat by seat."""
    if out is None or not (user_path(out) / FILE_NAME).is_file():
        return DEFAULT_BOT
    folder = user_path(out).absolute()
    stored = read_manifest(folder).plan
    if stored.game.name != game.name or players not in (None, stored.players):
        return DEFAULT_BOT  # It is another run, and the folder will be refused.
    bots = stored_bots(game, stored.bots, folder)
    return [bots[bot] for bot in stored.lineup]


def _keeps_moves(plan: Plan, asked: bool | None, *, is_temporary: bool) -> bool:
    """By default: where a bot may change before they are needed, or is slow to play again."""
    if asked is not None:
        return asked
    if is_temporary:
        has_master = any(bot.get("bot") == JUDGE for bot in plan.bots)  # At any level.
        return has_master or plays_slowly(plan.game, plan.load_bots())
    return any(bot.get("bot") not in _NEVER_CHANGE for bot in plan.bots)


def _with_luck(plan: Plan, path: Path | None) -> Plan:
    """That of the run which it resumes, if there is one."""
    if not (path and (path / FILE_NAME).is_file()):
        return with_luck([plan])[0]
    stored = read_manifest(path).plan
    if differences(stored, as_stored := replace(plan, luck=stored.luck)):
        return as_stored  # It is another run, and the folder will be refused.
    return replace(plan, luck=resumed_luck(stored.luck, [plan], path))


def record_run(
    plan: Plan, workers: Workers, out: str | Path | None = None, keep_moves: bool | None = None
) -> StoredRun:
    """Play whatever of the plan is not yet in `out`, or all of it into a temporary folder."""
    path, folder = None if out is None else user_path(out).absolute(), None
    keep_moves = read_switch("keep_moves", keep_moves)
    with ExitStack() as stack:
        stack.enter_context(
            saying_how_to_resume(lambda: _how_to_resume(plan, workers, path, folder))
        )
        reached = stack.enter_context(workers.reached())
        plan = replace(plan, keeps_moves=_keeps_moves(plan, keep_moves, is_temporary=not path))
        plan = _with_luck(plan, path)
        folder = stack.enter_context(_folder_for(plan, path))
        folder.amend(luck=plan.luck)
        if keep_moves not in (None, kept := folder.manifest.plan.keeps_moves):
            how = f" To give it its moves: {folder.stored(plan).upgrade}" * (not kept)
            say(f"The run began {'with' if kept else 'without'} kept moves, and stays so.{how}")
        _play_the_rest(folder, plan, reached)
        # Without the cluster, which may be long gone when its tables are asked for.
        return folder.stored(plan, Workers(workers.jobs))


def _start_from(shorter: Path, folder: RunFolder, plan: Plan) -> None:
    """Fill a new folder with the sound parts of a shorter run of the same plan."""
    manifest = read_manifest(shorter)
    source = RunFolder(shorter, manifest, inspect_parts(shorter, manifest)[0]).stored(plan)
    check_same_play(source)
    folder.manifest = replace(manifest, parts=())
    take_over(folder, plan.deals)
    folder.copy_parts(source)


def record_quietly(
    plan: Plan, workers: Workers, path: Path | None, shorter: Path | None = None
) -> StoredRun:
    """For a run that is one of many: the store says what is kept, and how to resume."""
    with _folder_for(replace(plan, keeps_moves=False), path) as folder:
        if shorter and not folder.parts:
            _start_from(shorter, folder, plan)
        elif (there := folder.stored(plan)).is_partial or not there.plan.change_of_version():
            # Even if it is complete, since it is compared with games that are played now.
            check_same_play(there, to_add_games=there.is_partial)
        count_as_done(folder.stored(plan).games)
        _complete(folder, plan, workers)
        return folder.stored(plan, Workers(workers.jobs, workers.scheduler))
