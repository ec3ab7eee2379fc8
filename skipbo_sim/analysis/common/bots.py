"""Which bot wins?"""

import numpy as np

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.conditions import observed
from skipbo_sim.analysis.findings import charts
from skipbo_sim.analysis.findings.digits import gap_words, rounded, with_interval
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.tables import make_table
from skipbo_sim.analysis.statistics.claims import NO_VERDICT, Ranking
from skipbo_sim.analysis.statistics.intervals import Estimate, Ratio, ratio, share
from skipbo_sim.analysis.totals import finished_share, totals_of
from skipbo_sim.runs.stored import StoredRun


def bot_rates(run: StoredRun) -> Ratio:
    """Wins per seat held. Only one of a bot's seats can win a game."""
    totals, most = totals_of(run), 1 / np.bincount(run.plan.lineup)
    return ratio(totals.by_bot("won"), totals.by_bot("games"), run.plan.seed, 0, most)


def _verdict(run: StoredRun, rates: Estimate, order: list[int]) -> tuple[str, list[str]]:
    names = run.plan.bot_names
    best = order[0]
    leads = f"{names[best]} wins {with_interval(rates[best], 'percent')} of games from a seat"
    if len(names) == 1:
        return f"Every seat is {names[0]}", [f"{leads}. There is no other bot to compare it with."]
    if not finished_share(run):
        return NO_VERDICT, []
    ranking = Ranking(bot_rates(run))
    second = next(iter(ranking.rivals_of(best)), order[1])
    gap = gap_words(ranking, best, second, "percent")
    if ranking.largest is None:
        title = f"No clear difference between {names[best]} and {names[second]}"
        return title, [f"{leads}, with no clear difference from {names[second]}: {gap}."]
    title = (
        f"{names[best]} wins {rounded(rates[best], 'percent')} of its games,"
        f" and {names[second]} {rounded(rates[second], 'percent')}"
    )
    return title, [f"{leads}, ahead of {names[second]} by {gap}."]


def bots(run: StoredRun) -> Finding:
    plan, totals = run.plan, totals_of(run)
    held = np.bincount(plan.lineup)
    # Only one of a bot's seats can win a game, so the tries are games and not seats.
    games, independent = totals.games["games"][:, None], plan.games_per_deal == 1
    rates = share(totals.by_bot("won"), games, run.deals, independent=independent).scaled(1 / held)
    order = np.argsort(-rates.value, kind="stable").tolist()
    names = [plan.bot_names[bot] for bot in order]
    rows = make_table(
        bot=names,
        games=run.games,
        **rates[order].columns("win_rate", main=True),
        seats=held[order],
    )
    headings = {"bot": "Bot", "seats": "Seats", "games": "Games", "win_rate": "Wins per seat"}
    fair = totals.games["finished"].sum() / run.games / plan.players, "fair share"
    title, sentences = _verdict(run, rates, order)
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings=headings,
        units={"win_rate": "percent"},
        chart=charts.Dots(names, rates[order], "Games won per seat", "percent", fair),
    )
    return observed(run, finding)


QUESTIONS = [
    Question("bots", bots, 20, is_headline=True, is_telling=lambda run: len(run.plan.bots) > 1)
]
