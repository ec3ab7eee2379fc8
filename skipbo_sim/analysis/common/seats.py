"""Does the starting seat matter?"""

import numpy as np

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.conditions import observed
from skipbo_sim.analysis.findings import charts
from skipbo_sim.analysis.findings.digits import Unit, p_words, percent, rounded, with_interval
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.tables import make_table
from skipbo_sim.analysis.statistics.claims import place_differences
from skipbo_sim.analysis.statistics.edges import edges_of
from skipbo_sim.analysis.statistics.intervals import Ratio, share
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.wording import listed


def seat_edges(run: StoredRun, per: str = "games") -> Ratio:
    """Each seat's win rate, less an equal share of the games that somebody won."""
    totals, plan = totals_of(run), run.plan
    wins, independent = totals.by_seat("won"), plan.games_per_deal == 1
    return edges_of(wins, totals.games[per], plan.seed, run.deals, independent=independent)


def seats(run: StoredRun) -> Finding:
    totals, players = totals_of(run), run.plan.players
    wins, finished = totals.by_seat("won"), totals.games["finished"][:, None]
    independent = run.plan.games_per_deal == 1
    rates = share(wins, totals.by_seat("games"), run.deals, independent=independent)
    of_finished = share(wins, finished, run.deals, independent=independent)
    fair = finished.sum() / run.games / players
    edges = seat_edges(run)
    tested = place_differences(edges)
    p_values, is_real = tested.p_values, tested.is_clear
    numbers = np.arange(1, players + 1)
    rows = make_table(
        seat=numbers,
        games=run.games,
        **rates.columns("win_rate", main=True),
        fair_share=fair,
        **edges.estimate.columns("edge"),
        p_value=p_values,
        is_real=is_real,
        **of_finished.columns("of_finished"),
    )

    best, worst = int(rates.value.argmax()), players - 1 - int(rates.value[::-1].argmin())
    if not finished.any():
        title, sentences = "No game was finished, so no seat won", []
    elif is_real.any():
        title = (
            f"Seat {best + 1} wins {rounded(rates[best], 'percent')} of games,"
            f" and seat {worst + 1} wins {rounded(rates[worst], 'percent')}"
        )
        unlike = "edges of seats" if is_real.sum() > 1 else "edge of seat"
        unlike += f" {listed(numbers[is_real].tolist())}"
        sentences = [
            f"The seats differ: seat {best + 1} wins {with_interval(rates[best], 'percent')} of"
            f" games and seat {worst + 1} wins {with_interval(rates[worst], 'percent')}, where a"
            f" fair share is {percent(fair)}.",
            f"Chance doesn't explain the {unlike} ({p_words(p_values[is_real].max())}).",
        ]
    else:
        title = "No clear difference between the seats"
        sentences = [
            f"There is no clear difference between the seats ({p_words(p_values.min())}): seat"
            f" {best + 1} wins {with_interval(rates[best], 'percent')}, where a fair share is"
            f" {percent(fair)}."
        ]

    headings = {"seat": "Seat", "games": "Games", "win_rate": "Wins", "edge": "Edge, points"}
    headings |= {"is_real": "Real?"}
    if finished.sum() < 0.999 * run.games:
        headings |= {"of_finished": "Of finished games"}
    units: dict[str, Unit] = {"win_rate": "percent", "edge": "points", "of_finished": "percent"}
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
