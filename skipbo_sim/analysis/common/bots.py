"""Which bot wins?"""

import numpy as np

from skipbo_sim.analysis.catalogue import FAVOURED, Question
from skipbo_sim.analysis.conditions import luck_note, observed
from skipbo_sim.analysis.totals import fair_wins, finished_share, luck_taken, totals_of
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import (
    in_100,
    p_words,
    rounded,
    stated,
)
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import NO_VERDICT, Ranking
from skipbo_sim.statistics.intervals import Estimate, Ratio, ratio, share
from skipbo_sim.statistics.luck import less_luck
from skipbo_sim.support.arrays import Array


def _winning_at_once(plan: Plan) -> Array:
    """By bot: the most of its seats that can win one game."""
    return np.max([np.bincount(side, minlength=len(plan.bots)) for side in plan.partners], axis=0)


def bot_rates(run: StoredRun) -> Ratio:
    """Wins per seat held."""
    totals, most = totals_of(run), _winning_at_once(run.plan) / np.bincount(run.plan.lineup)
    seats_held = totals.by_bot("games")
    played = ratio(totals.by_bot("won"), seats_held, run.plan.seed, 0, most)
    return less_luck(played, luck_taken(run, "bot"), seats_held, run.deals)


def _shown_rates(run: StoredRun, rates: Ratio) -> Estimate:
    """Plain counts have a better interval than a ratio's."""
    if rates.as_played:
        return rates.estimate
    plan, totals, at_once = run.plan, totals_of(run), _winning_at_once(run.plan)
    # A bot's seats don't win independently, so the tries are games and not seats.
    games, independent = totals.games["games"][:, None], plan.games_per_deal == 1
    found = share(totals.by_bot("won") / at_once, games, run.deals, independent=independent)
    return found.scaled(at_once / np.bincount(plan.lineup))


def _pairs_verdict(run: StoredRun, rates: Estimate) -> tuple[str, list[str]]:
    """Where partners differ, a bot's result is as much its partner's."""
    names = run.plan.bot_names
    pairs = list(dict.fromkeys(run.plan.partners))
    caveat = (
        "Partners win together, so these games rate pairs and not single bots. To rate those, use"
        " skipbo-sim compare."
    )
    # A pair's rate is that of a bot that plays in no other pair.
    own = [[bot for bot in pair if sum(bot in one for one in pairs) == 1] for pair in pairs]
    if len(pairs) == 1 or not all(own):
        return "Each bot shares its wins with its partner", [caveat]
    stand_ins = [bots[0] for bots in own]
    ranking = Ranking(bot_rates(run)[stand_ins])
    if ranking.largest is None:
        return "No pair is clearly the strongest", [caveat]
    best, rate = pairs[ranking.largest], rates[stand_ins[ranking.largest]]
    words = " with ".join(names[bot] for bot in best)
    return f"The strongest pair is {words}: it wins {rounded(rate, 'percent')} of games", [caveat]


def _verdict(run: StoredRun, rates: Estimate, order: list[int]) -> tuple[str, list[str]]:
    names = run.plan.bot_names
    best = order[0]
    leads = f"From one seat, {names[best]} wins {stated(rates[best], 'percent')} of games"
    if len(names) == 1:
        return f"Every seat is {names[0]}", [f"{leads}. There is no other bot to compare it with."]
    if not finished_share(run):
        return NO_VERDICT, []
    if any(len(set(pair)) > 1 for pair in run.plan.partners):
        return _pairs_verdict(run, rates)
    ranking = Ranking(bot_rates(run))
    second = next(iter(ranking.rivals_of(best)), order[1])
    lead = f"{in_100(ranking.gap(best, second).estimate)} in 100 than {names[second]}"
    p_value = p_words(ranking.gaps.p_values[best, second])
    if ranking.largest is None:
        title = f"No clear difference between {names[best]} and {names[second]}"
        return title, [f"{leads}: {lead}, but chance could explain that ({p_value})."]
    title = (
        f"{names[best]} is the {'strongest' if names[2:] else 'stronger'} player: it wins"
        f" {rounded(rates[best], 'percent')} of its games, and {names[second]}"
        f" {rounded(rates[second], 'percent')}"
    )
    return title, [f"{leads}: {lead}. Chance doesn't explain it ({p_value})."]


def bots(run: StoredRun) -> Finding:
    plan, paired = run.plan, bot_rates(run)
    rates = _shown_rates(run, paired)
    order = np.argsort(-rates.value, kind="stable").tolist()
    names = [plan.bot_names[bot] for bot in order]
    rows = make_table(
        bot=names,
        games=run.games,
        **rates[order].columns("win_rate", main=True),
        seats=np.bincount(plan.lineup)[order],
    )
    headings = {"bot": "Bot", "seats": "Seats", "win_rate": "Wins per seat"}
    fair = fair_wins(run), "fair share"
    title, sentences = _verdict(run, rates, order)
    finding = Finding(
        title=title,
        sentences=sentences,
        conditions=luck_note(run, paired) if names[1:] else "",
        table=rows,
        headings=headings,
        units={"win_rate": "percent"},
        chart=charts.Dots(names, rates[order], "Games won per seat", "percent", fair),
        _key_figures={
            f"Games won by {name}": (rates[bot], "percent")
            for bot, name in enumerate(plan.bot_names)
        },
    )
    return observed(run, finding)


QUESTIONS = [
    Question(
        "bots",
        bots,
        20,
        "Which bot plays best?",
        FAVOURED,
        is_headline=True,
        is_telling=lambda run: len(run.plan.bots) > 1,
    )
]
