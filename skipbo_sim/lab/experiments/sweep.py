"""Vary one or two settings on common deals."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from skipbo_sim.analysis.conditions import (
    box_words,
    house_words,
    notes_on,
    setting_in_words,
    settings_words,
    shared_bots_words,
    shared_rules,
)
from skipbo_sim.analysis.metrics import EDGE_IN_WORDS, metrics_note
from skipbo_sim.analysis.totals import finished_share, totals_of
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import (
    of_a_change,
    p_words,
    rounded,
    stated,
)
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import heading_of, stacked
from skipbo_sim.findings.tables import make_table
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.jobs import Job, Store, warnings_by_name
from skipbo_sim.lab.measures import (
    AsRun,
    Measure,
    Measured,
    built_in_measures,
    measures_luck_note,
    measures_warnings,
    read_measures,
    skill_words,
)
from skipbo_sim.lab.settings import column_of, read_varied, under, value_in
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import NO_VERDICT, Ranking, range_verdict
from skipbo_sim.statistics.intervals import Estimate, Ratio, changes_from_first
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.wording import counted

MAX_SETTINGS = 400
USUAL_MEASURE = "first_seat_edge"


class _Row(NamedTuple):
    """One measure at one setting."""

    setting: Plan  # With the user's bots, which name the row even if others play it.
    run: StoredRun
    measured: Measured


def _words(plan: Plan, name: str) -> str:
    value = value_in(plan, name)
    words = {"players": f"{value} players", "bots": f"{value} bots", "game": plan.game.title}
    return words.get(name) or setting_in_words(name, value)


def _setting_words(plan: Plan, names: Iterable[str]) -> str:
    return " and ".join(_words(plan, name) for name in names)


def _unpaired_gap(one: Estimate, other: Estimate) -> Estimate:
    """It spans both intervals, so it holds however the two figures vary together."""
    return Estimate(one.value - other.value, one.low - other.high, one.high - other.low)


def _pairs(rows: Sequence[_Row]) -> list[Ratio]:
    """Empty if the measure can't be paired by deal."""
    ratios = [row.measured.paired for row in rows if row.measured.paired]
    return ratios * (len(ratios) == len(rows))


def _figures(rows: Sequence[_Row]) -> Estimate:
    return stacked([row.measured.estimate for row in rows])


def _table(rows: list[_Row], names: list[str], measure: Measure) -> pl.DataFrame:
    found, ratios = _figures(rows), _pairs(rows)
    change = changes_from_first(ratios) if ratios else _unpaired_gap(found, found[0])
    change.low[0] = change.high[0] = change.value[0]
    games = np.array([row.run.games for row in rows])
    finished = np.array([totals_of(row.run).games["finished"].sum() for row in rows])
    return make_table(
        **{name: column_of([row.setting for row in rows], name) for name in names},
        measure=pl.Series([measure.name] * len(rows)),
        meaning=pl.Series([measure.heading] * len(rows)),
        **found.columns("value", main=True),
        **change.columns("change"),
        unit=pl.Series([measure.unit] * len(rows)),
        games=games,
        unfinished_games=games - finished,
    )


class _Gap(NamedTuple):
    """The widest clear gap between two rows, or failing that the widest."""

    ends: tuple[int, int]
    size: Estimate
    is_clear: bool
    test: str
    are_alone: tuple[bool, bool] = (False, False)  # Whether each end clearly leads all others.


def _widest_gap(rows: Sequence[_Row]) -> _Gap:
    if ratios := _pairs(rows):
        ranking = Ranking(ratios)
        ends = ranking.widest_clear_gap or (ranking.order[0], ranking.order[-1])
        test, is_clear = p_words(ranking.gaps.p_values[ends]), bool(ranking.widest_clear_gap)
        are_alone = ranking.largest == ends[0], ranking.smallest == ends[1]
        return _Gap(ends, ranking.gap(*ends).estimate, is_clear, test, are_alone)
    found = _figures(rows)
    order = np.argsort(-found.value, kind="stable").tolist()
    size = _unpaired_gap(found[order[0]], found[order[-1]])
    # Any pair could have come out at the ends, either way round.
    is_clear = size.value > 0 and range_verdict(size, 0, np.inf, math.perm(len(rows), 2)) == "met"
    test = f"the intervals are {'far apart' if is_clear else 'too near'}"
    return _Gap((order[0], order[-1]), size, is_clear, test)


