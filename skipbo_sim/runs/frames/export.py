"""Writing any of a run's frames to a file, a piece at a time."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import polars as pl

from skipbo_sim.runs.frames.lazy import Piece, first_games, frame_of
from skipbo_sim.runs.frames.piece import FRAMES
from skipbo_sim.runs.playing.progress import progress
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.errors import known_name
from skipbo_sim.support.files import output_path
from skipbo_sim.support.messages import say
from skipbo_sim.support.spreadsheets import csv_text
from skipbo_sim.support.writing import written_whole

_STORED_FRAMES = {"games": StoredRun.game_rows, "players": StoredRun.player_rows}


def _stored_pieces(run: StoredRun, name: str, left: int) -> Generator[Piece]:
    for part in run.parts:
        only_this = replace(run, parts=(part,))
        rows, games = _STORED_FRAMES[name](only_this).collect(), min(left, only_this.games)
        yield Piece(rows.head(len(rows) // only_this.games * games), games)
        left -= games
        if not left:
            return


def _write_csv(pieces: Iterator[pl.DataFrame], file: BinaryIO) -> None:
    for nth, rows in enumerate(pieces):
        file.write(csv_text(rows, header=nth == 0).encode())


def _write_parquet(pieces: Iterator[pl.DataFrame], file: BinaryIO) -> None:
    from pyarrow.parquet import ParquetWriter

    tables = (rows.to_arrow() for rows in pieces)
    first = next(tables)
    with ParquetWriter(file, first.schema, compression="zstd") as writer:
        for table in chain([first], tables):
            writer.write_table(table)


_WRITERS = {".parquet": _write_parquet, ".csv": _write_csv}


def export_frame(run: StoredRun, name: object, out: object, games: object, bots: object) -> Path:
    """The file appears whole or not at all."""
    name = known_name("frame", name, [*_STORED_FRAMES, *FRAMES])
    path, count = output_path(out, "An export", *_WRITERS), first_games(run, games)
    if name in FRAMES:
        frame = frame_of(run, name, count, bots)
        pieces = frame.pieces(frame.schema.names())
    else:
        pieces = _stored_pieces(run, name, count)
    if run.is_partial:
        say(f"Warning: the run is partial, with {run.games:,} of {run.plan.games:,} games.")

    def with_a_bar() -> Generator[pl.DataFrame]:
        with progress(count) as advance, closing(pieces):
            for piece in pieces:
                yield piece.rows
                advance(piece.games)

    path.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path) as file, closing(with_a_bar()) as rows:
        _WRITERS[path.suffix.lower()](rows, file)
    return path
