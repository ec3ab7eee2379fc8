"""Does the starting seat matter?"""

import numpy as np

from skipbo_sim.analysis.catalogue import FAVOURED, Question
from skipbo_sim.analysis.conditions import luck_note, observed
from skipbo_sim.analysis.totals import fair_wins, finished_share, luck_taken, totals_of
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import (
    Unit,
    fair_percent,
    p_words,
    rounded,
    with_interval,
)
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import Differences, is_fair, place_differences
from skipbo_sim.statistics.edges import edges_of
from skipbo_sim.statistics.intervals import Estimate, Ratio
from skipbo_sim.statistics.luck import win_rate
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import capital, listed

_SLIGHT = 0.02  # Edges that are surely smaller hardly show at a real table.


def _side_of_each_seat(run: StoredRun) -> Array:
    return np.arange(run.plan.players) % run.plan.sides


def seat_edges(run: StoredRun, per: str = "games") -> Ratio:
    """Each seat's win rate, less its fair share of the games that somebody won."""
    totals, plan = totals_of(run), run.plan
    wins, luck = (
        one[:, : plan.sides] for one in (totals.by_seat("won"), luck_taken(run, "seat", per))
    )
    tries, independent = totals.games[per], plan.games_per_deal == 1
    by_side = edges_of(wins, tries, plan.seed, run.deals, independent=independent, luck=luck)
    return by_side[_side_of_each_seat(run)]


def _tested(run: StoredRun, edges: Ratio) -> Differences:
    """By seat. Partners win together, so theirs is one question."""
    by_side = place_differences(edges[: run.plan.sides])
    return Differences(edges.value, by_side.p_values[_side_of_each_seat(run)])


def seat_rates(run: StoredRun, per: str = "games") -> Ratio:
    totals, independent = totals_of(run), run.plan.games_per_deal == 1
    sums = totals.by_seat("won"), luck_taken(run, "seat", per), totals.games[per][:, None]
    return win_rate(*sums, run.plan.seed, run.deals, independent=independent)


def _seats_words(seats: Array) -> str:
    return f"seat{'s' * (len(seats) > 1)} {listed((seats + 1).tolist())}"


def _title(rates: Estimate, edges: Ratio, signs: Array, run: StoredRun) -> str:
    """It names the seats whose edge is clear, and at least half of the largest."""
    worst, fair = len(signs) - 1 - int(rates.value[::-1].argmin()), fair_wins(run)
    last, even = rounded(rates[worst], "percent"), f"where {fair_percent(fair)} would be fair"
    ahead = np.flatnonzero((signs > 0) & (edges.value >= edges.value.max() / 2))
    if not len(ahead):
        return f"Seat {worst + 1} is at a disadvantage: it wins {last} of games, {even}"
    verb, who = ("are", "they win") if len(ahead) > 1 else ("is", "it wins")
    slightly = "slightly " * is_fair(edges.estimate, _SLIGHT, finished_share(run))
    wins = listed([rounded(rates[seat], "percent") for seat in ahead])
    return (
        f"{capital(_seats_words(ahead))} {verb} {slightly}favoured: {who} {wins} of games and seat"
        f" {worst + 1} wins {last}, {even}"
    )


def _words(run: StoredRun, rates: Estimate, edges: Ratio, fair: float) -> tuple[str, list[str]]:
    if not fair:
        return "No game was finished, so no seat won", []
    tested, found = _tested(run, edges), edges.estimate
    if not tested.is_clear.any():
        best, bound = int(rates.value.argmax()), max(found.high.max(), -found.low.min())
        sentences = [
            f"Seat {best + 1} wins most, {with_interval(rates[best], 'percent')} of games where"
            f" {fair_percent(fair)} would be fair, but chance could explain that"
            f" ({p_words(tested.p_values.min())})."
        ]
        if not is_fair(found, _SLIGHT, finished_share(run)):
            sentences.append(f"These games can't rule out an edge of {100 * bound:.0f} in 100.")
        return "No clear difference between the seats", sentences
    clauses = [
        f"{_seats_words(seats)} win{'s' * (len(seats) == 1)} {words}"
        for sign, words in ((1, "more than a fair share"), (-1, "less than that"))
        if len(seats := np.flatnonzero(tested.signs == sign))
    ]
    clauses[0] = clauses[0].replace("than that", "than a fair share")
    sentences = [
        f"{capital(', and '.join(clauses))}. Seat 1 plays first.",
        f"Chance doesn't explain it ({p_words(tested.p_values[tested.is_clear].max())}).",
    ]
    return _title(rates, edges, tested.signs, run), sentences


def seats(run: StoredRun) -> Finding:
    players, finished = run.plan.players, totals_of(run).games["finished"]
    of_all = seat_rates(run)
    rates, of_finished = of_all.estimate, seat_rates(run, "finished").estimate
    fair = fair_wins(run)
    edges = seat_edges(run)
    tested = _tested(run, edges)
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

    title, sentences = _words(run, rates, edges, fair)
    headings = {"seat": "Seat", "win_rate": "Wins", "edge": "Edge, points", "is_real": "Clear?"}
    if finished.sum() < 0.999 * run.games:
        headings |= {"of_finished": "Of finished games"}
    units: dict[str, Unit] = {"win_rate": "percent", "edge": "points", "of_finished": "percent"}
    names = [f"Seat {seat}" for seat in numbers]
    finding = Finding(
        title=title,
        sentences=sentences,
        conditions=luck_note(run, of_all),
        table=rows,
        headings=headings,
        units=units,
        chart=charts.Dots(names, rates, "Games won", "percent", (fair, "fair share")),
        _key_figures={
            "Games won by seat 1": (rates[0], "percent"),
            "Games won by the last seat": (rates[-1], "percent"),
        },
    )
    return observed(run, finding)


QUESTIONS = [Question("seats", seats, 10, "Does the seat matter?", FAVOURED, is_headline=True)]
