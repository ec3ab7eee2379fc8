"""Which smallest tweak makes a fair game of Skip-Buno-10, in which all three parts count?"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from skipbo_sim.analysis.findings import charts
from skipbo_sim.analysis.findings.digits import rounded, with_interval
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.measures import stacked
from skipbo_sim.analysis.findings.tables import make_table
from skipbo_sim.analysis.metrics import Metric, find_metrics
from skipbo_sim.analysis.statistics.claims import lies_within
from skipbo_sim.engine.streams import fresh_seed
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.experiments.jobs import Job, Setup, Store, common_conditions, warnings_by_name
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.wording import counted

_LIMITS = (5, 3, 2, 1)
_PHASE = "a phase before going out"
# Smallest first: one rule before two, and a looser limit before a tighter one.
_TWEAKS: dict[str, dict[str, object]] = {
    "no tweak": {},
    _PHASE: {"phase_to_go_out": True},
    **{f"at most {counted(n, 'Uno play')} a turn": {"uno_plays_per_turn": n} for n in _LIMITS},
    **{
        f"{_PHASE} and at most {counted(n, 'Uno play')} a turn": {
            "phase_to_go_out": True,
            "uno_plays_per_turn": n,
        }
        for n in _LIMITS
    },
}
# The range that each measure's whole interval must lie in, and its heading.
_AIMS = {
    "starter_edge": (-0.02, 0.02, "Starter's edge, points"),
    "short_rounds": (0, 1, "Not all had a turn"),  # Only shown: Skips take turns away by design.
    "shed_on_uno": (0.1, 1, "Shed on Uno"),
    "shed_on_skipbo": (0.1, 1, "Shed on Skip-Bo"),
    "shed_in_phases": (0.1, 1, "Shed in phases"),
}
_AIMS_IN_WORDS = (
    "A tweak passes if a round's starter is within 2 points of a fair share, and each of the three"
    " parts takes at least 10% of the cards shed, intervals included. It must then pass again on"
    " fresh deals."
)


def _misses(run: StoredRun, metrics: list[Metric]) -> int:
    found = [(metric.estimate(run), *_AIMS[metric.name][:2]) for metric in metrics]
    return sum(not lies_within(one, least, most) for one, least, most in found)


def smallest_confirmed(misses: Mapping[str, int], is_confirmed: Callable[[str], bool]) -> str:
    """A tweak that passed by luck gives way to the next. Failing all, the one that came nearest."""
    confirmed = (name for name, count in misses.items() if not count and is_confirmed(name))
    return next(confirmed, min(misses, key=misses.__getitem__))


def _verdict(name: str, fresh: StoredRun, metrics: list[Metric]) -> tuple[str, str]:
    edge, short, *parts = (metric.estimate(fresh) for metric in metrics)
    if np.isnan(edge.low):
        return "No round was won, so there is no verdict", "Allow longer rounds with max_turns."
    uno, skipbo, phases = (rounded(part, "percent") for part in parts)
    figures = (
        f"On fresh deals with {name}, the starter's edge is {with_interval(edge, 'points')} and"
        f" {with_interval(short, 'percent')} of rounds end before everybody has had a turn. The Uno"
        f" pile takes {uno} of the cards shed, the Skip-Bo piles {skipbo} and the phases {phases}."
    )
    if _misses(fresh, metrics):
        return f"No tweak tried surely meets every aim. Nearest: {name}", figures
    if not _TWEAKS[name]:
        return "The starter has no edge, and all three parts count, with no tweak", figures
    aims = "removes the starter's edge and makes all three parts count"
    return f"The smallest tweak that {aims}: {name}", figures


def job(setup: Setup) -> Job:
    plans = {name: setup.with_rules(rules).plan() for name, rules in _TWEAKS.items()}
    metrics = find_metrics(list(_AIMS), setup.plan().game)

    def do(store: Store) -> Finding:
        runs = {name: store.run(plan) for name, plan in plans.items()}
        misses = {name: _misses(run, metrics) for name, run in runs.items()}

        def afresh(name: str) -> StoredRun:
            return store.run(replace(plans[name], seed=fresh_seed(setup.seed)))

        best = smallest_confirmed(misses, lambda name: not _misses(afresh(name), metrics))
        fresh = afresh(best)
        title, figures = _verdict(best, fresh, metrics)
        found = {metric: stacked(list(map(metric.estimate, runs.values()))) for metric in metrics}
        columns: dict[str, Any] = {"tweak": list(runs), "games": fresh.games}
        for metric in metrics:
            columns |= found[metric].columns(metric.name)
        headings = {"tweak": "Tweak"} | {name: aim[2] for name, aim in _AIMS.items()}
        edges = found[metrics[0]]
        return Finding(
            title=title,
            sentences=(figures, _AIMS_IN_WORDS),
            conditions=common_conditions(setup.plan(), "tweak"),
            warnings=warnings_by_name(runs),
            is_experiment=True,
            table=make_table(**columns, passes=[count == 0 for count in misses.values()]),
            headings=headings | {"passes": "Passes?"},
            units={g.name: g.unit for g in metrics},
            chart=charts.Dots(list(runs), edges, metrics[0].heading, "points", (0, "none")),
        )

    return Job(list(plans.values()), do)


EXPERIMENTS = [Experiment("fair_tweak", job, "phase_to_go_out")]