def _meaning(measure: Measure) -> str:
    return measure.meaning or f"measure {measure.name}"


def _verdict(rows: list[_Row], names: list[str], measure: Measure) -> tuple[str, str]:
    meaning, unit, metric = _meaning(measure), measure.unit, measure.metric
    if metric.is_about_wins if metric else unit == "points":
        rows = [row for row in rows if finished_share(row.run)]
    if not rows:
        return NO_VERDICT, f"{NO_VERDICT} on the {meaning}."
    rows = [r for r in rows if np.isfinite(r.measured.estimate.value) and not r.measured.is_rough]
    if len(rows) < 2:
        title = f"Too few deals show the {meaning} to compare the settings"
        return title, f"{title}."
    gap = _widest_gap(rows)
    ends = [rows[at] for at in gap.ends]
    found, settings = _figures(ends), [_setting_words(row.setting, names) for row in ends]

    def end(nth: int, superlative: str) -> str:
        figure = stated(found[nth], unit)
        if gap.are_alone[nth] and len(rows) > 2:
            return f"{superlative} with {settings[nth]}, at {figure}"
        return f"{figure} with {settings[nth]}"

    sentence = f"The {meaning} is {end(0, 'largest')}, and {end(1, 'smallest')}"
    size = stated(gap.size, of_a_change(unit)).replace("+", "")
    if not gap.is_clear:
        spoken = ("number of players" if name == "players" else name for name in names)
        by = " and ".join(spoken).replace("_", " ")
        title = f"The {meaning} shows no clear difference by {by}"
        return title, f"{sentence}. Chance could explain the gap of {size}: {gap.test}."
    high, low = (f"{rounded(found[nth], unit)} with {settings[nth]}" for nth in (0, 1))
    title = f"The {meaning} is {high}, and {low}"
    if metric:
        title = metric.compared([row.run for row in ends], settings)
    return title, f"{sentence}. The gap of {size} is clear: {gap.test}."


def _chart(rows: list[_Row], varied: dict[str, list[Any]], measure: Measure) -> charts.Plot:
    (first, *second), up, unit = varied, measure.heading, measure.unit
    step = len(varied[second[0]]) if second else 1
    plans = [row.setting for row in rows]
    places = [value_in(plan, first) for plan in plans[::step]]
    is_a_scale = len(places) > 3 and all(type(place) in (int, float) for place in places)
    if step > charts.MOST_SERIES or (second and not is_a_scale and len(rows) > charts.MOST_DOTS):
        down, across = column_of(plans[::step], first), column_of(plans[:step], second[0])
        values = _figures(rows).value.reshape(-1, step)
        return charts.Grid(down, across, values, heading_of(first), heading_of(second[0]), up, unit)
    series = {_setting_words(plans[nth], second): _figures(rows[nth::step]) for nth in range(step)}
    if is_a_scale:
        order = np.argsort(places)
        in_order = {name: found[order] for name, found in series.items()}
        return charts.Lines(np.array(places)[order], in_order, heading_of(first), up, unit)
    names = [_words(plan, first) for plan in plans[::step]]
    return charts.Dots(names, series, up, unit, (0, "fair") if unit == "points" else None)


def _conditions(plans: list[Plan], names: list[str], skill: str) -> str:
    plan = plans[0]
    rules = {name: value for name, value in shared_rules(plans).items() if name not in names}
    words = [plan.game.title * ("game" not in names), shared_bots_words(plans)]
    words += [settings_words(rules), house_words(plans)]
    words += ["other rules at default" + box_words(plans), skill]
    is_alike = all(other.games == plan.games for other in plans)
    size = counted(plan.games, "game") if is_alike else counted(plan.deals, "deal")
    return (
        f"{', '.join(filter(None, words))}, {size} for each setting, seed {plan.seed}."
        " Changes are from the first row, paired by deal."
    )


