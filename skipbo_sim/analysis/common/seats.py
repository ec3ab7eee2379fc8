"""Does the starting seat matter?"""

import numpy as np

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.conditions import observed
from skipbo_sim.analysis.findings import charts
from skipbo_sim.analysis.findings.digits import Unit, bare, p_words, with_interval
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.tables import make_table
from skipbo_sim.analysis.skipbuno.starter import BY_DISTANCE, rates_by_distance
from skipbo_sim.analysis.statistics.intervals import ALPHA, Ratio, holm, ratio, share
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.wording import listed


def seat_edges(run: StoredRun) -> Ratio:
    """Each seat's win rate, less an equal share of the games that somebody won."""
    totals = totals_of(run)
    fair = totals.games["finished"][:, None] / run.plan.players
    return ratio(totals.by_seat("won") - fair, totals.by_seat("games"))


def seats(run: StoredRun) -> Finding:
    totals, players = totals_of(run), run.plan.players
    wins, finished = totals.by_seat("won"), totals.games["finished"][:, None]
    independent = run.plan.games_per_deal == 1
    rates = share(wins, totals.by_seat("games"), run.deals, independent=independent)
    of_finished = share(wins, finished, run.deals, independent=independent)
    fair = finished.sum() / run.games / players
    edges = seat_edges(run)
    # Two seats' edges are one question, asked twice.
    p_values = holm(edges.p_value) if players > 2 else edges.p_value
    is_real = p_values < ALPHA
    numbers = np.arange(1, players + 1)
    rows = make_table(
        seat=numbers,
        games=run.games,
        **rates.columns("win_rate", main=True),
        fair_share=fair,
        **edges.estimate.within(-1 / players, 1 - 1 / players).columns("edge"),
        p_value=p_values,
        is_real=is_real,
        **of_finished.columns("of_finished"),
    )

    best, worst = int(rates.value.argmax()), players - 1 - int(rates.value[::-1].argmin())
    if not finished.any():
        title, sentences = "No game was finished, so no seat won", []
    elif is_real.any():
        title = (
            f"Seat {best + 1} wins {bare(rates[best], 'percent')} of games,"
            f" and seat {worst + 1} wins {bare(rates[worst], 'percent')}"
        )
        unlike = f"seat{'s' * (int(is_real.sum()) > 1)} {listed(numbers[is_real].tolist())}"
        sentences = [
            f"The seats differ: seat {best + 1} wins {with_interval(rates[best], 'percent')} of"
            f" games and seat {worst + 1} wins {with_interval(rates[worst], 'percent')}, where a"
            f" fair share is {fair:.1%}.",
            f"Chance doesn't explain the edge of {unlike} ({p_words(p_values[is_real].max())}).",
        ]
    else:
        title = "No clear difference between the seats"
        sentences = [
            f"There is no clear difference between the seats ({p_words(p_values.min())}): the best"
            f" wins {with_interval(rates[best], 'percent')}, where a fair share is {fair:.1%}."
        ]

    headings = {"seat": "Seat", "games": "Games", "win_rate": "Wins", "edge": "Edge, points"}
    headings |= {"is_real": "Real?"}
    if finished.sum() < 0.999 * run.games:
        headings |= {"of_finished": "Of finished games"}
    units: dict[str, Unit] = {"win_rate": "percent", "edge": "points", "of_finished": "percent"}
    if BY_DISTANCE in run.tallies:
        of_rounds = share(totals.by_seat("rounds_won"), totals.games["rounds"][:, None], run.deals)
        by_place = rates_by_distance(run)
        rows = rows.hstack(
            make_table(**of_rounds.columns("round_win_rate"), **by_place.columns("from_starter"))
        )
        headings |= {"round_win_rate": "Rounds won", "from_starter": "By place in the round"}
        units |= {"round_win_rate": "percent", "from_starter": "percent"}
        sentences.append(
            "The last column counts the places from each round's starter, who is in row 1 and"
            f" wins {with_interval(by_place[0], 'percent')} of rounds."
        )
    names = [f"Seat {seat}" for seat in numbers]
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings=headings,
        units=units,
        chart=charts.Dots(names, rates, "Games won", "percent", (fair, "fair share")),
    )
    return observed(run, finding)


QUESTIONS = [Question("seats", seats, place=10, is_headline=True)]
