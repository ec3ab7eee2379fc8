"""What the tables that replay a run's games have in common."""

import numpy as np

from skipbo_sim.analysis.conditions import WARN_ABOVE, observed
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.findings.digits import percent
from skipbo_sim.findings.finding import Finding
from skipbo_sim.runs.observed import replayed_games
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array


def replayed(run: StoredRun, finding: Finding) -> Finding:
    """As `observed`, with the games that were replayed among the conditions."""
    finding, games = observed(run, finding), replayed_games(run)
    sample = "all of them" if games == run.games else f"the first {games:,}"
    return finding._with(conditions=f"{finding.conditions} From a replay of {sample}.")


def with_stalls_named(run: StoredRun, finding: Finding) -> Finding:
    """For figures per turn: a few stalled games can hold most of a run's turns."""
    sums = totals_of(run).games
    stalled = 1 - sums["finished_turns"].sum() / sums["turns"].sum()
    warning = (
        f"Unfinished games hold {percent(stalled)} of the run's turns, and weigh that much in a"
        " figure per turn. A lower max_turns gives them less weight."
    )
    return finding._with(warnings=(*finding.warnings, *[warning] * bool(stalled > WARN_ABOVE)))


def thinned(places: Array, step: int = 1) -> list[int]:
    """Which rows of a long table to print: the first few, then ever fewer, and the last."""
    rungs = np.array([0, 1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 40, 60, 80])
    start = int(step > 1)  # In steps of a round, each begins with a turn of seat 1.
    return np.flatnonzero(np.isin(places, [*(start + step * rungs), places[-1]])).tolist()
