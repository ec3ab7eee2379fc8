"""A trained network, and its file: numbers and a description, never code. See docs/format.md."""

import functools
import hashlib
import io
import json
import zipfile
import zlib
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from skipbo_sim.bots.network.features import NO_INPUT, Features
from skipbo_sim.bots.network.values import WIDTHS
from skipbo_sim.migrations import network_of_today
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.options import Settings
from skipbo_sim.support.writing import write_whole

FILE_NAME = "network.npz"
FORMAT = 2
_MOST_BYTES = 50_000_000  # Unpacked. Ours have under five million.
_CACHE_LINE = 64
_DAMAGE = (ValueError, KeyError, TypeError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)

# Records hold bare addresses, so the rows are kept for the life of the process, by digest.
_in_memory: dict[str, Array] = {}


@dataclass(frozen=True, eq=False)
class Network:
    game: str
    features: dict[str, dict[str, int]]  # Those that it was trained with, in its rows' order.
    # What it was trained on: each number of players, with the rules that were not at default.
    tables: tuple[tuple[int, Settings], ...]
    rows: Array  # Of int16: see values.py.
    # The games that it had learnt from and those planned, if its training was not finished.
    stopped_at: tuple[int, int] | None = None
    is_for_partners: bool = False

    @functools.cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.rows.astype("<i2").tobytes()).hexdigest()[:16]

    def distance_to(self, players: int, has_partners: bool) -> tuple[bool, int]:
        nearest = min(abs(trained - players) for trained, _ in self.tables)
        return has_partners != self.is_for_partners, nearest

    def rows_for(self, features: Features) -> Array:
        """In the game's order. A feature or an output that it was trained without has no weight."""
        own, rows = _rows_by_feature(self.features), _rows_by_feature(features.declared)
        all_rows = np.zeros((features.inputs + features.outputs, self.rows.shape[1]), np.int16)
        for name in own:
            all_rows[rows[name]] = self.rows[own[name]]
        outputs = self.rows[_inputs_in(self.features) :]
        all_rows[features.inputs :][: len(outputs)] = outputs
        return all_rows

    def rows_in_play(self, features: Features) -> Array:
        """The same, at an address that compiled code can keep."""
        if self.digest not in _in_memory:
            _in_memory.setdefault(self.digest, aligned(self.rows_for(features)))
        return _in_memory[self.digest]


def _inputs_in(declared: dict[str, dict[str, int]]) -> int:
    return NO_INPUT + 1 + sum(prod(sizes.values()) for sizes in declared.values())


def _rows_by_feature(declared: dict[str, dict[str, int]]) -> dict[str, slice]:
    ends = accumulate((prod(sizes.values()) for sizes in declared.values()), initial=NO_INPUT + 1)
    return {name: slice(*span) for name, span in zip(declared, pairwise(ends), strict=True)}


def aligned(rows: Array) -> Array:
    """A copy that starts on a line of the CPU's cache, so that no vector is split between two."""
    room = np.empty(rows.nbytes + _CACHE_LINE, np.uint8)
    start = -room.ctypes.data % _CACHE_LINE
    copy = room[start : start + rows.nbytes].view(rows.dtype).reshape(rows.shape)
    copy[:] = rows
    return copy


def write_arrays(path: Path, **arrays: Any) -> None:
    data = io.BytesIO()
    np.savez_compressed(data, **arrays)
    write_whole(path, data.getvalue())


def read_arrays(path: Path, *names: str) -> list[Array]:
    """Raises ValueError if the file is damaged, which the checksums of the zip format show."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(one.file_size for one in archive.infolist()) > _MOST_BYTES:
                raise ValueError(f"it holds over {_MOST_BYTES:,} bytes")
            stored = [archive.read(f"{name}.npy") for name in names]
        return [np.load(io.BytesIO(data), allow_pickle=False) for data in stored]
    except (*_DAMAGE, OSError, MemoryError) as error:
        raise ValueError(str(error).rstrip(".")) from None


def write_network(path: Path, network: Network) -> None:
    about = {
        "format": FORMAT,
        "game": network.game,
        "units": network.rows.shape[1],
        "features": network.features,
        "tables": [{"players": players, "rules": rules} for players, rules in network.tables],
        "outputs": len(network.rows) - _inputs_in(network.features),
        "partners": network.is_for_partners,
        "stopped_at": network.stopped_at,
    }
    write_arrays(path, about=json.dumps(about), rows=network.rows)


def read_network(path: Path, game: str, features: Features) -> Network:
    try:
        text, rows = read_arrays(path, "about", "rows")
        about = network_of_today(json.loads(str(text)), features.declared)
        if about["format"] != FORMAT:
            raise InputError(
                f"{path} has format {shown(about['format'])}, and this version of skipbo-sim reads"
                f" format {FORMAT}. Install a newer version."
            )
        if about["game"] != game:
            raise InputError(
                f"{path.parent} was trained for the game {shown(about['game'])}, not for {game}."
                " Name that game, or train a bot for this one."
            )
        tables = tuple((int(one["players"]), dict(one["rules"])) for one in about["tables"])
        stopped_at = about.get("stopped_at") and tuple(map(int, about["stopped_at"]))
        if stopped_at is not None and len(stopped_at) != 2:
            raise ValueError("stopped_at is not two numbers")
        told = {name: dict(sizes) for name, sizes in dict(about["features"]).items()}
        for name, sizes in told.items():
            if list(sizes.items()) != list(features.declared.get(name, {"": None}).items()):
                raise InputError(
                    f"{path} was trained with a feature, {shown(name)}, that this version of"
                    " skipbo-sim lacks. Use the version that trained it, or train it again."
                )
        told = {name: features.declared[name] for name in told}
        outputs, is_for_partners = about["outputs"], bool(about["partners"])
        fits = rows.dtype == np.int16 and rows.shape == (_inputs_in(told) + outputs, about["units"])
        if not (tables and fits and about["units"] in WIDTHS and 1 <= outputs <= features.outputs):
            raise ValueError("its weights don't fit its description")
        if rows[NO_INPUT].any():
            raise ValueError("its first row is not zero")
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"{path} is damaged: {error}. Copy it again, or repeat the command that trained it."
        ) from None
    return Network(game, told, tables, rows, stopped_at, is_for_partners)
