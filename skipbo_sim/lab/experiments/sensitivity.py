"""Do the headline findings hold under the other plausible readings of the rules?"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from skipbo_sim.analysis.conditions import shared_rules
from skipbo_sim.analysis.findings import charts
from skipbo_sim.analysis.findings.digits import rounded
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.measures import stacked
from skipbo_sim.analysis.findings.tables import make_table
from skipbo_sim.analysis.metrics import Metric, find_metrics, metrics_for, replay_note
from skipbo_sim.analysis.statistics.claims import (
    AMOUNT_TOLERANCE,
    EDGE_FACTOR,
    NO_VERDICT,
    amounts_under_change,
    edges_under_change,
)
from skipbo_sim.analysis.totals import finished_share
from skipbo_sim.games import DEFAULT_GAME
from skipbo_sim.lab.experiments.jobs import (
    Job,
    Setup,
    Store,
    carry_out,
    common_conditions,
    warnings_by_name,
)
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.runs.workers import Workers
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.wording import capital, listed

_OURS = "our reading"
_VERBS = {
    "shifts": "changes much in size",
    "flips": "changes sides",
    "fades": "fades",
    "appears": "appears",
    "unclear": "takes more games to judge",
}


def _verdicts(metric: Metric, runs: list[StoredRun]) -> list[str]:
    """For each run, how the finding of the first one fares."""
    if not finished_share(runs[0]):
        return ["unclear"] * len(runs)
    ours, *others = map(metric.ratio, runs)
    if metric.unit == "points":
        verdicts = edges_under_change(ours, others, finished_share(runs[0]))
    else:
        verdicts = amounts_under_change(ours, others)
    pairs = zip(runs[1:], verdicts, strict=True)
    return ["holds", *(verdict if finished_share(run) else "unclear" for run, verdict in pairs)]


def _sentence(metric: Metric, runs: dict[str, StoredRun], verdicts: list[str]) -> str:
    found = [metric.estimate(run) for run in runs.values()]
    if np.isnan(found[0].value):
        return f"These games say nothing on the {metric.meaning}."
    by_verdict: dict[str, list[str]] = {}
    for name, one, verdict in zip(runs, found, verdicts, strict=True):
        by_verdict.setdefault(verdict, []).append(f"{name} ({rounded(one, metric.unit)})")
    start = f"The {metric.meaning} is {rounded(found[0], metric.unit)}."
    holding = by_verdict.pop("holds")[1:]
    if by_verdict:
        others = (
            f"{_VERBS[verdict]} with {listed(names)}" for verdict, names in by_verdict.items()
        )
        return f"{start} It {'; it '.join(others)}{', and holds otherwise' * bool(holding)}."
    found.sort(key=lambda one: one.value)
    span = dict.fromkeys(rounded(one, metric.unit) for one in (found[0], found[-1]))
    return f"{start} It holds under every reading tried: {' to '.join(span)}."


def _title(verdicts: dict[Metric, list[str]]) -> str:
    kinds = {f"the {metric.meaning}": set(found) for metric, found in verdicts.items()}
    holding = [name for name, found in kinds.items() if found == {"holds"}]
    changing = [name for name, found in kinds.items() if found - {"holds", "unclear"}]
    if len(holding) == len(verdicts):
        return "Every one of these figures holds under every reading tried"
    if len(changing) == len(verdicts) > 2:
        return "Every one of these figures depends on the reading"
    clauses = [
        f"{listed(names)} {verb}{'s' * (len(names) == 1)} {rest}"
        for names, verb, rest in (
            (holding, "hold", "under every reading tried"),
            (changing, "depend", "on the reading"),
        )
        if names
    ]
    return capital("; ".join(clauses)) or "It would take more games to tell which figures hold"


def _conditions(plans: list[Plan]) -> str:
    ours = plans[0]
    replaced = ours.game.changed_rules(ours.rules, ours.players).keys() - shared_rules(plans)
    note = f" Some readings set their own {listed(sorted(replaced))}." if replaced else ""
    return common_conditions(ours, "reading") + note


def _finding(runs: dict[str, StoredRun], metrics: list[Metric], left_out: list[str]) -> Finding:
    played = list(runs.values())
    verdicts = {metric: _verdicts(metric, played) for metric in metrics}
    found = {metric: stacked(list(map(metric.estimate, played))) for metric in metrics}
    columns: dict[str, Any] = {"reading": list(runs), "games": played[0].games}
    for metric in metrics:
        columns |= found[metric].columns(metric.name)
        columns[f"{metric.name}_verdict"] = pl.Series(verdicts[metric])
    method = (
        f"An edge holds if it keeps its sign and stays within a factor of {EDGE_FACTOR} of ours, or"
        f" stays within a point of none; an amount holds if it stays within {AMOUNT_TOLERANCE:.0%}"
        " of ours."
    )
    title, sentences = NO_VERDICT, []
    if finished_share(played[0]):
        title = _title(verdicts)
        sentences = [*(_sentence(metric, runs, verdicts[metric]) for metric in metrics), method]
    first = metrics[0]
    reference = (0, "none") if first.unit == "points" else (float(found[first].value[0]), "ours")
    return Finding(
        title=title,
        sentences=sentences,
        conditions=_conditions([run.plan for run in played]) + replay_note(metrics, played[0]),
        warnings=[*left_out, *warnings_by_name(runs)],
        is_experiment=True,
        table=make_table(**columns),
        headings={"reading": "Reading"} | {metric.name: metric.heading for metric in metrics},
        units={metric.name: metric.unit for metric in metrics},
        chart=charts.Dots(list(runs), found[first], first.heading, first.unit, reference),
    )


def sensitivity_job(setup: Setup, measures: str | Sequence[str] | None) -> Job:
    plans = {_OURS: setup.plan()}
    game = plans[_OURS].game
    if not game.other_readings:
        raise InputError(f"{game.title} has no other readings of its rules. Try `sweep` instead.")
    left_out = []
    for name, rules in game.other_readings.items():
        if clash := setup.clash_with(rules):
            left_out.append(f'The reading "{name}" is left out: {clash}.')
        else:
            plans[name] = setup.with_rules(rules).plan()
    if len(plans) == 1:
        raise InputError(f"No other reading can be played. {left_out[0]}")
    headlines = [name for name, metric in metrics_for(game).items() if metric.is_headline]
    metrics = find_metrics(measures or headlines, game)

    def do(store: Store) -> Finding:
        return _finding({name: store.run(plan) for name, plan in plans.items()}, metrics, left_out)

    return Job(list(plans.values()), do)


def sensitivity(
    game: str = DEFAULT_GAME,
    bots: Any = "greedy",
    games: int | float | str = 100_000,
    *,
    measures: str | Sequence[str] | None = None,
    players: int | None = None,
    seed: int = 0,
    rules: Mapping[str, object] | None = None,
    house_rules: Any = None,
    jobs: int | None = None,
    out: str | Path | None = None,
    scheduler: str | None = None,
) -> Finding:
    """Play the same deals under each other plausible ruling, and say which findings hold."""
    job = sensitivity_job(Setup(game, bots, games, players, seed, rules, house_rules), measures)
    return carry_out(job, Workers(jobs, scheduler), out)
