"""In a game of several rounds, what is it worth to start one?"""

from typing import cast

import numpy as np

from skipbo_sim.analysis.catalogue import FAVOURED, Question, Supplement
from skipbo_sim.analysis.conditions import observed
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import (
    fair_percent,
    p_words,
    rounded,
    stated,
    with_interval,
)
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import Ranking, place_differences
from skipbo_sim.statistics.edges import edges_of
from skipbo_sim.statistics.intervals import Estimate, Ratio, share
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import counted

BY_DISTANCE = "rounds_by_distance"


def _wins_and_rounds(run: StoredRun) -> tuple[Array, Array]:
    wins = run.tallies[BY_DISTANCE][:, : run.plan.players]
    return wins, run.tallies["phase_rounds"].sum(axis=1, keepdims=True)


def rates_by_distance(run: StoredRun) -> Estimate:
    """The share of all rounds won by the starter, by the next seat clockwise, and so on."""
    return share(*_wins_and_rounds(run), run.deals)


def edges_by_distance(run: StoredRun) -> Ratio:
    """Those rates, less an equal share of the rounds that somebody won."""
    wins, rounds = _wins_and_rounds(run)
    return edges_of(wins, rounds[:, 0], run.plan.seed, run.deals)


def starter(run: StoredRun) -> Finding:
    wins, rounds = _wins_and_rounds(run)
    rates, edges = rates_by_distance(run), edges_by_distance(run)
    fair = wins.sum() / rounds.sum() / run.plan.players
    tested = place_differences(edges)
    p_values, is_real = tested.p_values, tested.is_clear
    distances = np.arange(run.plan.players)
    names = ["Starter", *(f"{distance} after the starter" for distance in distances[1:])]
    rows = make_table(
        distance=distances,
        rounds=int(rounds.sum()),
        **rates.columns("win_rate", main=True),
        fair_share=fair,
        **edges.estimate.columns("edge"),
        p_value=p_values,
        is_real=is_real,
        place=names,
    )

    title = (
        f"Whoever starts a round wins it {rounded(rates[0], 'percent')} of the time, where"
        f" {fair_percent(fair)} would be fair"
    )
    sentences = ["Places are counted clockwise from the starter."]
    if not wins.any():
        title, sentences = "No round was won", []
    elif not is_real.any():
        title = "No clear difference between starting a round and following"
        sentences.append(
            f"The starter wins {with_interval(rates[0], 'percent')} of rounds, where"
            f" {fair_percent(fair)} would be fair. Chance could explain every place's share"
            f" ({p_words(p_values.min())})."
        )
    elif worst := Ranking(edges).smallest:
        sentences.append(
            f"The worst place is {names[worst]}, which wins"
            f" {stated(rates[worst], 'percent')} of rounds."
        )
    headings = {"place": "Place", "win_rate": "Wins", "edge": "Edge, points"}
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings=headings | {"is_real": "Clear?"},
        units={"win_rate": "percent", "edge": "points"},
        chart=charts.Dots(names, rates, "Rounds won", "percent", (fair, "fair share")),
        _key_figures={"Rounds won by their starter": (rates[0], "percent")},
    )
    return observed(run, finding)


def _rounds_by_seat(run: StoredRun, seats: Finding) -> Finding:
    """`from_starter` is about places and not seats, so `starter` prints it instead."""
    totals, by_place = totals_of(run), rates_by_distance(run)
    won = share(totals.by_seat("rounds_won"), totals.games["rounds"][:, None], run.deals)
    more = make_table(**won.columns("round_win_rate"), **by_place.columns("from_starter"))
    starts = f"Whoever starts a round wins it {stated(by_place[0], 'percent')} of the time."
    each, extra = divmod(cast(int, run.plan.rules["rounds"]), run.plan.players)
    if run.plan.rules["starter"] == "rotate" and extra:
        first = f"each of the first {extra} seats" if extra > 1 else "seat 1"
        starts += (
            f" The start passes round the table, so {first} starts {counted(each + 1, 'round')} and"
            f" every other seat {each}."
        )
    return seats._with(
        table=seats._rows.hstack(more),
        headings={**seats.headings, "round_win_rate": "Rounds won"},
        units={**seats.units, "round_win_rate": "percent"},
        sentences=[*seats.sentences, starts],
    )


SUPPLEMENTS = [Supplement("seats", _rounds_by_seat, BY_DISTANCE)]
QUESTIONS = [
    Question(
        "starter",
        starter,
        15,
        "Does it matter who starts a round?",
        FAVOURED,
        needs=(BY_DISTANCE, "phase_rounds"),
    )
]
