"""A part: the games of some consecutive deals, as one Parquet file."""

import base64
import hashlib
import io
import json
import re
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from skipbo_sim.engine.batch import Batch, seat_column
from skipbo_sim.runs.plan import Plan
from skipbo_sim.support.arrays import Array, by_field
from skipbo_sim.support.polars_threads import before_using_polars

# The type of every whole number in a user's frame. polars and pandas do arithmetic in a column's
# own width, and wrap in silence. On disk the columns stay narrow.
WHOLE = pl.Int64()
_NAME = re.compile(r"(\d{12})-(\d{12})-([0-9a-f]{16})\.parquet")
_TALLIES = "skipbo_sim.tallies"


class Part(NamedTuple):
    """Deals `start` to `stop` - 1. Its name carries its checksum, so one rename publishes both."""

    start: int
    stop: int
    checksum: str

    @property
    def deals(self) -> range:
        return range(self.start, self.stop)

    @property
    def name(self) -> str:
        return f"{self.start:012}-{self.stop:012}-{self.checksum}.parquet"


def deals_in(parts: Iterable[Part]) -> int:
    return sum(len(part.deals) for part in parts)


def part_named(name: str) -> Part | None:
    match = _NAME.fullmatch(name)
    return Part(int(match[1]), int(match[2]), match[3]) if match else None


def sealed(key: str, start: int, stop: int, data: bytes) -> Part:
    """The run's key is in the checksum, so a part of another run doesn't pass for one of this."""
    digest = hashlib.sha256(f"{key} {start} {stop} ".encode())
    digest.update(data)
    return Part(start, stop, digest.hexdigest()[:16])


def rows_of(plan: Plan, batch: Batch) -> pl.DataFrame:
    """A row per game, with a column per seat for whatever is about players."""
    before_using_polars()
    _, per_deal, players = batch.seatings.shape
    fixed = plan.game.fixed_columns(plan.rules)
    columns = {name: column for name, column in batch.columns.items() if name not in fixed}
    winner = pl.Series(columns.pop("winner") + 1)
    names = pl.Series(plan.bot_names, dtype=pl.Enum(plan.bot_names))
    seated = batch.seatings.reshape(-1, players)
    return pl.DataFrame(
        {
            "game": batch.game_numbers(plan.games_per_deal),
            "deal": batch.deals.repeat(per_deal),
            "winner": winner.scatter(np.flatnonzero(winner.to_numpy() == 0), None),
            **columns,
            **{
                seat_column(seat + 1, "bot"): names.gather(seated[:, seat].astype(np.uint32))
                for seat in range(players)
            },
        }
    )


def tallies_of(batch: Batch) -> dict[str, Array]:
    """Each tally, with the blocks along its first axis."""
    return by_field(batch.tallies)


def encode(plan: Plan, batch: Batch) -> bytes:
    tallies = {
        name: {
            "shape": counts.shape,
            "counts": base64.b64encode(zlib.compress(counts.astype("<i8").tobytes(), 1)).decode(),
        }
        for name, counts in tallies_of(batch).items()
    }
    file = io.BytesIO()
    rows_of(plan, batch).write_parquet(
        file,
        compression="zstd",
        compression_level=1,
        statistics=False,
        row_group_size=batch.games,
        metadata={_TALLIES: json.dumps(tallies)},
    )
    return file.getvalue()


def scan_rows(paths: Sequence[Path]) -> pl.LazyFrame:
    before_using_polars()
    return pl.scan_parquet(list(paths), glob=False, hive_partitioning=False)


def read_rows(path: Path, columns: list[str] | None = None) -> pl.DataFrame:
    return scan_rows([path]).select(pl.all() if columns is None else columns).collect()


def read_tallies(path: Path) -> dict[str, Array]:
    before_using_polars()
    with path.open("rb") as file:  # By name, polars would take brackets in it for a pattern.
        tallies = json.loads(pl.read_parquet_metadata(file)[_TALLIES])
    return {
        name: np.frombuffer(zlib.decompress(base64.b64decode(tally["counts"])), "<i8").reshape(
            tally["shape"]
        )
        for name, tally in tallies.items()
    }
