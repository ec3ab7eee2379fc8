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
from skipbo_sim.analysis.intervals import ALPHA, Ratio, holm
from skipbo_sim.analysis.measures import stacked
from skipbo_sim.core.errors import InputError
from skipbo_sim.core.wording import capital, listed
from skipbo_sim.lab.shelf import Job, Setup, Shelf, carry_out, common_conditions, warnings_by_name
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.runs.workers import Workers

_OURS = "our reading"
_NEAR = 0.25  # An amount holds if it stays within this share of ours.
_NIL = 0.01  # An edge surely within this of zero is as good as none.


def _of_edges(edges: list[Ratio]) -> list[str]:
    is_clear = holm(np.array([edge.p_value for edge in edges])) < ALPHA
    signs = np.where(is_clear, np.sign([edge.value for edge in edges]), 0)
    is_nil = [edge.estimate.low >= -_NIL and edge.estimate.high <= _NIL for edge in edges]

    def verdict(nth: int) -> str:
        if signs[0] and signs[nth]:
            return "holds" if signs[0] == signs[nth] else "flips"
        if is_nil[0] and is_nil[nth]:
            return "holds"
        # An edge that is not clear may only lack games, so it takes a clear change as well.
        if signs[0] != signs[nth] and (edges[nth] - edges[0]).p_value < ALPHA:
            return "fades" if signs[0] else "appears"
        return "unclear"

    return list(map(verdict, range(1, len(edges))))


def _of_amount(amount: Ratio, ours: Ratio) -> str:
    above, below = ((amount - ours * (1 + side * _NEAR)).estimate for side in (1, -1))
    if above.high <= 0 <= below.low:
        return "holds"
    return "shifts" if above.low > 0 or below.high < 0 else "unclear"


def _verdicts(gauge: Gauge, runs: list[StoredRun]) -> list[str]:
    """For each run, how the finding of the first one fares."""
    ratios = [gauge.ratio(run) for run in runs]
    if gauge.unit == "points":
        return ["holds", *_of_edges(ratios)]
    return ["holds", *(_of_amount(ratio, ratios[0]) for ratio in ratios[1:])]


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
    changing = [
        f"the {g.meaning}" for g, found in verdicts.items() if set(found) - {"holds", "unclear"}
    ]
    if len(holding) == len(verdicts):
        return "Every one of these figures holds under every reading tried"
    clauses = [
        f"{listed(names)} {verb}{'s' * (len(names) == 1)} {rest}"
        for names, verb, rest in (
            (holding, "hold", "under every reading tried"),
            (changing, "depend", "on the reading"),
        )
        if names
    ]
    return capital("; ".join(clauses)) or "It would take more games to tell which figures hold"


def _finding(runs: dict[str, StoredRun], gauges: list[Gauge]) -> Finding:
    played = list(runs.values())
    verdicts = {gauge: _verdicts(gauge, played) for gauge in gauges}
    found = {gauge: stacked(list(map(gauge.estimate, played))) for gauge in gauges}
    columns: dict[str, Any] = {"reading": list(runs), "games": played[0].games}
    for gauge in gauges:
        columns |= found[gauge].columns(gauge.name)
        columns[f"{gauge.name}_verdict"] = pl.Series(verdicts[gauge])
    method = (
        "An edge holds if it stays clear with the same sign, or stays within a point of none; an"
        f" amount holds if it stays within {_NEAR:.0%} of ours."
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
