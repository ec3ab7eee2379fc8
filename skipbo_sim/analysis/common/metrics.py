"""The figures by which runs of any game, or of any race to empty a stock, can be compared."""

from collections.abc import Callable
from typing import Any

from skipbo_sim.analysis.common.race import RACE
from skipbo_sim.analysis.common.seats import seat_edges
from skipbo_sim.analysis.metrics import (
    COMEBACKS,
    Extreme,
    Metric,
    Sums,
    column,
    mean_metric,
    share_metric,
)
from skipbo_sim.analysis.statistics.intervals import Ratio, rate
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.runs.observed import replay_with
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array

_games, _finished = column("games"), column("finished")
_OF_A_RACE: dict[str, Any] = {"needs": RACE.needs, "is_replayed": True}


def _edge(name: str, meaning: str, of: Callable[[StoredRun], Ratio], **more: Any) -> Metric:
    return Metric(name, meaning, "points", of, is_about_wins=True, **more)


def _seat_gap(run: StoredRun) -> Ratio:
    rates = rate(totals_of(run).by_seat("won"), _games(run)[:, None], run.plan.seed)
    return rates[0] - rates[-1]


def _first_bot(name: str) -> Sums:
    return lambda run: totals_of(run).by_bot(name)[:, 0]


def _race(name: str) -> Sums:
    return lambda run: replay_with(RACE, run).tallies[name]


def _leaders_beaten(run: StoredRun) -> Array:
    return _race("half_way_leaders")(run) - _race("half_way_leader_won")(run)


# fmt: off
METRICS = [
    _edge("first_seat_edge", "edge of seat 1", lambda run: seat_edges(run)[0], is_headline=True),
    _edge("last_seat_edge", "edge of the last seat", lambda run: seat_edges(run)[-1]),
    _edge("finished_edge", "edge of seat 1 in finished games",
          lambda run: seat_edges(run, per="finished")[0]),
    _edge("seat_gap", "lead of seat 1 over the last seat", _seat_gap),
    share_metric("first_bot_wins", "win rate of the first bot",
                 _first_bot("won"), _first_bot("games"), is_about_wins=True),
    mean_metric("turns", "number of turns in a finished game",
                column("finished_turns"), _finished, is_headline=True),
    share_metric("unfinished", "share of unfinished games",
                 lambda run: _games(run) - _finished(run), _games),
    mean_metric("lead_changes", "number of lead changes",
                _race("lead_changes"), _race("races"), **_OF_A_RACE),
    share_metric("leader_wins", "win rate of the half-way leader",
                 _race("half_way_leader_won"), _race("half_way_leaders"), **_OF_A_RACE),
    share_metric("trailer_wins", "win rate of whoever is last at half way",
                 _race("half_way_last_won"), _race("half_way_lasts"), **_OF_A_RACE),
    share_metric(*COMEBACKS, _leaders_beaten, _race("half_way_leaders"), **_OF_A_RACE),
]
# In finished games, or rules under which most games stall would pass for fair.
EXTREMES = [
    Extreme("unfairness", "farthest seat from fair",
            lambda run: seat_edges(run, per="finished"), either_way=True),
]
# fmt: on
