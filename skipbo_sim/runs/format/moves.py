"""The kept moves of a part's games, one game after another, as an Arrow file beside it."""

import io
from pathlib import Path

import numpy as np
import polars as pl

from skipbo_sim.runs.format.parts import Part, sealed
from skipbo_sim.support.arrays import Array

MOVES = "moves"  # The folder.


def encode_moves(moves: Array) -> bytes:
    """A move's two bytes are two columns: they are then smaller, and quicker to compress."""
    file, halves = io.BytesIO(), moves.astype("<u2", copy=False).view(np.uint8)
    pl.DataFrame({"low": halves[::2], "high": halves[1::2]}).write_ipc(file, compression="zstd")
    return file.getvalue()


def decode_moves(data: bytes) -> Array:
    halves = pl.read_ipc(io.BytesIO(data))
    return halves["high"].to_numpy().astype(np.uint16) << 8 | halves["low"].to_numpy()


def moves_name(part: Part, data: bytes) -> str:
    """Its checksum covers the part's, so the moves of other games don't pass for these."""
    checksum = sealed(part.checksum, part.start, part.stop, data).checksum
    return f"{Path(part.name).stem}-{checksum}.arrow"


def moves_files(folder: Path) -> dict[str, Path]:
    """By the name of the part that each is for."""
    files = sorted((folder / MOVES).glob("*-*.arrow"))
    return {f"{path.name.rpartition('-')[0]}.parquet": path for path in files}


def sound_moves(part: Part, path: Path | None) -> bytes | None:
    """What the file holds, unless it is missing, cut or altered."""
    data = path.read_bytes() if path and path.is_file() else b""
    return data if path and path.name == moves_name(part, data) else None
