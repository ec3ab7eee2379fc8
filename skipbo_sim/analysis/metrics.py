"""Single figures of a run, by which runs under different settings are compared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from skipbo_sim.analysis.discovery import declared
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.engine.game import Game
from skipbo_sim.findings.digits import Unit, fair_percent, rounded
from skipbo_sim.findings.measures import heading_of, stacked
from skipbo_sim.runs.observed import replayed_deals, replayed_games
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import largest_of
from skipbo_sim.statistics.intervals import (
    Estimate,
    Ratio,
    mean,
    rate,
    ratio,
    refined,
    share,
)
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import known_name
from skipbo_sim.support.wording import capital

Sums = Callable[[StoredRun], Array]
EDGE_IN_WORDS = "A point is one win in 100, and an edge is the points above a fair share."
COMEBACKS = "comebacks", "share of half-way leaders who lose"  # Each game counts them its own way.


@dataclass(frozen=True)
class Metric:
    """What users choose with `measures`. Modules in common/ and a game's folder list METRICS."""

    name: str
    meaning: str  # Reads on from "The ...".
    unit: Unit
    ratio: Callable[[StoredRun], Ratio]
    needs: str = ""  # A column, a tally or a kind of event, unless every game has it.
    is_headline: bool = False
    is_replayed: bool = False
    is_about_wins: bool = False  # Then a run that nobody won says nothing about it.
    takes_luck_out: bool = False  # Only a rate of whole games won, over all games, can.
    clause: str = ""  # As in "a game takes {} turns".
    win_rate: Callable[[StoredRun], Estimate] | None = None  # Behind an edge, for its clause.
    note: Callable[[StoredRun], str] | None = None  # For the conditions: what it rests on.

    @property
    def heading(self) -> str:
        return heading_of(self.meaning, self.unit)

    def estimate(self, run: StoredRun) -> Estimate:
        return self.ratio(run).estimate

    def compared(self, runs: Sequence[StoredRun], settings: Sequence[str]) -> str:
        """Two runs in a sentence. An edge is given as a win rate beside the fair one."""
        clause = capital(self.clause or f"the {self.meaning} is {{}}")
        found = list(map(self.win_rate or self.estimate, runs))
        one, other = (rounded(each, "percent" if self.win_rate else self.unit) for each in found)
        first, second = f"{clause.format(one)} with {settings[0]}", f"{other} with {settings[1]}"
        if not self.win_rate:
            return f"{first}, and {second}"
        fair = [
            fair_percent(float(wins.value - self.estimate(run).value))
            for wins, run in zip(found, runs, strict=True)
        ]
        if fair[0] == fair[1]:
            return f"{first}, and {second}, where {fair[0]} would be fair"
        return f"{first} ({fair[0]} would be fair), and {second} ({fair[1]})"


@dataclass(frozen=True)
class Extreme:
    """The largest of several edges, for `design`. Modules list EXTREMES, as they list METRICS.

    It is no Metric, since the difference of two has no sound interval.
    """

    name: str
    meaning: str
    edges: Callable[[StoredRun], Ratio]
    either_way: bool  # Whether an edge below zero counts by its size.
    needs: str = ""
    takes_luck_out: bool = False

    def estimate(self, run: StoredRun) -> Estimate:
        edges = self.edges(run).estimate
        if self.either_way:
            edges = stacked([edges, -edges])
        return largest_of(edges).within(0, 1)


def column(name: str) -> Sums:
    """A stored column, over all the players of a game."""

    def sums(run: StoredRun) -> Array:
        totals = totals_of(run)
        return totals.games[name] if name in totals.games else totals.all_seats(name)

    return sums


def mean_metric(name: str, meaning: str, top: Sums, bottom: Sums, **more: Any) -> Metric:
    def of(run: StoredRun) -> Ratio:
        sums = top(run), bottom(run)
        return refined(ratio(*sums, run.plan.seed, least=0), mean(*sums))

    return Metric(name, meaning, "number", of, **more)


def share_metric(name: str, meaning: str, hits: Sums, tries: Sums, **more: Any) -> Metric:
    def of(run: StoredRun) -> Ratio:
        sums, deals = (
            (hits(run), tries(run)),
            replayed_deals(run) if more.get("is_replayed") else run.deals,
        )
        return refined(rate(*sums, run.plan.seed), share(*sums, deals))

    return Metric(name, meaning, "percent", of, **more)


def metrics_for(*games: Game) -> dict[str, Metric]:
    """The metrics that all these games have."""
    shared = set.intersection(*({"", *game.recorded} for game in games))
    return {metric.name: metric for metric in declared("METRICS") if metric.needs in shared}


def extremes_for(game: Game) -> list[Extreme]:
    return [one for one in declared("EXTREMES") if one.needs in ("", *game.recorded)]


def find_metrics(names: str | Sequence[str], *games: Game) -> list[Metric]:
    metrics = metrics_for(*games)
    names = names.split(",") if isinstance(names, str) else names
    return [
        metrics[name] for name in dict.fromkeys(known_name("measure", n, metrics) for n in names)
    ]


def _on_leads(run: StoredRun) -> str:
    return (
        f"Leads are from a replay of the first {replayed_games(run):,} games of each. Every row"
        " has its own leaders, so they describe its games, and don't show whom a change helps."
    )


def metrics_note(metrics: Sequence[Metric], run: StoredRun) -> str:
    """For the conditions, if some figures rest on a model, or on fewer games than were played."""
    notes = (one.note or _on_leads for one in metrics if one.note or one.is_replayed)
    return "".join(f" {note(run)}" for note in dict.fromkeys(notes))
