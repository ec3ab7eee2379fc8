"""Vary one or two settings on common deals."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Unpack

import numpy as np
import polars as pl

from skipbo_sim.analysis.conditions import (
    box_words,
    house_words,
    setting_in_words,
    settings_words,
    shared_bots_words,
    shared_rules,
)
from skipbo_sim.analysis.house_rules import acts_words
from skipbo_sim.analysis.metrics import EDGE_IN_WORDS, Metric, find_metrics, replay_note
from skipbo_sim.analysis.totals import finished_share, totals_of
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import (
    of_a_change,
    p_words,
    stated,
)
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import stacked
from skipbo_sim.findings.tables import make_table
from skipbo_sim.games import DEFAULT_GAME, find_game
from skipbo_sim.lab.arguments import RunOptions, Setup, with_run_options
from skipbo_sim.lab.jobs import Job, Store, carry_out, warnings_by_name
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import NO_VERDICT, Ranking
from skipbo_sim.statistics.intervals import Estimate, changes_from_first
from skipbo_sim.support.defaults import DEFAULT_BOT
from skipbo_sim.support.errors import InputError, plain_name
from skipbo_sim.support.messages import printable
from skipbo_sim.support.options import Option, lists_of_values, shortest, spelled
from skipbo_sim.support.wording import capital, counted

MAX_SETTINGS = 400
_NOT_RULES = ("players", "bots", "game", "house_rules")
_PLAYERS = Option("players", 4, "", 2, 10)


def _varied(setup: Setup, vary: Mapping[str, Iterable[object]]) -> dict[str, list[object]]:
    if not isinstance(vary, Mapping) or not 1 <= len(vary) <= 2:
        raise InputError("A sweep varies one or two settings, such as stock_size=10,15,20.")
    names = [*(option.name for option in find_game(setup.game).options), *_NOT_RULES]
    varied = lists_of_values(vary, names, MAX_SETTINGS)
    if not 2 <= math.prod(map(len, varied.values())) <= MAX_SETTINGS:
        raise InputError(f"A sweep has from 2 to {MAX_SETTINGS} settings. Change its lists.")
    return varied


def _plan_at(setup: Setup, setting: dict[str, Any]) -> Plan:
    direct = {name: setting.pop(name) for name in _NOT_RULES if name in setting}
    if "players" in direct:
        direct["players"] = _PLAYERS.read(direct["players"], 0)
    if plain_name(direct.get("house_rules", "")) == "none":
        direct["house_rules"] = None
    return replace(setup, **direct).with_rules(setting).plan()


def _value(plan: Plan, name: str) -> Any:
    """The setting as it was played, whichever way it was spelled."""
    if name in _NOT_RULES:
        bots = ",".join(plan.bot_names[bot] for bot in (plan.lineup if plan.bots[1:] else [0]))
        house_rules = printable(plan.game.house_rules.name) if plan.game.house_rules else "none"
        values = plan.players, bots, plan.game.name, house_rules
        return values[_NOT_RULES.index(name)]
    return shortest(plan.rules[name])


def _words(plan: Plan, name: str) -> str:
    value = _value(plan, name)
    words = {"players": f"{value} players", "bots": f"{value} bots", "game": plan.game.title}
    return words.get(name) or setting_in_words(name, value)


def _setting_words(plan: Plan, names: Iterable[str]) -> str:
    return " and ".join(_words(plan, name) for name in names)


def _heading(name: str) -> str:
    return capital(name.replace("_", " "))


def _column(plans: list[Plan], name: str) -> list[Any]:
    values = [_value(plan, name) for plan in plans]
    return list(map(spelled, values)) if any(isinstance(v, list) for v in values) else values


def _rows(runs: list[StoredRun], names: list[str], metric: Metric) -> pl.DataFrame:
    plans, ratios = [run.plan for run in runs], [metric.ratio(run) for run in runs]
    games = np.array([run.games for run in runs])
    finished = np.array([totals_of(run).games["finished"].sum() for run in runs])
    return make_table(
        **{name: _column(plans, name) for name in names},
        measure=pl.Series([metric.name] * len(runs)),
        meaning=pl.Series([metric.heading] * len(runs)),
        **stacked([metric.estimate(run) for run in runs]).columns("value", main=True),
        **changes_from_first(ratios).columns("change"),
        unit=pl.Series([metric.unit] * len(runs)),
        games=games,
        unfinished_games=games - finished,
    )


def _verdict(runs: list[StoredRun], names: list[str], metric: Metric) -> tuple[str, str]:
    if metric.is_about_wins:
        runs = [run for run in runs if finished_share(run)]
    if not runs:
        return NO_VERDICT, f"{NO_VERDICT} on the {metric.meaning}."
    ratios = {run: ratio for run in runs if np.isfinite((ratio := metric.ratio(run)).value)}
    if len(ratios) < 2:
        title = f"Too few settings show the {metric.meaning} to compare them"
        return title, f"{title}."
    ranking, runs, unit = Ranking(list(ratios.values())), list(ratios), metric.unit
    ends = ranking.widest_clear_gap or (ranking.order[0], ranking.order[-1])
    (high, at_high), (low, at_low) = (
        (metric.estimate(runs[at]), _setting_words(runs[at].plan, names)) for at in ends
    )
    gap = stated(ranking.gap(*ends).estimate, of_a_change(unit)).replace("+", "")
    p_value = p_words(ranking.gaps.p_values[ends])

    def end(superlative: str, is_alone: bool, found: Estimate, setting: str) -> str:
        figure = stated(found, unit)
        if is_alone and len(runs) > 2:
            return f"{superlative} with {setting}, at {figure}"
        return f"{figure} with {setting}"

    sentence = (
        f"The {metric.meaning} is {end('largest', ranking.largest == ends[0], high, at_high)},"
        f" and {end('smallest', ranking.smallest == ends[1], low, at_low)}"
    )
    if not ranking.widest_clear_gap:
        spoken = ("number of players" if name == "players" else name for name in names)
        by = " and ".join(spoken).replace("_", " ")
        title = f"The {metric.meaning} shows no clear difference by {by}"
        return title, f"{sentence}. Chance could explain the gap of {gap}: {p_value}."
    title = metric.compared([runs[at] for at in ends], [at_high, at_low])
    return title, f"{sentence}. The gap of {gap} is clear: {p_value}."


def _grid(runs: list[StoredRun], names: list[str], step: int, metric: Metric) -> charts.Grid:
    plans = [run.plan for run in runs]
    values = np.reshape([metric.ratio(run).value for run in runs], (-1, step))
    down, across = _column(plans[::step], names[0]), _column(plans[:step], names[1])
    left, below = map(_heading, names)
    return charts.Grid(down, across, values, left, below, metric.heading, metric.unit)


def _chart(runs: list[StoredRun], varied: dict[str, list[Any]], metric: Metric) -> charts.Plot:
    first, *second = varied
    step = len(varied[second[0]]) if second else 1
    plans = [run.plan for run in runs[::step]]
    places = [_value(plan, first) for plan in plans]
    is_a_scale = len(places) > 3 and all(type(place) in (int, float) for place in places)
    if step > charts.MOST_SERIES or (second and not is_a_scale and len(runs) > charts.MOST_DOTS):
        return _grid(runs, list(varied), step, metric)
    series = {
        _setting_words(runs[nth].plan, second): stacked(list(map(metric.estimate, runs[nth::step])))
        for nth in range(step)
    }
    if is_a_scale:
        order = np.argsort(places)
        in_order = {name: found[order] for name, found in series.items()}
        return charts.Lines(
            np.array(places)[order], in_order, _heading(first), metric.heading, metric.unit
        )
    names = [_words(plan, first) for plan in plans]
    reference = (0, "fair") if metric.unit == "points" else None
    return charts.Dots(names, series, metric.heading, metric.unit, reference)


def _conditions(plans: list[Plan], names: list[str]) -> str:
    plan = plans[0]
    rules = {name: value for name, value in shared_rules(plans).items() if name not in names}
    words = [plan.game.title * ("game" not in names), shared_bots_words(plans)]
    words += [
        settings_words(rules),
        house_words(plans),
        "other rules at default" + box_words(plans),
    ]
    is_alike = all(other.games == plan.games for other in plans)
    size = counted(plan.games, "game") if is_alike else counted(plan.deals, "deal")
    return (
        f"{', '.join(filter(None, words))}, {size} for each setting, seed {plan.seed}."
        " Changes are from the first row, paired by deal."
    )


def sweep_job(setup: Setup, vary: Mapping[str, Iterable[object]], measures: Any) -> Job:
    varied = _varied(setup, vary)
    names = list(varied)
    plans = [_plan_at(setup, dict(zip(names, at, strict=True))) for at in product(*varied.values())]
    # Every setting gets the same deals, however many seatings each setting gives a deal.
    plans = [replace(plan, deals=plans[0].deals) for plan in plans]
    metrics = find_metrics(measures or "first_seat_edge", *(plan.game for plan in plans))
    has_edge = any(metric.meaning.startswith("edge") for metric in metrics)

    def do(store: Store) -> Finding:
        runs = list(map(store.run, plans))
        verdicts = [_verdict(runs, names, metric) for metric in metrics]
        headings = {"meaning": "Measure"} | {name: _heading(name) for name in names}
        headings |= {"value": "Value" if metrics[1:] else metrics[0].heading, "change": "Change"}
        if not metrics[1:]:
            del headings["meaning"]
        return Finding(
            title=verdicts[0][0],
            sentences=[sentence for _, sentence in verdicts] + [EDGE_IN_WORDS] * has_edge,
            conditions=_conditions(plans, names) + acts_words(runs) + replay_note(metrics, runs[0]),
            warnings=warnings_by_name({_setting_words(run.plan, names): run for run in runs}),
            is_experiment=True,
            table=pl.concat(_rows(runs, names, metric) for metric in metrics),
            headings=headings,
            units={"change": "change"},
            chart=_chart(runs, varied, metrics[0]),
            _grouped_by="meaning",
        )

    return Job(plans, do)


@with_run_options
def sweep(
    vary: Mapping[str, Iterable[object]],
    game: str = DEFAULT_GAME,
    bots: Any = DEFAULT_BOT,
    games: int | float | str = 100_000,
    *,
    measures: str | Sequence[str] = "first_seat_edge",
    **options: Unpack[RunOptions],
) -> Finding:
    """Play the same deals at each value of one or two rule options, `players`, `bots` or `game`.

    The table has a row per measure and setting; the chart shows the first measure.
    """
    setup = Setup(game, bots, games, **options)
    return carry_out(sweep_job(setup, vary, measures), setup)
