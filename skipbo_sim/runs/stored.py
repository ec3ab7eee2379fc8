"""A run on disk, opened for reading."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from skipbo_sim.engine.batch import LUCK, seat_column
from skipbo_sim.engine.contract import NOBODY, is_among_winners
from skipbo_sim.engine.luck import LUCK_STEPS
from skipbo_sim.runs.format.manifest import Manifest, read_manifest, resume_command
from skipbo_sim.runs.format.moves import moves_files, sound_moves
from skipbo_sim.runs.format.parts import (
    WHOLE,
    Part,
    deals_in,
    part_named,
    read_rows,
    read_tallies,
    scan_rows,
    sealed,
)
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.workers import Workers
from skipbo_sim.runs.temporary import TemporaryFolder
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.files import user_path
from skipbo_sim.support.polars_threads import lazy_frame
from skipbo_sim.support.shell import command_line

PARTS = "parts"
_KEYS = ("game", "deal", "seed")
_PARTS_AT_ONCE = 8  # Enough to read on several cores, and few enough to bound memory.


@dataclass(frozen=True, eq=False)
class StoredRun:
    folder: Path
    plan: Plan
    play_version: int
    parts: tuple[Part, ...]
    temporary: TemporaryFolder | None = None
    workers: Workers = field(default_factory=Workers)  # For playing its games again.
    # Sums that several tables share, kept by whoever computes them.
    memo: dict[Any, Any] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the memo, which can be computed again, or the cluster, which may be gone."""
        kept = self.plan, self.play_version, self.parts, self.temporary, Workers(self.workers.jobs)
        return _unpickled, (self.temporary or self.folder, *kept)

    @property
    def deals(self) -> int:
        """How many are played: fewer than planned if the run is partial."""
        return deals_in(self.parts)

    @property
    def games(self) -> int:
        return self.deals * self.plan.games_per_deal

    @property
    def is_partial(self) -> bool:
        return self.deals < self.plan.deals

    @property
    def paths(self) -> list[Path]:
        return [self.folder / PARTS / part.name for part in self.parts]

    @property
    def command(self) -> str:
        """What plays this run again, or resumes it."""
        return resume_command(self.plan, None if self.temporary else self.folder)

    def only(self, deal: int) -> "StoredRun":
        """With no part but the one that holds the deal, if one does."""
        return replace(self, parts=tuple(part for part in self.parts if deal in part.deals))

    def _some_paths(self) -> list[Path]:
        if not self.parts:
            raise InputError(f"{self.folder} has no games yet. Play them with: {self.command}")
        return self.paths

    @functools.cached_property
    def columns(self) -> list[str]:
        return scan_rows(self._some_paths()[:1]).collect_schema().names()

    @property
    def game_columns(self) -> list[str]:
        of_seats = tuple(seat_column(seat + 1, "") for seat in range(self.plan.players))
        return [name for name in self.columns if not name.startswith(of_seats)]

    @property
    def player_columns(self) -> list[str]:
        """What is counted for each seat."""
        first = seat_column(1, "")
        names = [name.removeprefix(first) for name in self.columns if name.startswith(first)]
        return [name for name in names if name not in ("bot", LUCK)]

    @property
    def luck_columns(self) -> list[str]:
        """What `luck` reads. A run without luck has none."""
        seats = range(1, self.plan.players + 1) if self.plan.has_luck else ()
        return [seat_column(seat, LUCK) for seat in seats]

    def read(self, columns: list[str] | None = None) -> Iterator[pl.DataFrame]:
        """The stored rows a part at a time, so that memory doesn't grow with the run."""
        return (read_rows(path, columns) for path in self._some_paths())

    @functools.cached_property
    def tallies(self) -> dict[str, Array]:
        """Each tally over the whole run, with the blocks along its first axis."""
        totals: dict[str, Array] = {}
        for path in self._some_paths():
            for name, counts in read_tallies(path).items():
                totals[name] = totals.get(name, 0) + counts
        return totals

    @functools.cached_property
    def moves_files(self) -> dict[str, Path]:
        return moves_files(self.folder)

    def moves_data(self, part: Part) -> bytes:
        """For a run that keeps them. They are checked only now, so that its rows always open."""
        data = sound_moves(part, self.moves_files.get(part.name))
        if data is None:
            raise InputError(
                f"The run in {self.folder} is damaged: the kept moves of {PARTS}/{part.name} are"
                f" missing, cut or altered. Its rows are sound. This repairs it: {self.upgrade}"
            )
        return data

    @property
    def upgrade(self) -> str:
        """The command that gives it its moves."""
        return command_line(["skipbo-sim", "upgrade", str(self.folder)])

    @property
    def export_moves(self) -> str:
        """The command that writes the file which `upgrade` takes."""
        return command_line(
            ["skipbo-sim", "export", str(self.folder), "moves", "--out", "moves.parquet"]
        )

    def won(self, rows: pl.DataFrame) -> Array:
        """Each seat's result by [game, seat], from stored rows with the column `winner`."""
        winners, seats = np.ogrid[NOBODY : self.plan.players, : self.plan.players]
        results = is_among_winners(seats, winners, self.plan.sides)
        return results.take(rows["winner"].fill_null(0).to_numpy(), axis=0)

    def luck(self, rows: pl.DataFrame) -> Array:
        """Each seat's luck in wins by [game, seat], from stored rows with the `luck_columns`."""
        if not self.plan.has_luck:
            return np.zeros((len(rows), self.plan.players))
        return rows.select(self.luck_columns).to_numpy() / LUCK_STEPS

    def stored_rows(self) -> pl.LazyFrame:
        """The parts as they are, with a column per seat."""
        paths = self._some_paths()
        if not self.temporary:
            return scan_rows(paths)
        # A plain scan has only paths. A frame that holds the run keeps its temporary folder from
        # being removed, and takes the rows along when it is pickled.
        return lazy_frame(self._batches, scan_rows(paths[:1]).collect_schema())

    def _batches(
        self, columns: list[str] | None, wanted: pl.Expr | None, most: int | None, _size: int | None
    ) -> Iterator[pl.DataFrame]:
        """The `wanted` rows among the first `most`, as polars asks them of a source."""
        paths = self.paths
        for at in range(0, len(paths), _PARTS_AT_ONCE):
            rows = scan_rows(paths[at : at + _PARTS_AT_ONCE])
            if most is not None:
                games = deals_in(self.parts[:at]) * self.plan.games_per_deal
                if at and games >= most:
                    return
                rows = rows.head(most - games)
            rows = rows if wanted is None else rows.filter(wanted)
            yield (rows if columns is None else rows.select(columns)).collect()

    def _rows(self) -> pl.LazyFrame:
        rows = self.stored_rows().cast({pl.selectors.integer(): WHOLE})
        return rows.with_columns(seed=_in_every_row(self.plan.seed))

    def game_rows(self) -> pl.LazyFrame:
        fixed = self.plan.game.fixed_columns(self.plan.rules)
        unstored = {name: _in_every_row(value) for name, value in fixed.items()}
        return self._rows().select(*dict.fromkeys([*_KEYS, *self.game_columns]), **unstored)

    def player_rows(self) -> pl.LazyFrame:
        seats, counted = range(1, self.plan.players + 1), self.player_columns
        by_seat = {
            name: pl.concat_arr(seat_column(seat, name) for seat in seats)
            for name in ("bot", *counted, *[LUCK] * self.plan.has_luck)
        }
        numbers = pl.concat_arr(map(_in_every_row, seats))
        rows = self._rows().select(*_KEYS, "winner", seat=numbers, **by_seat)
        won = ((pl.col("winner") - pl.col("seat")) % self.plan.sides).eq_missing(0).alias("won")
        bot = pl.col("bot").cast(pl.String)
        unruled = [name for name in self.plan.game.schema.house_columns if name not in counted]
        zeros = {name: _in_every_row(0) for name in unruled}
        side = ((pl.col("seat") - 1) % self.plan.sides + 1).alias("side")
        results = [won, side] if "side" in self.plan.game.schema.columns else [won]
        steps = pl.col(LUCK) if self.plan.has_luck else _in_every_row(0) + pl.lit(None, WHOLE)
        rows = rows.explode("seat", *by_seat, empty_as_null=False)
        return rows.select(
            *_KEYS, "seat", bot, *results, *counted, **zeros, luck=steps / LUCK_STEPS
        )


