"""In a game of several rounds, what is it worth to start one?"""

import numpy as np

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.conditions import observed
from skipbo_sim.analysis.findings import charts
from skipbo_sim.analysis.findings.digits import bare, p_words, with_interval
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.tables import make_table
from skipbo_sim.analysis.statistics.intervals import ALPHA, Estimate, Ratio, holm, ratio, share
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
    return ratio(wins - wins.mean(axis=1, keepdims=True), rounds)


def starter(run: StoredRun) -> Finding:
    wins, rounds = _wins_and_rounds(run)
    rates, edges = rates_by_distance(run), edges_by_distance(run)
    fair = wins.sum() / rounds.sum() / run.plan.players
    p_values = holm(edges.p_value)
    is_real = p_values < ALPHA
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

    worst = int(rates.value.argmin())
    title = f"Whoever starts a round wins {bare(rates[0], 'percent')} of the time"
    sentences = [
        f"The starter wins {with_interval(rates[0], 'percent')} of rounds, where a fair share is"
        f" {fair:.1%}."
    ]
    if not wins.any():
        title, sentences = "No round was won", []
    elif not is_real.any():
        title = "No clear difference between starting a round and following"
        sentences.append(f"There is no clear difference by place ({p_words(p_values.min())}).")
    elif worst and rates.is_clearly_smallest(worst):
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


QUESTIONS = [Question("starter", starter, 15, needs=(BY_DISTANCE, "phase_rounds"))]
