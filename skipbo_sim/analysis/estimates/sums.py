"""A query's rows, summed by group and block of deals as they stream by."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from skipbo_sim.analysis.estimates.query import BOTTOM, DEAL, LUCK, SEED, TOP, Query, polars_refusal
from skipbo_sim.engine.streams import stream_start
from skipbo_sim.statistics.blocks import MAX_BLOCKS
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.wording import listed

MAX_GROUPS = 500
_ROWS_AT_ONCE = 200_000
_BLOCK = "__block"


class _OutOfOrderError(Exception):
    """Deals can be counted without keeping their numbers only if they come in order."""


def _fixed_blocks(rows: pl.DataFrame) -> Array:
    """Blocks by seed and deal alone. Each lap starts further on, so no filter keeps to a few."""
    laps, places = np.divmod(rows[DEAL].to_numpy(), MAX_BLOCKS)
    starts = stream_start(rows[SEED].to_numpy(), 0, 0) % np.uint64(MAX_BLOCKS)
    return (starts.astype(np.int64) + laps * (laps + 1) // 2 + places) % MAX_BLOCKS


class Blocks:
    """Gives each deal a block of its own while there are enough, and fixed blocks from then on."""

    def __init__(self) -> None:
        self._own: pl.DataFrame | None = pl.DataFrame(schema={SEED: pl.Int64, DEAL: pl.Int64})

    def as_fixed(self, sums: Array) -> Array:
        """Sums by the blocks given so far, as sums by fixed block."""
        if self._own is None:
            return sums
        fixed = np.zeros_like(sums)
        np.add.at(fixed, _fixed_blocks(self._own), sums[: len(self._own)])
        return fixed

    def of(self, rows: pl.DataFrame, groups: "Iterable[Group]") -> Array:
        """Each row's block. If the blocks change, the sums of `groups` move with them."""
        runs = rows.select(pl.struct(SEED, DEAL).rle().alias(_BLOCK)).unnest(_BLOCK).unnest("value")
        deals, lengths = runs.select(SEED, DEAL), runs["len"].to_numpy()
        if self._own is not None:
            met = pl.concat([self._own, deals]).unique(maintain_order=True)
            if len(met) <= MAX_BLOCKS:
                self._own = met
                own = deals.join(met.with_row_index(), on=[SEED, DEAL], maintain_order="left")
                return own["index"].to_numpy().repeat(lengths)
            for group in groups:
                sums = group.tops, group.bottoms, group.luck
                group.tops, group.bottoms, group.luck = map(self.as_fixed, sums)
            self._own = None
        return _fixed_blocks(deals).repeat(lengths)


@dataclass
class Group:
    key: pl.DataFrame  # One row, with the columns of `by`.
    # By block: the sums of the value, of what it is per, and of any luck.
    tops: Array = field(default_factory=lambda: np.zeros(MAX_BLOCKS))
    bottoms: Array = field(default_factory=lambda: np.zeros(MAX_BLOCKS))
    luck: Array = field(default_factory=lambda: np.zeros(MAX_BLOCKS))
    has_luck: bool = False
    rows: int = 0
    missing: int = 0  # Rows without a value, which the other fields leave out.
    deals: int = 0
    last_deal: tuple[int, ...] = ()  # Its seed and number.
    # Of the values that are not 0: how many, the sum of their sizes, and of their squares.
    events: Array = field(default_factory=lambda: np.zeros(3))
    has_negatives: bool = False

    def add(self, rows: pl.DataFrame) -> None:
        known = rows.select(SEED, DEAL, _BLOCK, TOP, BOTTOM).drop_nulls()
        self.missing += len(rows) - len(known)
        if known.is_empty():
            return
        seeds, deals, blocks, tops, bottoms = (column.to_numpy() for column in known)
        steps = np.where(seeds[1:] == seeds[:-1], np.diff(deals), np.diff(seeds))
        if (seeds[0], deals[0]) < self.last_deal or (steps < 0).any():
            raise _OutOfOrderError
        self.deals += int(np.count_nonzero(steps) + ((seeds[0], deals[0]) > self.last_deal))
        self.rows, self.last_deal = self.rows + len(known), (seeds[-1], deals[-1])
        self.tops += np.bincount(blocks, tops, MAX_BLOCKS)
        self.bottoms += np.bincount(blocks, bottoms, MAX_BLOCKS)
        if LUCK in rows and rows[LUCK].count():
            luck = rows.drop_nulls([TOP, BOTTOM])[LUCK].fill_null(0).to_numpy()
            self.luck, self.has_luck = self.luck + np.bincount(blocks, luck, MAX_BLOCKS), True
        self.has_negatives |= bool(tops.min() < 0)
        self.events += np.count_nonzero(tops), abs(tops).sum(), (tops**2).sum()