def _in_every_row(number: int) -> pl.Expr:
    return pl.lit(number, WHOLE) + pl.col("game") * 0


def _unpickled(folder: Path | TemporaryFolder, *kept: Any) -> StoredRun:
    """A temporary folder is unpickled in a new place."""
    return StoredRun(folder if isinstance(folder, Path) else folder.path, *kept)


def inspect_parts(folder: Path, manifest: Manifest) -> tuple[list[Part], dict[Part, str]]:
    """The sound parts in order, and what is wrong with each of the others."""
    found = filter(None, (part_named(path.name) for path in (folder / PARTS).glob("*")))
    sound: list[Part] = []
    damaged, key = {}, manifest.checksum_key
    for part in sorted({*found, *manifest.parts}):
        path = folder / PARTS / part.name
        if not path.is_file():
            damaged[part] = "is missing"
        elif sealed(key, part.start, part.stop, path.read_bytes()) != part:
            damaged[part] = "is cut or altered, or belongs to other settings"
        elif sound and part.start < sound[-1].stop:
            damaged[part] = "repeats deals of another part"
        elif part.stop > manifest.plan.deals:
            damaged[part] = "lies past the end of the run"
        else:
            sound.append(part)
    return sound, damaged


def load_run(path: str | Path, jobs: int | None = None) -> StoredRun:
    """Open a run, checking every part. No code of a user's bot is run."""
    folder, workers = user_path(path).absolute(), Workers(jobs)
    manifest = read_manifest(folder)
    sound, damaged = inspect_parts(folder, manifest)
    if damaged:
        named = [f"{PARTS}/{part.name} {fault}" for part, fault in list(damaged.items())[:5]]
        more = f"; and {len(damaged) - 5:,} more" if len(damaged) > 5 else ""
        raise InputError(
            f"The run in {folder} is damaged: {'; '.join(named)}{more}."
            f" This repairs it: {resume_command(manifest.plan, folder)}"
        )
    return StoredRun(folder, manifest.plan, manifest.play_version, tuple(sound), workers=workers)


def stored_run_of(given: Any) -> StoredRun:
    """Of a user's Run, or of the run in a folder."""
    stored = getattr(given, "_stored", given)
    return stored if isinstance(stored, StoredRun) else load_run(given)