def _finding(
    measures: list[Measure], taken: list[list[_Row]], varied: dict[str, list[Any]]
) -> Finding:
    """`taken` has the rows of each measure."""
    names, both = list(varied), list(zip(measures, taken, strict=True))
    usual = next((rows for measure, rows in both if not measure.bots), [])
    of_skill = next((rows for measure, rows in both if measure.bots), [])
    runs = {_setting_words(row.setting, names): row.run for row in usual}
    runs |= {f"{_setting_words(r.setting, names)} and the bots for skill": r.run for r in of_skill}
    played = [row.run for row in usual or of_skill]
    skill = skill_words(row.run.plan for row in of_skill) * bool(usual)
    conditions = _conditions([run.plan for run in played], names, skill) + notes_on(played)
    conditions += metrics_note([one.metric for one in measures if one.metric], played[0])
    conditions += measures_luck_note(
        played[0], {f"the {_meaning(one)}": [row.measured for row in rows] for one, rows in both}
    )
    verdicts = [_verdict(rows, names, measure) for measure, rows in both]
    has_edge = any(measure.meaning.startswith("edge") for measure in measures)
    headings = {"meaning": "Measure"} if measures[1:] else {}
    headings |= {name: heading_of(name) for name in names}
    headings |= {"value": "Value" if measures[1:] else measures[0].heading, "change": "Change"}
    own_warnings = measures_warnings(
        (measure.name, _setting_words(row.setting, names), row.measured)
        for measure, rows in both
        for row in rows
    )
    return Finding(
        title=verdicts[0][0],
        sentences=[sentence for _, sentence in verdicts] + [EDGE_IN_WORDS] * has_edge,
        conditions=conditions,
        warnings=warnings_by_name(runs) + own_warnings,
        is_experiment=True,
        table=pl.concat(_table(rows, names, measure) for measure, rows in both),
        headings=headings,
        units={"change": "change"},
        chart=_chart(taken[0], varied, measures[0]),
        _grouped_by="meaning",
    )


def sweep_job(
    setup: Setup,
    vary: object,
    measures: object,
    skill_bots: object = None,
    as_run: AsRun | None = None,
) -> Job:
    varied = read_varied(setup, vary, MAX_SETTINGS)
    if not 1 <= len(varied) <= 2:
        raise InputError("A sweep varies one or two settings, such as stock_size=10,15,20.")
    if not 2 <= math.prod(map(len, varied.values())) <= MAX_SETTINGS:
        raise InputError(f"A sweep has from 2 to {MAX_SETTINGS} settings. Change its lists.")
    setups = [under(setup, dict(zip(varied, at, strict=True))) for at in product(*varied.values())]
    settings = [one.plan() for one in setups]
    known = built_in_measures(setup, [plan.game for plan in settings], skill_bots)
    names = read_measures(known, measures, settings[0].game, as_run) or [USUAL_MEASURE]
    chosen, plans = [known[name] for name in names], {}
    for bots, measure in {one.bots: one for one in chosen}.items():
        its = list(map(measure.plan, setups)) if bots else settings
        # Every setting gets the same deals, however many seatings each setting gives a deal.
        plans[bots] = [replace(plan, deals=its[0].deals) for plan in its]

    def row(store: Store, measure: Measure, nth: int) -> _Row:
        plan = plans[measure.bots][nth]
        return _Row(settings[nth], store.run(plan), measure.take(store, plan))

    def do(store: Store) -> Finding:
        # Setting by setting, so that a slip in a user's measure shows after the first run.
        rows = [[row(store, measure, nth) for measure in chosen] for nth in range(len(setups))]
        return _finding(chosen, list(map(list, zip(*rows, strict=True))), varied)

    return Job([plan for its in plans.values() for plan in its], do)
