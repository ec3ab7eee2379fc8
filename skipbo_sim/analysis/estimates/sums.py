"""A query's rows, summed by group and block of deals as they stream by."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from skipbo_sim.analysis.estimates.query import BOTTOM, DEAL, TOP, Query, polars_refusal
from skipbo_sim.statistics.blocks import MAX_BLOCKS
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.wording import listed

MAX_GROUPS = 500
_ROWS_AT_ONCE = 200_000


class _OutOfOrderError(Exception):
    """Deals can be counted without keeping their numbers only if they come in order."""


@dataclass
class Group:
    key: pl.DataFrame  # One row, with the columns of `by`.
    # By block: the sums of the value, and of what it is per.
    tops: Array = field(default_factory=lambda: np.zeros(MAX_BLOCKS))
    bottoms: Array = field(default_factory=lambda: np.zeros(MAX_BLOCKS))
    rows: int = 0
    missing: int = 0  # Rows without a value, which the other fields leave out.
    deals: int = 0
    last_deal: float = -np.inf
    # Of the values that are not 0: how many, the sum of their sizes, and of their squares.
    events: Array = field(default_factory=lambda: np.zeros(3))
    has_negatives: bool = False

    def add(self, rows: pl.DataFrame) -> None:
        known = rows.select(DEAL, TOP, BOTTOM).drop_nulls()
        self.missing += len(rows) - len(known)
        if known.is_empty():
            return
        deals, tops, bottoms = (column.to_numpy() for column in known)
        steps = np.diff(deals)
        if deals[0] < self.last_deal or (steps < 0).any():
            raise _OutOfOrderError
        self.deals += int(np.count_nonzero(steps) + (deals[0] > self.last_deal))
        self.rows, self.last_deal = self.rows + len(known), deals[-1]
        blocks = deals % MAX_BLOCKS
        self.tops += np.bincount(blocks, tops, MAX_BLOCKS)
        self.bottoms += np.bincount(blocks, bottoms, MAX_BLOCKS)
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


def _too_many_groups(query: Query) -> InputError:
    return InputError(
        f"{listed(list(query.by.values()))} would make more than {MAX_GROUPS} groups. Filter the"
        ' frame, or put the values in bands, as in by=pl.col("turn") // 10 or'
        ' by=pl.col("turn").clip(upper_bound=50).'
    )


def _add_batch(groups: dict[object, Group], rows: pl.DataFrame, query: Query) -> None:
    _check(rows, query)
    keys = list(query.by)
    if keys and rows.n_unique(keys) > MAX_GROUPS:
        raise _too_many_groups(query)
    for key, own in (rows.partition_by(keys, as_dict=True) if keys else {(): rows}).items():
        if key not in groups:
            groups[key] = Group(own[[0]].select(keys))
        groups[key].add(own)
    if len(groups) > MAX_GROUPS:
        raise _too_many_groups(query)


def _streamed(rows: pl.LazyFrame, query: Query) -> list[Group]:
    groups: dict[object, Group] = {}
    failures: list[Exception] = []

    def add(batch: pl.DataFrame) -> bool:
        """Polars calls this on a thread of its own, and stops once it returns True."""
        try:
            if len(batch) and not failures:
                _add_batch(groups, batch, query)
        except (InputError, _OutOfOrderError) as failure:
            failures.append(failure)
        return bool(failures)

    try:
        rows.sink_batches(add, chunk_size=_ROWS_AT_ONCE, engine="streaming")
    except pl.exceptions.PolarsError as error:
        raise polars_refusal(error) from error
    if failures:
        raise failures[0]
    return list(groups.values())


def summed(query: Query) -> list[Group]:
    """In the order of their keys."""
    try:
        groups = _streamed(query.rows, query)
    except _OutOfOrderError:
        groups = _streamed(query.rows.sort(DEAL), query)
    if not groups:
        raise InputError("The frame is empty: no rows are left to estimate from. Check its filter.")
    if not any(group.rows for group in groups):
        raise InputError(f"{query.value} has no value in any row: all are null or NaN.")
    if not query.by:
        return groups
    keys = pl.concat(group.key for group in groups)
    order = keys.select(pl.arg_sort_by(list(query.by), nulls_last=True)).to_series()
    return [groups[at] for at in order]
