"""A mean, share or ratio by group, as a finding."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from skipbo_sim.analysis.conditions import FEW_DEALS
from skipbo_sim.analysis.estimates.query import Query, query_of
from skipbo_sim.analysis.estimates.sums import Group, summed
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import (
    Unit,
    gap_words,
    of_a_change,
    percent,
    rounded,
    with_interval,
)
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.statistics.claims import Ranking, holm
from skipbo_sim.statistics.intervals import (
    Estimate,
    Ratio,
    changes_from_first,
    mean,
    rate,
    ratio,
    share,
)
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.wording import counted, listed

_MOST_PRINTED = 40
_HEAVY_SHARE, _HEAVY_FACTOR = 0.05, 10  # Of a group's rows, and of what its usual block holds.
_OBSERVED = (
    "This is observed, not caused: the rows differ in other ways too. To find a cause, change one"
    " thing and play the same deals again."
)


def _key_words(key: object) -> str:
    if key is None or isinstance(key, bool):
        return {None: "null", True: "yes", False: "no"}[key]
    return f"{key:.10g}" if isinstance(key, float) else str(key)


@dataclass(frozen=True)
class Figures:
    """The estimates of a query's groups, in their order."""

    query: Query
    groups: list[Group]

    @cached_property
    def sums(self) -> tuple[Array, Array]:
        """Indexed by [block, group]."""
        tops, bottoms = zip(*((group.tops, group.bottoms) for group in self.groups), strict=True)
        return np.column_stack(tops), np.column_stack(bottoms)

    @cached_property
    def deals(self) -> Array:
        return np.array([group.deals for group in self.groups])

    @property
    def is_testable(self) -> Array:
        """A small group may vary little by chance, and would then seem to differ surely."""
        return (self.deals >= FEW_DEALS) & np.isfinite(self.found.value)

    @property
    def _events(self) -> Array:
        return np.sum([group.events for group in self.groups], axis=0)

    @property
    def _is_signed(self) -> bool:
        return any(group.has_negatives for group in self.groups)

    @property
    def _is_rate(self) -> bool:
        """Whether every value is 0 or 1."""
        events, sizes, squares = self._events
        return events == sizes == squares and not (self.query.per or self._is_signed)

    @cached_property
    def paired(self) -> Ratio:
        """For differences. A group that saw no event must not seem sure that there are none."""
        if self._is_rate:
            return replace(rate(*self.sums, None), least_step=1 / np.maximum(self.deals, 1))
        events, sizes, squares = self._events
        is_rare = 0 < events < sum(group.rows for group in self.groups) / 2
        with np.errstate(divide="ignore"):
            step = squares / sizes / self.sums[1].sum(axis=0) if is_rare else 0
        return replace(ratio(*self.sums, None), least_step=step)

    @cached_property
    def found(self) -> Estimate:
        if self._is_rate:
            return share(*self.sums, self.deals)
        return self.paired.estimate if self._is_signed else mean(*self.sums)

    @property
    def unit(self) -> Unit:
        return "percent" if self.query.is_share else "number"

    @property
    def heading(self) -> str:
        value, per = self.query.value, self.query.per
        if per:
            return f"{value} per {per}"
        return f"{'Share' if self.query.is_share else 'Mean'}: {value}"

    def statement(self, figure: str) -> str:
        value, per = self.query.value, self.query.per
        if per:
            return f"the ratio of {value} to {per} is {figure}"
        if self.query.is_share:
            return f"{value} is true in {figure} of rows"
        return f"the mean of {value} is {figure}"

    @cached_property
    def keys(self) -> pl.DataFrame:
        return pl.concat(group.key for group in self.groups)

    def names(self, columns: Sequence[str] | None = None) -> list[str]:
        """As in "wilds = 2, seat = 1"."""
        columns = list(self.query.by) if columns is None else columns
        words = [self.query.by[column] for column in columns]
        words = [f"({one})" if set(one) & set("<=>") else one for one in words]
        return [
            ", ".join(f"{one} = {_key_words(key)}" for one, key in zip(words, row, strict=True))
            for row in self.keys.select(columns).rows()
        ]


def _words(figures: Figures) -> tuple[str, list[str]]:
    found, unit, names = figures.found, figures.unit, figures.names()

    def told(style: Callable[[Estimate, Unit], str], *places: int) -> str:
        first, *others = (style(found[at], unit) for at in places)
        if not names:
            return f"Overall, {figures.statement(first)}"
        more = "".join(f", against {figure} where {names[places[1]]}" for figure in others)
        return f"Where {names[places[0]]}, {figures.statement(first)}{more}"

    known, tested = np.flatnonzero(np.isfinite(found.value)), np.flatnonzero(figures.is_testable)
    by = listed(list(figures.query.by.values()) or [""])
    if len(known) == 1:
        return told(rounded, known[0]), [f"{told(with_interval, known[0])}."]
    if len(tested) < 2:
        return f"Too few deals to compare {figures.query.value} by {by}", []
    ranking = Ranking(figures.paired[tested])
    ends = ranking.widest_clear_gap or (ranking.order[0], ranking.order[-1])
    gap = gap_words(ranking, *ends, unit)
    both = f"{told(with_interval, *tested[list(ends)])}."
    if not ranking.widest_clear_gap:
        title = f"No clear difference in {figures.query.value} by {by}"
        return title, [both, f"That is no clear difference: {gap}."]
    which = "The difference is" if len(known) == 2 else "That is the widest clear difference:"
    return told(rounded, *tested[list(ends)]), [both, f"{which} {gap}."]


