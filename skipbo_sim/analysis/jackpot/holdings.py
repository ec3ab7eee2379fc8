"""Who holds the chips as a game goes on, and how often are they too few?"""

import numpy as np
import polars as pl

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.jackpot.chip_observer import CHIPS
from skipbo_sim.analysis.jackpot.chips import numbers_are_prices
from skipbo_sim.analysis.replayed import replayed, thinned, with_stalls_named
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import rounded, stated
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.runs.observed import replay_with, replayed_deals
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.intervals import mean, share
from skipbo_sim.support.wording import capital

_FEWEST_GOING = 0.05  # Turns that a smaller share of the games reach are left out.


def chips_by_turn(run: StoredRun) -> Finding:
    seen, players = replay_with(CHIPS, run), run.plan.players
    going = seen.tallies["games_by_turn"][:, 1:-1].sum(axis=0)
    turns = np.flatnonzero(going >= _FEWEST_GOING * seen.games) + 1
    games, held, in_unit, broke = (
        seen.tallies[f"{name}_by_turn"][:, turns] for name in ("games", "held", "in_unit", "broke")
    )
    places = {"With the players": mean(held, games), "In the unit": mean(in_unit, games)}
    (with_players, unit), in_play = places.values(), mean(held + in_unit, games)
    each, without = (
        with_players.scaled(1 / players),
        share(broke, games * players, replayed_deals(run)),
    )
    without.low[0] = without.high[0] = without.value[0]  # The start is no matter of chance.
    rows = make_table(
        turn=turns,
        games=going[turns - 1],
        **with_players.columns("with_players", main=True),
        **unit.columns("in_unit"),
        **in_play.columns("in_play"),
        **each.columns("per_player"),
        **without.columns("broke"),
    )
    # The last turn that most games reach.
    at = np.flatnonzero(going >= seen.games / 2)[-1]
    varies = bool(np.ptp(in_play.value))  # Only house rules bring chips in or take them out.
    chips = f"the {rounded(in_play[at])} then in play" if varies else f"all {in_play.value[0]:,.0f}"
    title = (
        f"By turn {at + 1}, {rounded(without[at], 'percent')} of players have no chips, and the"
        f" unit holds {rounded(unit[at])} of {chips}"
    )
    sentences = [
        f"The unit starts with {rounded(unit[0])} chips, and a player with {rounded(each[0])} on"
        f" average. By that turn, which half of the games reach, a player has {stated(each[at])}.",
        "A purple chip counts as 5. Each turn's figures are of the games still going, so late turns"
        " describe slow games.",
    ]
    if (growth := in_play.value[at] - in_play.value[0]) != 0:
        sentences.insert(
            1,
            f"By the house rules, the chips in play {'grew' if growth > 0 else 'fell'} from"
            f" {rounded(in_play[0])} on turn 1 to {stated(in_play[at])}.",
        )
    headings = {
        "turn": "Turn",
        "games": "Games",
        "in_unit": "In the unit",
        **({"in_play": "In play"} if varies else {}),
        "per_player": "Per player",
        "broke": "Players with none",
    }
    across, up = "Turn (of the games still going)", "Chips (purple = 5)"
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings=headings,
        units={"broke": "percent"},
        _printed_rows=thinned(turns, players),
        chart=charts.Lines(turns, places, across, up, from_zero=True),
    )
    return replayed(run, finding)


def too_poor(run: StoredRun) -> Finding:
    seen = replay_with(CHIPS, run).tallies
    # No card is a 0, so that place is free for all numbers together.
    chances, poor, short = (
        np.column_stack([seen[name].sum(axis=1), seen[name][:, 1:]])
        for name in ("chances", "too_poor", "chips_short")
    )
    bought = "price" if numbers_are_prices(run) else "number"
    numbers, deals = np.arange(chances.shape[1]), replayed_deals(run)
    rates, missing = share(poor, chances, deals), mean(short, poor)
    rows = make_table(
        **{bought: ["any", *map(str, numbers[1:])]},
        chances=chances.sum(axis=0),
        **rates.columns("too_poor", main=True),
        **missing.columns("short_by"),
    ).filter((pl.col("chances") > 0) | (pl.col(bought) == "any"))
    title, sentences = "No stock card was ever one buy from being played", []
    if chances.any():
        title = (
            "When one buy would play their stock card, a player can't afford it"
            f" {rounded(rates[0], 'percent')} of the time"
        )
        games, ended = seen["games_by_turn"][:, 1], seen["turns_ended_too_poor"]
        of_turns = share(ended, seen["games_by_turn"].sum(axis=1), deals)
        sentences = [
            *[f"They are then {stated(missing[0])} chips short on average."] * bool(poor.any()),
            f"A game has {stated(mean(chances[:, 0], games))} such chances, and"
            f" {stated(of_turns, 'percent')} of all turns end with one out of reach.",
        ]
    headings = {
        bought: capital(bought),
        "chances": "Chances",
        "too_poor": "Too poor",
        "short_by": "Chips short",
    }
    across = f"{capital(bought)} of the buy that would play the stock card"
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings=headings,
        units={"too_poor": "percent"},
        chart=charts.Bars(numbers[1:], rates[1:], across, "Too poor to pay"),
        _key_figures={"Stock buys out of reach": (rates[0], "percent")},
    )
    return with_stalls_named(run, replayed(run, finding))


QUESTIONS = [
    Question(
        "chips_by_turn", chips_by_turn, 36, "Do players run out of chips?", "Chips", observer=CHIPS
    ),
    Question("too_poor", too_poor, 37, "How often is a buy too dear?", "Chips", observer=CHIPS),
]
