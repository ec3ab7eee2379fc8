"""What the moments that were tried say, in words, a table and a chart."""

import functools
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from skipbo_sim.analysis.conditions import conditions_of, warnings_of
from skipbo_sim.analysis.estimates.estimate import (
    MOST_PRINTED,
    chart_of,
    figure_warnings,
    group_names,
)
from skipbo_sim.analysis.estimates.figures import Figures
from skipbo_sim.analysis.estimates.query import query_of
from skipbo_sim.analysis.estimates.sums import summed
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import Unit, in_100, p_words, rounded, with_interval
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.luck import luck_words
from skipbo_sim.findings.tables import make_table
from skipbo_sim.lab.what_if.moments import GAME, Moments, totals
from skipbo_sim.runs.plan import Luck
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import differences, differs
from skipbo_sim.statistics.intervals import Estimate, Ratio, ratio
from skipbo_sim.statistics.luck import less_luck, luck_to_take_out
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import counted, listed

_MOST_NAMED = 3


@dataclass(frozen=True)
class _Changes(Figures):
    is_exact: bool = False  # The other bot is the run's own, so nothing could have changed.
    luck: Array = 0  # What is taken out of the changes, by [block, group].

    @property
    def unit(self) -> Unit:
        return "points"

    @property
    def heading(self) -> str:
        return "Change in the mover's win rate"

    @functools.cached_property
    def paired(self) -> Ratio:
        """Where no result changed, one of the next moments still might."""
        tops, moments = self.sums
        step = 0 if self.is_exact else 1 / moments.sum(axis=0)
        played = replace(ratio(tops, moments, None, -1, 1), least_step=step)
        return less_luck(played, self.luck, moments)

    @functools.cached_property
    def found(self) -> Estimate:
        return self.paired.estimate


def _changes(rows: pl.DataFrame, by: dict[str, str], luck: Luck, *, is_exact: bool) -> _Changes:
    """The keys go by their places, since one may be named `deal` or `seed` and be neither."""
    keys = {name: f"__key{at}" for at, name in enumerate(by)}
    by_place = {key: name for name, key in keys.items()}
    rows = rows.select("__change", "__luck", deal="__deal", **by_place)
    groups = [pl.col(key).alias(name) for name, key in keys.items()]

    def sums_of(value: str) -> _Changes:
        query = replace(query_of(rows, value, groups, None), by=by)
        return _Changes(query, *summed(query), is_exact)

    played = sums_of("__change")
    if not luck.scorekeeper:
        return played
    # Each future is dealt anew, so its luck averages zero however the moments were picked.
    (changes, moments), lucky = played.sums, sums_of("__luck").sums[0]
    return replace(played, luck=luck_to_take_out(changes, lucky, moments, bool(luck.asked)))


def _effect(changes: _Changes, at: int, *, briefly: bool = False) -> str:
    found = changes.found[at]
    if briefly:
        size = Estimate(abs(found.value), *sorted(map(abs, (found.low, found.high))))
        return f"{rounded(size.scaled(100))} {'more' if found.value > 0 else 'fewer'} games in 100"
    return f"{in_100(found)} games in 100"


def _overall(doing: str, overall: _Changes, changed: int) -> tuple[str, str]:
    """A title, and the sentence that backs it."""
    if not changed:
        return f"Nothing changes with {doing}", "It made the very same moves every time."
    if differs(overall.paired[0]):
        title = f"With {doing}, the mover wins {_effect(overall, 0, briefly=True)}"
        return title, f"With {doing}, the mover wins {_effect(overall, 0)}."
    change = with_interval(overall.found[0], "points")
    p = p_words(np.nan_to_num(overall.paired.p_value[0], nan=1))
    return f"No clear change with {doing}", f"The mover's win rate changes by {change}, {p}."


