"""In a game of several rounds, what is it worth to start one?"""

import numpy as np

from skipbo_sim.analysis.catalogue import Question, Supplement
from skipbo_sim.analysis.conditions import observed
from skipbo_sim.analysis.findings import charts
from skipbo_sim.analysis.findings.digits import p_words, percent, rounded, with_interval
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.tables import make_table
from skipbo_sim.analysis.statistics.claims import Ranking, place_differences
from skipbo_sim.analysis.statistics.edges import edges_of
from skipbo_sim.analysis.statistics.intervals import Estimate, Ratio, share
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array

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

    title = f"Whoever starts a round wins {rounded(rates[0], 'percent')} of the time"
    sentences = [
        f"The starter wins {with_interval(rates[0], 'percent')} of rounds, where a fair share is"
        f" {percent(fair)}."
    ]
    if not wins.any():
        title, sentences = "No round was won", []
    elif not is_real.any():
        title = "No clear difference between starting a round and following"
        sentences.append(f"There is no clear difference by place ({p_words(p_values.min())}).")
    elif worst := Ranking(edges).smallest:
        sentences.append(
            f"The worst place is {names[worst]}, clockwise, with"
            f" {with_interval(rates[worst], 'percent')}."
        )
    headings = {"place": "Place", "rounds": "Rounds", "win_rate": "Wins", "edge": "Edge, points"}
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings=headings | {"is_real": "Real?"},
        units={"win_rate": "percent", "edge": "points"},
        chart=charts.Dots(names, rates, "Rounds won", "percent", (fair, "fair share")),
    )
    return observed(run, finding)


def _rounds_by_seat(run: StoredRun, seats: Finding) -> Finding:
    """`from_starter` is about places and not seats, so `starter` prints it instead."""
    totals, by_place = totals_of(run), rates_by_distance(run)
    won = share(totals.by_seat("rounds_won"), totals.games["rounds"][:, None], run.deals)
    more = make_table(**won.columns("round_win_rate"), **by_place.columns("from_starter"))
    starts = f"Whoever starts a round wins {with_interval(by_place[0], 'percent')} of rounds."
    return seats._with(
        table=seats._rows.hstack(more),
        headings={**seats.headings, "round_win_rate": "Rounds won"},
        units={**seats.units, "round_win_rate": "percent"},
        sentences=[*seats.sentences, starts],
    )


SUPPLEMENTS = [Supplement("seats", _rounds_by_seat, BY_DISTANCE)]
QUESTIONS = [Question("starter", starter, 15, needs=(BY_DISTANCE, "phase_rounds"))]
