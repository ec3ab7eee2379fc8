"""Players' records as a finding: a table, plain words, and a chart of the level over time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import polars as pl

from skipbo_sim.bots.network.levels import TOP_LEVEL
from skipbo_sim.coach.rating.record import RECENT, PlayerRecord
from skipbo_sim.coach.rating.scale import FEWEST_MOVES, scale_of
from skipbo_sim.coach.saved import YOU
from skipbo_sim.findings.charts import Dots, Lines, Plot
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import stacked
from skipbo_sim.findings.tables import make_table
from skipbo_sim.games import find_game
from skipbo_sim.statistics.claims import FEWEST_FOR_A_TREND, trends
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.wording import capital, counted, listed

_MOST_TOLD = 4  # Players in the title, the sentences and the lines of the chart.
_TRENDS = {-1: "improving", 0: "unclear", 1: "slipping"}  # By the trend of the shortfall.
_MEANING = (
    "Error is the chance of winning given away by each decision that had a real choice. The level"
    " is that of the master whose mistakes are as large, for how hard the positions were."
)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Rating(Finding):
    """A row for each player and kind of game."""

    _records: Sequence[PlayerRecord] = ()

    @property
    def history(self) -> pd.DataFrame:
        """A row for each player's each game: its own `level`, and that of the `recent` ten."""
        tables = [
            make_table(
                player=one.player,
                game=one.game,
                number=np.arange(1, len(one) + 1),
                level=[float(one[at : at + 1].level.value) for at in range(len(one))],
                **stacked(one.recent_levels()).columns("recent"),
            )
            for one in self._records
        ]
        return Finding(title="", table=pl.concat(tables)).table


def _whole(level: Estimate) -> list[int | None]:
    ends = map(float, (level.value, level.low, level.high))
    return [None if math.isnan(end) else round(end) for end in ends]


class _Words:
    def __init__(self, records: Sequence[PlayerRecord]) -> None:
        self._names_the_game = len({one.game for one in records}) > 1

    def at(self, one: PlayerRecord) -> str:
        return f" at {find_game(one.game).title}" * self._names_the_game

    def label(self, one: PlayerRecord) -> str:
        return one.player + self.at(one)

    def title(self, told: Sequence[PlayerRecord]) -> str:
        rated = [(one, level) for one in told if (level := _whole(one.level)[0])]
        if not rated:
            return "These games have too few moves to tell a level"
        if rated[0][0].player == YOU:
            return f"You play like {listed([f'level {n}{self.at(one)}' for one, n in rated])}"
        return listed(
            [
                f"{one.player}{' plays' * (not nth)} like level {level}{self.at(one)}"
                for nth, (one, level) in enumerate(rated)
            ]
        )

    def doubt(self, one: PlayerRecord) -> str:
        """A sentence on why the level has no interval. Empty if it has one."""
        who = "you" if one.player == YOU else one.player
        if math.isnan(one.level.value):
            least = f"a level takes {FEWEST_MOVES}, and something to lose by them"
            return f"Only {counted(one.moves, 'move')} by {who}{self.at(one)}: {least}."
        if len(one.by_deal("gap")) > 1:
            return ""
        reach = math.ceil(scale_of(find_game(one.game)).reach_of_one_game(one.moves))
        unit, reach = "game" if len(one) == 1 else "deal", min(reach, TOP_LEVEL - 1)
        return (
            f"One {unit}{self.at(one)} can't tell how much play varies, so it has no interval, and"
            f" its level may be off by {reach}."
        )

    def trend(self, one: PlayerRecord, trend: str) -> str:
        is_you = one.player == YOU
        who = "you are" if is_you else f"{one.player} is"
        opening = "You are" if is_you else who
        if len(one.shortfalls) < FEWEST_FOR_A_TREND:
            return (
                f"It takes at least {FEWEST_FOR_A_TREND} games{self.at(one)} to tell whether {who}"
                " improving."
            )
        if trend == "unclear":
            games = counted(len(one), "game") + self.at(one)
            return f"Over {games}, there is no clear sign that {who} getting better or worse."
        some = min(len(one) // 2, RECENT)
        first, last = (_whole(part.level)[0] or 0 for part in (one[:some], one[-some:]))
        change = ", though slowly"
        if first and last and (last > first if trend == "improving" else last < first):
            change = (
                f": from level {first} in the first {some} games to level {last} in the last {some}"
            )
        verb = "improving" if trend == "improving" else "playing worse than before"
        return f"{opening} {verb}{self.at(one)}{change}."


def _chart(
    records: Sequence[PlayerRecord], over_time: Sequence[PlayerRecord], words: _Words
) -> Plot:
    games = max(map(len, over_time), default=0)
    if games < 2:
        return Dots(
            list(map(words.label, records)), stacked([one.level for one in records]), "Level"
        )
    no_level = Estimate(*np.full(3, np.nan))
    series = {
        words.label(one): stacked(one.recent_levels() + [no_level] * (games - len(one)))
        for one in over_time
    }
    up = f"Level over the last {RECENT} games"
    return Lines(np.arange(1, games + 1), series, "Games played", up, marks=range(1, TOP_LEVEL + 1))


def rating_of(
    records: Sequence[PlayerRecord],
    *,
    is_in_order: bool = True,
    conditions: str = "",
    sentences: Sequence[str] = (),
    warnings: Sequence[str] = (),
) -> Rating:
    """If a person played, the sentences are about them. Games out of order give no trend."""
    if not records:
        raise InputError(
            "Nobody had a real choice in these games yet, so there is nothing to rate."
        )
    followed = [one for one in records if one.player == YOU] or records
    signs = trends([one.shortfalls for one in followed]) if is_in_order else []
    found = [_TRENDS[sign] for sign in signs]
    words, told = _Words(records), list(followed[:_MOST_TOLD])
    levels, lows, highs = zip(*(_whole(one.level) for one in records), strict=True)
    whole = {"level": levels, "level_low": lows, "level_high": highs}
    table = make_table(
        player=[one.player for one in records],
        decisions=[one.decisions for one in records],
        **stacked([one.error for one in records]).columns("error", main=True),
        **{name: pl.Series(values, dtype=pl.Int64) for name, values in whole.items()},
        games=list(map(len, records)),
        game=[one.game for one in records],
        trend=pl.Series(found + [None] * (len(records) - len(found)), dtype=pl.String),
    )
    headings = [
        "player",
        *["game"] * bool(words.at(records[0])),
        "games",
        "decisions",
        "error",
        "level",
    ]
    on_trends = [
        words.trend(one, trend)
        for nth, (one, trend) in enumerate(zip(followed, found, strict=False))
        if nth < _MOST_TOLD or trend != "unclear"
    ]
    doubts = dict.fromkeys(filter(None, map(words.doubt, told)))
    return Rating(
        title=words.title(told),
        table=table,
        sentences=[*on_trends, *doubts, _MEANING, *sentences],
        conditions=conditions,
        warnings=warnings,
        chart=_chart(records, told * is_in_order, words),
        headings={name: capital(name) for name in headings},
        units={"error": "percent"},
        _records=records,
    )