def _by_group(changes: _Changes, is_clear: Array) -> list[str]:
    names, values, sentences = group_names(changes), changes.found.value, []
    for verb, sign in (("helps", 1), ("hurts", -1)):
        places = sorted(
            np.flatnonzero(is_clear & (sign * values > 0)).tolist(), key=lambda at: -abs(values[at])
        )
        told = [f"{names[at]}: {_effect(changes, at)}" for at in places[:_MOST_NAMED]]
        more = f"; and in {counted(len(places) - _MOST_NAMED, 'more group')}" * (
            len(places) > _MOST_NAMED
        )
        sentences += [f"It clearly {verb} where {'; where '.join(told)}{more}."] * bool(told)
    return sentences or ["No group shows a clear change on its own."]


def _counts(moments: Moments, tried: int, other: str, changed: int) -> str:
    matched = int(moments.matched["matched"].sum())
    sample = (
        f"{tried:,} of them were tried, picked at random" if tried < matched else "all were tried"
    )
    otherwise = f" In {changed:,}, {other} chose otherwise." * bool(changed)
    return f"{counted(matched, 'moment')} matched, and {sample}.{otherwise}"


def finding_of(
    run: StoredRun, moments: Moments, outcomes: pl.DataFrame, other: str, luck: Luck, *,
    is_whole_turn: bool, is_exact: bool,
) -> Finding:  # fmt: skip
    by, deals = moments.by, moments.tried[GAME] // run.plan.games_per_deal
    rows = moments.tried.with_columns(
        __deal=deals,
        __change=outcomes["change"],
        __luck=outcomes["luck"],
        __differs=outcomes["differs"],
    )
    overall, changed = _changes(rows, {}, luck, is_exact=is_exact), int(outcomes["differs"].sum())
    changes = _changes(rows, by, luck, is_exact=is_exact) if by else overall
    doing = f"{other} {'playing the rest of the turn' if is_whole_turn else 'making the move'}"
    title, sentence = _overall(doing, overall, changed)
    tests = differences(changes.paired)
    sentences = [
        sentence,
        *(_by_group(changes, tests.is_clear) if by and changed else []),
        _counts(moments, len(rows), other, changed),
        "One moment is changed at a time, and then the run's bots play on. The hands are the real"
        " ones, and all that was still hidden is dealt anew.",
    ]
    if moments.hindsight:
        sentences.append(
            f"These moments were picked by {listed(moments.hindsight)}, which the mover couldn't"
            " have known in full. So this is no advice that a player could follow."
        )
    counts = totals(rows, by, tried=pl.len(), changed=pl.sum("__differs"))
    table = make_table(
        **changes.found.columns("value", main=True), deals=changes.deals, p_value=tests.p_values
    )
    if by:
        table = changes.keys.hstack(table)
        for more in (moments.matched, counts):
            table = table.join(more, list(by), nulls_equal=True, maintain_order="left")
    else:
        table = table.hstack(moments.matched).hstack(counts)
    if untried := len(moments.matched) - len(table):
        sentences.append(
            f"The table leaves out {counted(untried, 'group')} with no moment among those tried."
        )
    printed = [*range(len(table))][:MOST_PRINTED]
    if len(table) > MOST_PRINTED:
        sentences.append(f"Of {len(table)} groups, the first {MOST_PRINTED} are printed.")
    chart = chart_of(changes, printed)
    if isinstance(chart, charts.Dots):
        names = chart.names if by else ["All moments"]
        chart = replace(chart, names=names, reference=(0, "no change"))
    headings = {"value": f"{changes.heading}, points", "matched": "Matched", "tried": "Tried"}
    has_luck = bool(luck.scorekeeper and changed)
    return Finding(
        title=title,
        sentences=sentences,
        conditions=conditions_of(run)
        + luck_words(has_luck, len(rows), changes.paired, unit="moment"),
        warnings=[*figure_warnings(changes), *warnings_of(run)],
        is_experiment=True,
        table=table.select(
            *by, "value", "low", "high", "matched", "tried", "changed", "deals", "p_value"
        ),
        headings=by | headings | {"changed": "Chosen otherwise", "p_value": "p"},
        units={"value": "points"},
        chart=chart,
        _printed_rows=printed,
    )
