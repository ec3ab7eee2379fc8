"""Single figures of a run, by which runs under different settings are compared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from skipbo_sim.analysis.common.race import RACE
from skipbo_sim.analysis.findings.digits import Unit
from skipbo_sim.analysis.statistics.intervals import Estimate, Ratio, mean, ratio, share
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.engine.game import Game
from skipbo_sim.runs.observed import replay_with, replayed_deals, replayed_games
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import known_name
from skipbo_sim.support.wording import capital

Sums = Callable[[StoredRun], Array]


@dataclass(frozen=True)
class Metric:
    """A ratio of two sums by block. Users know it as a measure."""

    name: str
    meaning: str  # Reads on from "The ...".
    unit: Unit
    top: Sums
    bottom: Sums
    needs: str = ""  # A column, a tally or a kind of event, unless every game has it.
    is_headline: bool = False

    @property
    def heading(self) -> str:
        return capital(self.meaning) + ", points" * (self.unit == "points")

    def ratio(self, run: StoredRun) -> Ratio:
        return ratio(self.top(run), self.bottom(run))

    def estimate(self, run: StoredRun) -> Estimate:
        if self.unit == "points":
            return self.ratio(run).estimate
        if self.unit == "number":
            return mean(self.top(run), self.bottom(run))
        deals = replayed_deals(run) if self.needs == RACE.needs else run.deals
        return share(self.top(run), self.bottom(run), deals)


def _sum(name: str) -> Sums:
    def sums(run: StoredRun) -> Array:
        totals = totals_of(run)
        return totals.games[name] if name in totals.games else totals.of_table(name)

    return sums


def _of_race(name: str) -> Sums:
    return lambda run: replay_with(RACE, run).tallies[name]


def _wins(run: StoredRun, seat: int) -> Array:
    return totals_of(run).by_seat("won")[:, seat]


def _edge(seat: int) -> Sums:
    return lambda run: _wins(run, seat) - _finished(run) / run.plan.players


def _shed(run: StoredRun) -> Array:
    return sum(_sum(part)(run) for part in ("shed_on_uno", "shed_on_skipbo", "shed_in_phases"))


def _starter_edge(run: StoredRun) -> Array:
    won = _rounds(run) - _sum("capped_rounds")(run)
    return _sum("starter_rounds")(run) - won / run.plan.players


def _first_bot(name: str) -> Sums:
    return lambda run: totals_of(run).by_bot(name)[:, 0]


def _counted(name: str, meaning: str, unit: Unit, bottom: Sums, headline: bool = False) -> Metric:
    """A metric whose top is the column of the same name."""
    return Metric(name, meaning, unit, _sum(name), bottom, name, headline)


_games, _finished, _rounds = _sum("games"), _sum("finished"), _sum("rounds")

# fmt: off
METRICS = (
    Metric("first_seat_edge", "edge of seat 1", "points", _edge(0), _games, is_headline=True),
    Metric("last_seat_edge", "edge of the last seat", "points", _edge(-1), _games),
    Metric("finished_edge", "edge of seat 1 in finished games", "points", _edge(0), _finished),
    Metric("seat_gap", "lead of seat 1 over the last seat", "points",
          lambda run: _wins(run, 0) - _wins(run, -1), _games),
    Metric("first_bot_wins", "win rate of the first bot", "percent",
          _first_bot("won"), _first_bot("games")),
    Metric("turns", "number of turns in a finished game", "number",
          _sum("finished_turns"), _finished, is_headline=True),
    Metric("unfinished", "share of unfinished games", "percent",
          lambda run: _games(run) - _finished(run), _games),

    _counted("chips_spent", "number of chips spent in a game", "number", _games, headline=True),
    _counted("chips_won", "number of chips won in a game", "number", _games),
    _counted("buys", "number of buys in a game", "number", _games),
    Metric("payout", "payout of a door", "number",
          _sum("chips_won"), _sum("jackpots"), "jackpots", is_headline=True),
    Metric("empty_doors", "share of empty doors", "percent",
          lambda run: run.tallies["payouts"][:, 0],
          lambda run: run.tallies["payouts"].sum(axis=1), "payouts", is_headline=True),

    Metric("lead_changes", "number of lead changes", "number",
          _of_race("lead_changes"), _of_race("races"), RACE.needs),
    Metric("leader_wins", "win rate of the half-way leader", "percent",
          _of_race("half_way_leader_won"), _of_race("half_way_leaders"), RACE.needs),
    Metric("trailer_wins", "win rate of whoever is last at half way", "percent",
          _of_race("half_way_last_won"), _of_race("half_way_lasts"), RACE.needs),

    Metric("starter_edge", "edge of a round's starter", "points",
          _starter_edge, _rounds, "starter_rounds", is_headline=True),
    _counted("first_turn_rounds", "share of rounds won on turn 1", "percent", _rounds),
    _counted("short_rounds", "share of rounds over before all have played", "percent", _rounds,
             headline=True),
    _counted("phase_rounds", "share of rounds won with the phase down", "percent", _rounds, True),
    _counted("shed_on_uno", "share of cards shed on the Uno pile", "percent", _shed, True),
    _counted("shed_on_skipbo", "share of cards shed on Skip-Bo piles", "percent", _shed),
    _counted("shed_in_phases", "share of cards shed in phases", "percent", _shed),
)
# fmt: on


def metrics_for(*games: Game) -> dict[str, Metric]:
    """The metrics that all these games have."""
    shared = set.intersection(*({"", *game.recorded} for game in games))
    return {metric.name: metric for metric in METRICS if metric.needs in shared}


def find_metrics(names: str | Sequence[str], *games: Game) -> list[Metric]:
    metrics = metrics_for(*games)
    names = names.split(",") if isinstance(names, str) else names
    return [
        metrics[name] for name in dict.fromkeys(known_name("measure", n, metrics) for n in names)
    ]


def replay_note(metrics: Sequence[Metric], run: StoredRun) -> str:
    """For the conditions, if some of the figures rest on fewer games than were played."""
    if not any(metric.needs == RACE.needs for metric in metrics):
        return ""
    return f" Leads are from a replay of the first {replayed_games(run):,} games of each."