def _check(rows: pl.DataFrame, query: Query) -> None:
    if rows[DEAL].has_nulls():
        raise InputError("Some rows have no `deal`. Leave them out, or keep it through the join.")
    if rows[TOP].is_infinite().any() or rows[BOTTOM].is_infinite().any():
        raise InputError(
            f"{query.value} is infinite in some rows, as after a division by zero. For a ratio of"
            ' sums, use per, as in estimate(frame, "payout", per="cost").'
        )
    if (rows[BOTTOM] < 0).any():
        raise InputError(f"{query.per} is negative in some rows, and `per` is an amount.")


def too_many_groups(by: Mapping[str, str]) -> InputError:
    return InputError(
        f"{listed(list(by.values()))} would make more than {MAX_GROUPS} groups. Filter the"
        ' frame, or put the values in bands, as in by=pl.col("turn") // 10 or'
        ' by=pl.col("turn").clip(upper_bound=50).'
    )


def _add_batch(
    groups: dict[object, Group], blocks: Blocks, rows: pl.DataFrame, query: Query
) -> None:
    _check(rows, query)
    keys = list(query.by)
    if keys and rows.n_unique(keys) > MAX_GROUPS:
        raise too_many_groups(query.by)
    rows = rows.with_columns(pl.Series(_BLOCK, blocks.of(rows, groups.values())))
    for key, own in (rows.partition_by(keys, as_dict=True) if keys else {(): rows}).items():
        if key not in groups:
            groups[key] = Group(own[[0]].select(keys))
        groups[key].add(own)
    if len(groups) > MAX_GROUPS:
        raise too_many_groups(query.by)


def _streamed(rows: pl.LazyFrame, query: Query) -> tuple[list[Group], Blocks]:
    groups: dict[object, Group] = {}
    failures: list[Exception] = []
    blocks = Blocks()

    def add(batch: pl.DataFrame) -> bool:
        """Polars calls this on a thread of its own, and stops once it returns True."""
        try:
            if len(batch) and not failures:
                _add_batch(groups, blocks, batch, query)
        except (InputError, _OutOfOrderError) as failure:
            failures.append(failure)
        return bool(failures)

    try:
        rows.sink_batches(add, chunk_size=_ROWS_AT_ONCE, engine="streaming")
    except pl.exceptions.PolarsError as error:
        raise polars_refusal(error) from error
    if failures:
        raise failures[0]
    return list(groups.values()), blocks


def _ranks(key: pl.Series) -> list[pl.Expr]:
    """What to sort a key by. polars' `qcut` names its bands as in "(2, 10]", and has no order."""
    column = pl.col(key.name)
    if key.dtype not in (pl.Categorical, pl.String):
        return [column]
    start = column.cast(pl.String).str.extract(r"^[(\[](\S+), \S+[)\]]$")
    return [start.cast(pl.Float64, strict=False), column]


def summed(query: Query) -> tuple[list[Group], Blocks]:
    """In the order of their keys."""
    try:
        groups, blocks = _streamed(query.rows, query)
    except _OutOfOrderError:
        groups, blocks = _streamed(query.rows.sort(SEED, DEAL), query)
    if not groups:
        raise InputError("The frame is empty: no rows are left to estimate from. Check its filter.")
    if not any(group.rows for group in groups):
        raise InputError(f"{query.value} has no value in any row: all are null or NaN.")
    if query.takes_luck_out and not any(group.has_luck for group in groups):
        raise InputError("These games have no luck counted. Play them with simulate(luck=True).")
    if not query.by:
        return groups, blocks
    keys = pl.concat(group.key for group in groups)
    ranks = [rank for key in keys for rank in _ranks(key)]
    order = keys.select(pl.arg_sort_by(ranks, nulls_last=True)).to_series()
    return [groups[at] for at in order], blocks
