"""The figures by which runs of any game, or of any race to empty a stock, can be compared."""

from typing import Any

from skipbo_sim.analysis.common.bots import bot_rates
from skipbo_sim.analysis.common.race import RACE
from skipbo_sim.analysis.common.seats import seat_edges, seat_rates
from skipbo_sim.analysis.metrics import (
    COMEBACKS,
    Extreme,
    Metric,
    Sums,
    column,
    mean_metric,
    share_metric,
)
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.runs.observed import replay_with
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.intervals import Ratio
from skipbo_sim.statistics.luck import win_rate
from skipbo_sim.support.arrays import Array

_games, _finished = column("games"), column("finished")
_OF_A_RACE: dict[str, Any] = {"needs": RACE.needs, "is_replayed": True}
_OF_WINS: dict[str, Any] = {"is_about_wins": True, "takes_luck_out": True}


def _seat(name: str, meaning: str, clause: str, at: int, per: str = "games", **more: Any) -> Metric:
    more |= {"clause": clause, "win_rate": lambda run: seat_rates(run, per).estimate[at]}
    return Metric(name, meaning, "points", lambda run: seat_edges(run, per)[at], **_OF_WINS, **more)


def _seat_gap(run: StoredRun) -> Ratio:
    rates = seat_rates(run)
    return rates[0] - rates[-1]


def _first_bot(run: StoredRun) -> Ratio:
    if (rates := bot_rates(run)).as_played:
        return rates[0]
    wins, seats_held = (totals_of(run).by_bot(name)[:, 0] for name in ("won", "games"))
    return win_rate(wins, 0, seats_held, run.plan.seed, run.deals)


def _race(name: str) -> Sums:
    return lambda run: replay_with(RACE, run).tallies[name]


def _leaders_beaten(run: StoredRun) -> Array:
    return _race("half_way_leaders")(run) - _race("half_way_leader_won")(run)


# fmt: off
METRICS = [
    _seat("first_seat_edge", "edge of seat 1", "seat 1 wins {} of games", 0, is_headline=True),
    _seat("last_seat_edge", "edge of the last seat", "the last seat wins {} of games", -1),
    _seat("finished_edge", "edge of seat 1 in finished games", "seat 1 wins {} of finished games",
          0, per="finished"),
    Metric("seat_gap", "lead of seat 1 over the last seat", "points", _seat_gap,
           clause="seat 1 leads the last seat by {}", **_OF_WINS),
    Metric("first_bot_wins", "win rate of the first bot", "percent", _first_bot,
           clause="the first bot wins {} of games", **_OF_WINS),
    mean_metric("turns", "number of turns in a finished game", column("finished_turns"), _finished,
                is_headline=True, clause="a finished game takes {} turns"),
    share_metric("unfinished", "share of unfinished games",
                 lambda run: _games(run) - _finished(run), _games, clause="{} of games stall"),
    mean_metric("lead_changes", "number of lead changes", _race("lead_changes"), _race("races"),
                clause="the lead changes {} times", **_OF_A_RACE),
    share_metric("leader_wins", "win rate of the half-way leader",
                 _race("half_way_leader_won"), _race("half_way_leaders"),
                 clause="the half-way leader wins {} of games", **_OF_A_RACE),
    share_metric("trailer_wins", "win rate of whoever is last at half way",
                 _race("half_way_last_won"), _race("half_way_lasts"),
                 clause="whoever is last at half way wins {} of games", **_OF_A_RACE),
    share_metric(*COMEBACKS, _leaders_beaten, _race("half_way_leaders"),
                 clause="{} of half-way leaders lose", **_OF_A_RACE),
]
# In finished games, or rules under which most games stall would pass for fair.
EXTREMES = [
    Extreme("unfairness", "farthest seat from fair",
            lambda run: seat_edges(run, per="finished"), either_way=True, takes_luck_out=True),
]
# fmt: on
RULE_WORDS = [
    *(("stock_size", "stocks of {}".format), ("hand_size", "hands of {}".format)),
    ("max_turns", "a limit of {:,} turns".format),
    ("partners", lambda is_on: "partners" if is_on else "no partners"),
    ("target_score", lambda points: f"a match to {points} points" if points else "a single game"),
]