def _warnings(figures: Figures) -> list[str]:
    groups, bottoms, names = figures.groups, figures.sums[1], figures.names()

    def where(marked: Array) -> str:
        some = [names[at] for at in np.flatnonzero(marked)] if names else []
        more = [f"{len(some) - 3} more groups"] if len(some) > 4 else []
        return f" where {'; '.join(some[:3] + more if more else some)}" * bool(some)

    missing, rows = sum(group.missing for group in groups), sum(group.rows for group in groups)
    is_empty = ~np.isfinite(figures.found.value)
    is_small = ~is_empty & ~figures.is_testable
    shares = bottoms.max(axis=0) / np.maximum(bottoms.sum(axis=0), 1e-300)
    is_heavy = (shares > _HEAVY_SHARE) & (shares * (bottoms > 0).sum(axis=0) > _HEAVY_FACTOR)
    cause = f"{figures.query.per} adds up to 0" if figures.query.per else "no row has a value"
    warnings = {
        f"{missing:,} of {counted(missing + rows, 'row')} have no value (null or NaN), and are"
        " left out.": missing,
        f"There is no estimate{where(is_empty)}, since {cause}.": is_empty.any(),
        f"There are fewer than {FEW_DEALS} deals{where(is_small)}. So few give a rough interval"
        " at best, and no test.": is_small.any(),
        f"One deal has up to {percent(max(shares[is_heavy], default=0))} of the weight"
        f"{where(is_heavy)}, as a stalled game does. The interval is then rough: play more games,"
        " or keep the early turns only.": is_heavy.any(),
    }
    return [warning for warning, applies in warnings.items() if applies]


def _table(figures: Figures) -> pl.DataFrame:
    groups, paired = figures.groups, figures.paired
    columns = {
        **figures.found.columns("value", main=True),
        "rows": [group.rows for group in groups],
        "deals": [group.deals for group in groups],
    }
    if not figures.query.by:
        return make_table(**columns)
    p_values = np.full(len(groups), np.nan)
    tested = np.flatnonzero(figures.is_testable & figures.is_testable[0])[1:]
    p_values[tested] = holm((paired[tested] - paired[[0]]).p_value)
    columns |= {**changes_from_first(paired).columns("difference"), "p_value": p_values}
    return figures.keys.hstack(make_table(**columns))


def _chart(figures: Figures) -> charts.Plot:
    """Lines along the first of `by`, if that is a scale with many steps. Otherwise dots."""
    keys, found, up = figures.keys, figures.found, figures.heading
    first, *others = keys.columns or [""]
    series = figures.names(others) if others else [""] * len(figures.groups)
    is_scale = first and keys[first].dtype.is_numeric() and not keys[first].has_nulls()
    if is_scale and keys[first].n_unique() > 12 and len(set(series)) <= charts.MOST_SERIES:
        places, at = np.unique(keys[first].to_numpy(), return_inverse=True)
        lines = {name: np.full((3, len(places)), np.nan) for name in series}
        for row, name in enumerate(series):
            lines[name][:, at[row]] = found.value[row], found.low[row], found.high[row]
        estimates = {name: Estimate(*sides) for name, sides in lines.items()}
        return charts.Lines(places, estimates, figures.query.by[first], up, figures.unit)
    names = figures.names() or ["All rows"]
    up += f" (the first {_MOST_PRINTED} groups)" * (len(names) > _MOST_PRINTED)
    return charts.Dots(names[:_MOST_PRINTED], found[:_MOST_PRINTED], up, figures.unit)


def estimate(
    frame: Any,
    value: str | pl.Expr,
    by: str | pl.Expr | Sequence[str | pl.Expr] | None = None,
    *,
    per: str | pl.Expr | None = None,
    conditions: str = "",
) -> Finding:
    """The mean of `value` over a frame's rows, with a 95% interval, for each group of `by`.

    The frame is from polars or pandas, and needs its `deal` column: all rows of a deal count as
    one sample. True and false give a share. With `per`, the estimate is the sum of `value` over
    the sum of `per`. `conditions` says what was played, for the line below the table.
    """
    if not isinstance(conditions, str):
        raise InputError(f"Give text for the conditions, not {shown(conditions)}.")
    query = query_of(frame, value, by, per)
    figures = Figures(query, summed(query))
    if np.isnan(figures.found.value).all():
        raise InputError(f"{query.per} adds up to 0, so there is no ratio. Check the filter.")
    title, sentences = _words(figures)
    count, rows = len(figures.groups), sum(group.rows for group in figures.groups)
    if count > _MOST_PRINTED:
        sentences.append(f"The first {_MOST_PRINTED} of {count} groups are printed.")
    headings = query.by | {"value": figures.heading, "rows": "Rows", "deals": "Deals"}
    units = {"value": figures.unit}
    if count > 1:
        units["difference"] = of_a_change(figures.unit)
        points = ", points" * query.is_share
        headings |= {"difference": f"Difference from the first{points}", "p_value": "p"}
    return Finding(
        title=title,
        sentences=[*sentences, _OBSERVED],
        conditions=f"{conditions} From {counted(rows, 'row')}; a deal is one sample.".lstrip(),
        warnings=_warnings(figures),
        table=_table(figures),
        headings=headings,
        units=units,
        chart=_chart(figures),
        _printed_rows=range(min(count, _MOST_PRINTED)),
    )
