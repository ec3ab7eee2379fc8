"""Do the headline findings hold under the other plausible readings of the rules?"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from skipbo_sim.analysis import charts
from skipbo_sim.analysis.digits import bare
from skipbo_sim.analysis.finding import Finding, Printing, table
from skipbo_sim.analysis.gauges import Gauge, find_gauges, gauges_for, replay_note
from skipbo_sim.analysis.intervals import ALPHA, holm
from skipbo_sim.analysis.measures import stacked
from skipbo_sim.core.errors import InputError
from skipbo_sim.core.wording import listed
from skipbo_sim.lab.shelf import Job, Setup, Shelf, carry_out, common_conditions, warnings_by_name
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.runs.workers import Workers

_OURS = "our reading"
_NEAR = 0.25  # An amount holds if it stays within this share of ours.


def _verdicts(gauge: Gauge, runs: list[StoredRun]) -> list[str]:
    """For each run, how the finding of the first one fares."""
    ratios = [gauge.ratio(run) for run in runs]
    values = np.array([ratio.value for ratio in ratios])
    if gauge.unit == "points":
        signs = np.sign(values) * (holm(np.array([ratio.p_value for ratio in ratios])) < ALPHA)
        other = {0: "fades" if signs[0] else "appears", -1: "flips"}
        return ["holds" if sign == signs[0] else other[sign * signs[0]] for sign in signs]
    verdicts = []
    for ratio in ratios:
        above = (ratio - ratios[0] * (1 + _NEAR)).estimate
        below = (ratio - ratios[0] * (1 - _NEAR)).estimate
        is_near = above.high <= 0 <= below.low or ratio is ratios[0]
        is_far = above.low > 0 or below.high < 0
        verdicts.append("holds" if is_near else "shifts" if is_far else "unclear")
    return verdicts


def _sentence(gauge: Gauge, runs: dict[str, StoredRun], verdicts: list[str]) -> str:
    found = [gauge.estimate(run) for run in runs.values()]
    by_verdict: dict[str, list[str]] = {}
    for name, one, verdict in zip(runs, found, verdicts, strict=True):
        by_verdict.setdefault(verdict, []).append(f"{name} ({bare(one, gauge.unit)})")
    start = f"The {gauge.meaning} is {bare(found[0], gauge.unit)}, which"
    holding = by_verdict.pop("holds")[1:]
    if by_verdict:
        others = (
            f"{'is ' * (verdict == 'unclear')}{verdict} with {listed(names)}"
            for verdict, names in by_verdict.items()
        )
        return f"{start} {'; '.join(others)}{', and holds otherwise' * bool(holding)}."
    found.sort(key=lambda one: one.value)
    span = dict.fromkeys(bare(one, gauge.unit) for one in (found[0], found[-1]))
    return f"{start} holds under every reading: {' to '.join(span)}."


def _title(verdicts: dict[Gauge, list[str]]) -> str:
    holding = [f"the {g.meaning}" for g, found in verdicts.items() if set(found) == {"holds"}]
    others = [f"the {g.meaning}" for g, found in verdicts.items() if set(found) != {"holds"}]
    if not holding or not others:
        return f"{'Every' if holding else 'No'} headline figure holds under every reading tried"
    if len(holding) <= len(others):
        return f"Under every reading tried, only {listed(holding)} hold{'s' * (len(holding) == 1)}"
    return f"Under every reading tried, all holds but {listed(others)}"


def _finding(runs: dict[str, StoredRun], gauges: list[Gauge]) -> Finding:
    played = list(runs.values())
    verdicts = {gauge: _verdicts(gauge, played) for gauge in gauges}
    found = {gauge: stacked(list(map(gauge.estimate, played))) for gauge in gauges}
    columns: dict[str, Any] = {"reading": list(runs), "games": played[0].games}
    for gauge in gauges:
        columns |= found[gauge].columns(gauge.name)
        columns[f"{gauge.name}_verdict"] = pl.Series(verdicts[gauge])
    method = (
        "An edge holds if it stays clear, or stays unclear, with the same sign; an amount holds if"
        f" it stays within {_NEAR:.0%} of ours."
    )
    first = gauges[0]
    reference = (0, "none") if first.unit == "points" else (float(found[first].value[0]), "ours")
    return Finding(
        _title(verdicts),
        (*(_sentence(gauge, runs, verdicts[gauge]) for gauge in gauges), method),
        common_conditions(played[0].plan, "reading") + replay_note(gauges, played[0]),
        warnings_by_name(runs),
        True,
        table(**columns),
        Printing(
            {"reading": "Reading"} | {gauge.name: gauge.heading for gauge in gauges},
            {gauge.name: gauge.unit for gauge in gauges},
        ),
        lambda axes: charts.dots(
            axes, list(runs), found[first], first.heading, first.unit, reference
        ),
    )


def sensitivity_job(setup: Setup, measures: str | Sequence[str] | None) -> Job:
    plans = {_OURS: setup.plan()}
    game = plans[_OURS].game
    if not game.other_readings:
        raise InputError(f"{game.title} has no other readings of its rules. Try `sweep` instead.")
    plans |= {name: setup.with_rules(rules).plan() for name, rules in game.other_readings.items()}
    headlines = [name for name, gauge in gauges_for(game).items() if gauge.is_headline]
    gauges = find_gauges(measures or headlines, game)

    def do(shelf: Shelf) -> Finding:
        return _finding({name: shelf.run(plan) for name, plan in plans.items()}, gauges)

    return Job(list(plans.values()), do)


def sensitivity(
    game: str = "jackpot",
    bots: Any = "greedy",
    games: int | float | str = 100_000,
    *,
    measures: str | Sequence[str] | None = None,
    players: int | None = None,
    seed: int = 0,
    rules: Mapping[str, object] | None = None,
    jobs: int | None = None,
    out: str | Path | None = None,
    scheduler: str | None = None,
) -> Finding:
    """Play the same deals under each other plausible ruling, and say which findings hold."""
    job = sensitivity_job(Setup(game, bots, games, players, seed, rules), measures)
    return carry_out(job, Workers(jobs, scheduler), out)
