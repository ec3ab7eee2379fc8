"""A mean, share or ratio by group, as a finding."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from skipbo_sim.analysis.conditions import FEW_DEALS
from skipbo_sim.analysis.estimates.figures import Figures
from skipbo_sim.analysis.estimates.query import query_of
from skipbo_sim.analysis.estimates.sums import summed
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
from skipbo_sim.findings.luck import luck_words
from skipbo_sim.findings.tables import make_table
from skipbo_sim.statistics.claims import holm
from skipbo_sim.statistics.intervals import Estimate, Ratio, changes_from_first
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.wording import counted, listed

MOST_PRINTED = 40
_MOST_DOTS, _LEAST_STEPS = 12, 3  # More groups make lines, if they lie along a scale.
_HEAVY_SHARE, _HEAVY_FACTOR = 0.05, 10  # Of a group's rows, and of what its usual block holds.
_OBSERVED = "This is observed, not caused: the groups may differ in other ways too."


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Estimated(Finding):
    _paired: Ratio | None = None  # Without groups: for a difference from another run's estimate.


class _Words(NamedTuple):
    title: str
    sentences: list[str]
    named: Sequence[int] = ()  # The groups that they speak of.


def _key_words(key: object) -> str:
    if key is None or isinstance(key, bool):
        return {None: "null", True: "yes", False: "no"}[key]
    return f"{key:.10g}" if isinstance(key, float) else str(key)


def group_names(figures: Figures, columns: Sequence[str] | None = None) -> list[str]:
    """As in "wilds = 2, seat = 1"."""
    columns = list(figures.query.by) if columns is None else columns
    words = [figures.query.by[column] for column in columns]
    words = [f"({one})" if set(one) & set("<=>") else one for one in words]
    return [
        ", ".join(f"{one} = {_key_words(key)}" for one, key in zip(words, row, strict=True))
        for row in figures.keys.select(columns).rows()
    ]


def _statement(figures: Figures, figure: str) -> str:
    query = figures.query
    if query.per:
        return f"the ratio of {query.value} to {query.per} is {figure}"
    if not query.is_share:
        return f"the mean of {query.value} is {figure}"
    if not query.is_phrase:
        return f"{query.value} is true in {figure} of rows"
    is_of_games = {"game", "winner"} <= query.columns and "seat" not in query.columns
    if is_of_games or figures.rows == figures.deals.sum():
        return f"{query.value} in {figure} of {'games' if 'game' in query.columns else 'deals'}"
    return f"{query.value} {figure} of the time"


def _words(figures: Figures) -> _Words:
    query, found, unit, names = figures.query, figures.found, figures.unit, group_names(figures)

    def told(style: Callable[[Estimate, Unit], str], *places: int) -> str:
        first, *others = (style(found[at], unit) for at in places)
        if not names:
            return f"Overall, {_statement(figures, first)}"
        more = "".join(f", against {figure} where {names[places[1]]}" for figure in others)
        return f"Where {names[places[0]]}, {_statement(figures, first)}{more}"

    known, tested = np.flatnonzero(np.isfinite(found.value)), np.flatnonzero(figures.is_testable)
    if len(known) == 1:
        return _Words(told(rounded, *known), [f"{told(with_interval, *known)}."], known.tolist())
    by = listed(list(query.by.values()))
    subject = f"how often {query.value}" if query.is_share and query.is_phrase else query.value
    if len(tested) < 2:
        return _Words(f"Too few deals to compare {subject} by {by}", [])
    ranking = figures.ranking(tested)
    # Small groups come out at the ends by chance.
    large = [at for at in ranking.order if figures.deals[tested[at]] >= FEW_DEALS]
    order = large if len(large) > 1 else ranking.order
    ends = ranking.widest_clear_gap or (order[0], order[-1])
    gap, named = gap_words(ranking, *ends, unit), tested[list(ends)].tolist()
    both = f"{told(with_interval, *named)}."
    if not ranking.widest_clear_gap:
        title = f"No clear difference in {subject} by {by}"
        return _Words(title, [both, f"That is no clear difference: {gap}."], named)
    which = "The difference is" if len(known) == 2 else "That is the widest clear difference:"
    return _Words(told(rounded, *named), [both, f"{which} {gap}."], named)


def figure_warnings(figures: Figures) -> list[str]:
    groups, bottoms, names = figures.groups, figures.sums[1], group_names(figures)

    def where(marked: Array) -> str:
        some = [names[at] for at in np.flatnonzero(marked)] if names else []
        more = [f"{len(some) - 3} more groups"] if len(some) > 4 else []
        return f" where {'; '.join(some[:3] + more if more else some)}" * bool(some)

    missing = sum(group.missing for group in groups)
    is_empty = ~np.isfinite(figures.found.value)
    is_small = ~is_empty & (figures.deals < FEW_DEALS)
    shares = bottoms.max(axis=0) / np.maximum(bottoms.sum(axis=0), 1e-300)
    is_heavy = (shares > _HEAVY_SHARE) & (shares * (bottoms > 0).sum(axis=0) > _HEAVY_FACTOR)
    cause = f"{figures.query.per} adds up to 0" if figures.query.per else "no row has a value"
    warnings = {
        f"{missing:,} of {counted(missing + figures.rows, 'row')} have no value (null or NaN), and"
        " are left out.": missing,
        f"There is no estimate{where(is_empty)}, since {cause}.": is_empty.any(),
        f"There are fewer than {FEW_DEALS} deals{where(is_small)}. So few give a rough interval"
        " at best.": is_small.any(),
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
    p_values, students = np.full(len(groups), np.nan), (paired - paired[[0]]).p_value
    tested = np.flatnonzero(figures.is_testable & figures.is_testable[0])[1:]
    p_values[tested] = holm(np.array([figures.p_value(at, 0, students[at]) for at in tested]))
    columns |= {**changes_from_first(paired).columns("difference"), "p_value": p_values}
    return figures.keys.hstack(make_table(**columns))


def _lines_along(figures: Figures, scale: pl.Series) -> charts.Lines | None:
    """A line for each value of the other keys, if this key is a scale and they are few enough."""
    found, others = figures.found, figures.keys.drop(scale.name).columns
    if not scale.dtype.is_numeric() or scale.has_nulls() or scale.n_unique() < _LEAST_STEPS:
        return None
    series = group_names(figures, others) if others else [""] * len(scale)
    if len(set(series)) > charts.MOST_SERIES:
        return None
    places, at = np.unique(scale.to_numpy(), return_inverse=True)
    lines = {name: np.full((3, len(places)), np.nan) for name in series}
    for row, name in enumerate(series):
        lines[name][:, at[row]] = found.value[row], found.low[row], found.high[row]
    estimates = {name: Estimate(*sides) for name, sides in lines.items()}
    across = figures.query.by[scale.name]
    return charts.Lines(places, estimates, across, figures.heading, figures.unit)


def chart_of(figures: Figures, printed: list[int]) -> charts.Plot:
    """Lines along the key with the most steps, or else a dot for each group that is printed."""
    count = len(figures.groups)
    for key in sorted(figures.keys, key=pl.Series.n_unique, reverse=True):
        if count > _MOST_DOTS and (lines := _lines_along(figures, key)):
            return lines
    names = group_names(figures) or ["All rows"]
    across = figures.heading + f" ({len(printed)} of {count} groups)" * (len(printed) < count)
    if any(charts.label(name, lines=1) != name for name in names):
        names = [", ".join(map(_key_words, row)) for row in figures.keys.rows()]
        across += f"\nby {listed(list(figures.query.by.values()))}"
    return charts.Dots([names[at] for at in printed], figures.found[printed], across, figures.unit)


def estimate(
    frame: Any,
    value: str | pl.Expr,
    by: str | pl.Expr | Sequence[str | pl.Expr] | None = None,
    *,
    per: str | pl.Expr | None = None,
    luck: bool = False,
    conditions: str = "",
    is_experiment: bool = False,
) -> Finding:
    """The mean of `value` over a frame's rows, with a 95% interval, for each group of `by`.

    The frame is from polars or pandas, and needs its `deal` column, and `seed` if it has several:
    all rows of a deal count as one sample. True and false give a share. With `per`, the estimate is
    the sum of `value` over the sum of `per`. `conditions` says what was played, for the line below
    the table. `is_experiment` says that the groups differ only in something that you set.
    `luck=True` takes the luck out of "won" in `run.players`, for whole seats, bots or runs.
    """
    if not isinstance(conditions, str):
        raise InputError(f"Give text for the conditions, not {shown(conditions)}.")
    for name, switch in {"luck": luck, "is_experiment": is_experiment}.items():
        if not isinstance(switch, bool):
            raise InputError(f"{name} is True or False, not {shown(switch)}.")
    query = query_of(frame, value, by, per, luck)
    figures = Figures(query, *summed(query))
    if np.isnan(figures.found.value).all():
        raise InputError(f"{query.per} adds up to 0, so there is no ratio. Check the filter.")
    (title, sentences, named), count = _words(figures), len(figures.groups)
    printed = sorted([*dict.fromkeys([*named, *range(count)])][:MOST_PRINTED])
    if count > MOST_PRINTED:
        which = "the first, and those named above" if printed[-1] >= MOST_PRINTED else "the first"
        sentences.append(f"Of {count} groups, {MOST_PRINTED} are printed: {which}.")
    headings = query.by | {"value": figures.heading, "rows": "Rows", "deals": "Deals"}
    units = {"value": figures.unit}
    if count > 1:
        sentences += [] if is_experiment else [_OBSERVED]
        units["difference"] = of_a_change(figures.unit)
        points = ", points" * query.is_share
        headings |= {"difference": f"Difference from the first{points}", "p_value": "p"}
    sample = f"From {counted(figures.rows, 'row')}; a deal is one sample."
    if luck:
        sample += luck_words(True, figures.rows, figures.paired, unit="row")
    elif any(group.has_luck for group in figures.groups):
        sample += " Luck left in: for whole seats or bots, luck=True takes it out."
    return Estimated(
        title=title,
        sentences=sentences,
        conditions=f"{conditions} {sample}".lstrip(),
        warnings=figure_warnings(figures),
        is_experiment=is_experiment,
        table=_table(figures),
        headings=headings,
        units=units,
        chart=chart_of(figures, printed),
        _printed_rows=printed,
        _paired=None if query.by else figures.paired_across_frames[0],
    )
