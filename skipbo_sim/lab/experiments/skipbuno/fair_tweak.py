"""Which smallest tweak makes Skip-Buno-10 fair for every seat, and lets all three parts count?"""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from skipbo_sim.analysis.common.seats import seat_edges
from skipbo_sim.analysis.metrics import Metric, find_metrics
from skipbo_sim.analysis.totals import finished_share
from skipbo_sim.engine.streams import fresh_seed
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import Unit, rounded, with_interval
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import stacked
from skipbo_sim.findings.tables import make_table
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.jobs import Job, Store, common_conditions, warnings_by_name
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import is_fair, lies_within
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.wording import counted, listed

_FAIR, _LEAST_PART = 0.02, 0.1
_PHASE: dict[str, Any] = {"a phase before going out": {"phase_to_go_out": True}}
_LIMITS: dict[str, Any] = {
    f"at most {counted(n, 'Uno play')} a turn": {"uno_plays_per_turn": n} for n in (5, 3, 2, 1)
}
# A limit can move the starter's edge on to the next seat, which a random starter spreads over all.
_RANDOM: dict[str, Any] = {"a random starter": {"starter": "random"}}


def _combined(*kinds: dict[str, Any]) -> dict[str, Any]:
    return {
        listed([name for name, _ in choice]): {
            k: v for _, rules in choice for k, v in rules.items()
        }
        for choice in product(*(kind.items() for kind in kinds))
    }


# Smallest first: one rule before two, and a looser limit before a tighter one.
_TWEAKS: dict[str, dict[str, object]] = {
    "no tweak": {},
    **_PHASE,
    **_LIMITS,
    **_combined(_PHASE, _LIMITS),
    **_combined(_LIMITS, _RANDOM),
}
_HEADINGS = {
    "starter_edge": "Starter's edge, points",
    "short_rounds": "Not all had a turn",  # No aim: Skips take turns away by design.
    "shed_on_uno": "Shed on Uno",
    "shed_on_skipbo": "Shed on Skip-Bo",
    "shed_in_phases": "Shed in phases",
}
_AIMS_IN_WORDS = (
    "A tweak passes if every seat's share of games won, and the starter's share of rounds, is"
    " within 2 points of fair, and each of the three parts takes at least 10% of the cards shed."
    " That must be so for the whole interval, on these deals and then on fresh ones."
)


def missed_aims(run: StoredRun, metrics: list[Metric]) -> list[str]:
    """Those that the run doesn't surely meet."""
    starter, _, *parts = (metric.estimate(run) for metric in metrics)
    aims = {
        "every seat is fair": is_fair(seat_edges(run).estimate, _FAIR, finished_share(run)),
        "the starter has no edge": is_fair(starter, _FAIR),
        "all three parts count": lies_within(stacked(parts), _LEAST_PART, 1),
    }
    return [aim for aim, is_met in aims.items() if not is_met]


def _farthest_seat(run: StoredRun) -> tuple[int, Estimate]:
    edges = seat_edges(run).estimate
    seat = int(abs(edges.value).argmax())
    return seat + 1, edges[seat]


def _figures(name: str, fresh: StoredRun, metrics: list[Metric]) -> str:
    edge, short, *parts = (metric.estimate(fresh) for metric in metrics)
    uno, skipbo, phases = (rounded(part, "percent") for part in parts)
    seat, seat_edge = _farthest_seat(fresh)
    return (
        f"On fresh deals with {name}, the seats' edges reach {with_interval(seat_edge, 'points')},"
        f" for seat {seat}, and the starter's is {with_interval(edge, 'points')}."
        f" {with_interval(short, 'percent')} of rounds end before everybody has had a turn. The Uno"
        f" pile takes {uno} of the cards shed, the Skip-Bo piles {skipbo} and the phases {phases}."
    )


def _words(
    name: str, missed: list[str], fresh: StoredRun, metrics: list[Metric]
) -> tuple[str, list[str]]:
    if np.isnan(metrics[0].estimate(fresh).low) or not finished_share(fresh):
        return "Too few rounds were won, so there is no verdict", [_AIMS_IN_WORDS]
    sentences, players = [_figures(name, fresh, metrics), _AIMS_IN_WORDS], fresh.plan.players
    if missed:
        nearest = f"No tweak misses fewer aims than this one: {name}. The games don't show that"
        sentences.insert(0, f"{nearest} {' or that '.join(missed)}.")
        return f"No tweak tried surely meets every aim with {players} players", sentences
    aims = f"all {players} seats are fair and all three parts count"
    if not _TWEAKS[name]:
        return f"With no tweak, {aims}", sentences
    return f"The smallest tweak tried with which {aims}: {name}", sentences


def job(setup: Setup) -> Job:
    plans = {name: setup.with_rules(rules).plan() for name, rules in _TWEAKS.items()}
    metrics = find_metrics(list(_HEADINGS), setup.plan().game)

    def do(store: Store) -> Finding:
        def afresh(name: str) -> StoredRun:
            return store.run(replace(plans[name], seed=fresh_seed(setup.seed)))

        runs = {name: store.run(plan) for name, plan in plans.items()}
        missed = {
            name: missed_aims(run, metrics) or missed_aims(afresh(name), metrics)
            for name, run in runs.items()
        }
        seats, edges = zip(*map(_farthest_seat, runs.values()), strict=True)
        # The first that passes. Failing that, the fairest of those that miss the fewest aims.
        unfairness = {name: abs(edge.value) for name, edge in zip(runs, edges, strict=True)}
        best = min(
            runs, key=lambda name: (len(missed[name]), unfairness[name] if missed[name] else 0)
        )
        title, sentences = _words(best, missed[best], afresh(best), metrics)
        found = {metric: stacked(list(map(metric.estimate, runs.values()))) for metric in metrics}
        columns: dict[str, Any] = {"tweak": list(runs), "games": runs[best].games}
        for metric in metrics:
            columns |= found[metric].columns(metric.name)
        columns["passes"] = [not aims for aims in missed.values()]
        columns |= {"farthest_seat": seats, **stacked(edges).columns("seat_edge")}
        units: dict[str, Unit] = {metric.name: metric.unit for metric in metrics}
        series = {"Seat farthest from fair": stacked(edges), "Starter": found[metrics[0]]}
        headings = {"tweak": "Tweak", "seat_edge": "Farthest seat's edge", **_HEADINGS}
        return Finding(
            title=title,
            sentences=sentences,
            conditions=common_conditions(setup.plan(), "tweak", runs.values())
            + " A tweak replaces the rules that it names.",
            warnings=warnings_by_name(runs),
            is_experiment=True,
            table=make_table(**columns),
            headings=headings | {"passes": "Passes?"},
            units=units | {"seat_edge": "points"},
            chart=charts.Dots(list(runs), series, "Edge, points", "points", (0, "fair"), _FAIR),
        )

    return Job(list(plans.values()), do)


EXPERIMENTS = [Experiment("fair_tweak", job, "phase_to_go_out")]
