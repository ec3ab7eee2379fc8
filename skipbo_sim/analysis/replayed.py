"""What the tables that replay a run's games have in common."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from skipbo_sim.analysis.conditions import WARN_ABOVE, observed
from skipbo_sim.analysis.findings.finding import Finding, Printing
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.runs.observed import replayed_games
from skipbo_sim.runs.stored import StoredRun


def replayed(
    run: StoredRun,
    title: str,
    sentences: Sequence[str],
    rows: pl.DataFrame,
    printing: Printing,
    draw: Callable[[Any], None],
) -> Finding:
    """A finding whose conditions name the sample."""
    finding, games = observed(run, title, sentences, rows, printing, draw), replayed_games(run)
    sample = "all of them" if games == run.games else f"the first {games:,}"
    return replace(finding, conditions=f"{finding.conditions} From a replay of {sample}.")


def with_stalls_named(run: StoredRun, finding: Finding) -> Finding:
    """For figures per turn: a few stalled games can hold most of a run's turns."""
    sums = totals_of(run).games
    stalled = 1 - sums["finished_turns"].sum() / sums["turns"].sum()
    warning = (
        f"Unfinished games hold {stalled:.1%} of the run's turns, and weigh that much in a figure"
        " per turn. A lower max_turns gives them less weight."
    )
    return replace(finding, warnings=(*finding.warnings, *[warning] * bool(stalled > WARN_ABOVE)))


def thinned(column: str, last: int, step: int = 1) -> pl.Expr:
    """Rows to print from a long table: the first few, then ever fewer, and the last."""
    rungs = (0, 1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 40, 60, 80)
    start = int(step > 1)  # In steps of a round, each begins with a turn of seat 1.
    return pl.col(column).is_in([*(start + step * rung for rung in rungs), last]).fill_null(True)
