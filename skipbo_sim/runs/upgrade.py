"""Giving its moves to a stored run that has none, or whose kept moves are damaged."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from skipbo_sim.engine.batch import Batch
from skipbo_sim.runs.folder import RunFolder, locked
from skipbo_sim.runs.format.manifest import read_manifest
from skipbo_sim.runs.format.moves import MOVES, encode_moves, moves_files, sound_moves
from skipbo_sim.runs.format.parts import Part, read_rows, rows_of, scan_rows
from skipbo_sim.runs.frames.lazy import with_bots_loaded
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.pieces import Extras
from skipbo_sim.runs.playing.play import play_pieces
from skipbo_sim.runs.playing.progress import progress
from skipbo_sim.runs.playing.supervisor import Supervisor
from skipbo_sim.runs.replay import (
    ChangedPlayError,
    check_rows,
    check_rules_version,
    check_version,
    play_checked,
)
from skipbo_sim.runs.stored import StoredRun, load_run
from skipbo_sim.runs.stretches import Stretch
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.files import user_path
from skipbo_sim.support.messages import say
from skipbo_sim.support.wording import counted


def _rows_and_moves(plan: Plan, batch: Batch) -> tuple[pl.DataFrame, Array]:
    return rows_of(plan, batch), batch.moves


def _played_again(run: StoredRun, bots: object) -> Iterator[tuple[Part, Array]]:
    run = with_bots_loaded(run, "upgrade(folder, bots=my_bot)", bots)
    check_version(run)
    gaps, extras = [part.deals for part in run.parts], Extras(keeps_moves=True)
    plan = run.plan.without_luck()
    playing = play_pieces(plan, gaps, _rows_and_moves, run.workers, ordered=True, extras=extras)
    with closing(playing) as pieces:
        for part, path in zip(run.parts, run.paths, strict=True):
            stored, moves = read_rows(path), list[Array]()
            while len(stored):
                rows, more = next(pieces).result
                check_rows(run, stored.head(len(rows)), rows)
                stored, moves = stored.slice(len(rows)), [*moves, more]
            yield part, np.concatenate(moves)


def _exported_moves(run: StoredRun, file: Path, stored: pl.DataFrame) -> Array:
    """Those of the games with these rows."""
    game, these = run.plan.game, pl.col("game").is_between(stored["game"][0], stored["game"][-1])
    codes = {game.words.move(code): code for code in game.every_move()}
    words = pl.col("words").cast(pl.String).replace_strict(codes, default=None)
    try:
        rows = scan_rows([file]).filter(these).select("game", "move", words).collect()
    except (pl.exceptions.PolarsError, OSError) as error:
        raise _not_its_moves(run, file, str(error).partition("\n")[0].rstrip(".")) from None
    rows = rows.sort("game", "move")
    counts = np.bincount(rows["game"].to_numpy() - stored["game"][0], minlength=len(stored))
    for at in np.flatnonzero(counts != stored["moves"].to_numpy())[:1].tolist():
        found = f"{counts[at]:,} moves of game {stored['game'][at]}"
        raise _not_its_moves(run, file, f"it has {found}, and not {stored['moves'][at]:,}")
    if rows["words"].has_nulls():
        raise _not_its_moves(run, file, f"it has moves that {game.title} doesn't")
    return rows["words"].to_numpy().astype(np.uint16)


def _not_its_moves(run: StoredRun, file: Path, reason: str) -> InputError:
    return InputError(
        f"{file} doesn't hold the moves of {run.folder}: {reason}. Nothing was changed. Write all"
        f" of them with the skipbo-sim that made the run: {run.export_moves}"
    )


def _from_an_export(run: StoredRun, file: Path) -> Iterator[tuple[Part, Array]]:
    check_rules_version(run)
    with progress(run.games) as advance:
        for part, path in zip(run.parts, run.paths, strict=True):
            stored = read_rows(path)
            stretch = Stretch(stored, _exported_moves(run, file, stored))
            try:
                play_checked(run, stored, stretch.batch(run.plan), Supervisor())
            except ChangedPlayError as change:
                raise _not_its_moves(run, file, change.evidence) from None
            advance(len(stored))
            yield part, stretch.moves


def upgrade_run(
    path: str | Path, moves: str | Path | None, bots: object, jobs: int | None
) -> StoredRun:
    """The manifest changes last, so until all moves are there the run is as it was."""
    run = load_run(path, jobs)
    with locked(run.folder):
        run, manifest = load_run(path, jobs), read_manifest(run.folder)
        files, had_moves = run.moves_files, run.plan.keeps_moves
        lacking = [part for part in run.parts if not sound_moves(part, files.get(part.name))]
        if had_moves and not lacking:
            say(f"The run in {run.folder} already has its moves.")
            return run
        rest, folder = (
            replace(run, parts=tuple(lacking)),
            RunFolder(run.folder, manifest, [*run.parts]),
        )
        found = (
            _played_again(rest, bots) if moves is None else _from_an_export(rest, user_path(moves))
        )
        try:
            for part, its_moves in found:
                if damaged := files.get(part.name):
                    damaged.unlink()
                folder.add_moves(part, encode_moves(its_moves), durable=True)
        except BaseException:
            for path in () if had_moves else moves_files(run.folder).values():
                path.unlink()
            with suppress(OSError):
                (run.folder / MOVES).rmdir()
            raise
        folder.amend(keeps_moves=True)
        folder.write_manifest()
        say(f"The run in {run.folder} now keeps the moves of its {counted(run.games, 'game')}.")
        return folder.stored(run.plan, run.workers)
