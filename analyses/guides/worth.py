"""What the rules are worth: pupil plays the same deals with and without each."""

import re
from pathlib import Path
from typing import NamedTuple

import polars as pl

import skipbo_sim as sim
from analyses.guides.guide import SEED, Guide
from skipbo_sim.statistics.intervals import ALPHA, Estimate


class Worth(NamedTuple):
    gain: Estimate  # In the share of games won.
    is_clear: bool  # Allowing for all the rules that were tested at that number of players.


def _seat_of(
    bot: str, guide: Guide, opponent: str, players: int, games: int, out: Path
) -> pl.LazyFrame:
    games -= games % players  # Whole deals, so that there is no rounding to mention.
    run = sim.simulate(
        guide.game, [bot, *[opponent] * (players - 1)], games, seed=SEED, rules=guide.rules,
        out=out / re.sub(r"\W+", "-", f"{bot} {opponent} {players} {games}"),
    )  # fmt: skip
    return run.players.filter(pl.col("bot") != opponent).select("deal", "won")


def wins_against(guide: Guide, opponent: str, players: int, out: Path) -> Estimate:
    rows = _seat_of("pupil", guide, opponent, players, guide.yardsticks[opponent], out)
    return Estimate(*sim.estimate(rows, "won").table[["value", "low", "high"]].iloc[0])


def worths(guide: Guide, players: int, out: Path) -> dict[str, Worth]:
    """By switch, for the rules that are given for so many players."""
    rules = [rule for rule in guide.rule if players in guide.players_for(rule)]
    runs = [
        _seat_of(bot, guide, guide.opponent, players, guide.games, out).with_columns(nth=nth)
        for nth, bot in enumerate(["pupil", *(rule.bot_without for rule in rules)])
    ]
    without = sim.estimate(pl.concat(runs), "won", by="nth").table.iloc[1:].itertuples()
    return {
        rule.switch: Worth(
            Estimate(-row.difference, -row.difference_high, -row.difference_low),
            row.difference < 0 and row.p_value < ALPHA,
        )
        for rule, row in zip(rules, without, strict=True)
    }
