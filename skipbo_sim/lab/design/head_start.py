"""How many cards fewer give a weak player a fair share of the wins, whoever starts?

Unlike `handicap`, it changes one player's deal and nobody else's, and holds in any seating.
"""

from bisect import bisect_left
from dataclasses import replace
from functools import cache

import numpy as np

from skipbo_sim.analysis.common.seats import seat_rates
from skipbo_sim.analysis.conditions import CONFOUNDED, notes_on, own_warnings, rules_words
from skipbo_sim.analysis.house_rules import house_warnings
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.engine.streams import fresh_seed
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import fair_percent, rounded
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.luck import luck_words
from skipbo_sim.findings.measures import stacked
from skipbo_sim.findings.tables import make_table
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.design.levers import read_levers
from skipbo_sim.lab.jobs import Job, Store
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import NO_VERDICT
from skipbo_sim.statistics.intervals import Ratio
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import by_seat
from skipbo_sim.support.wording import counted


def _in_every_seat(plan: Plan, option: str, fewer: int) -> list[Plan]:
    """The first player moves round the table, and takes the smaller deal along."""
    plans = []
    for seat in range(plan.players):
        amounts = by_seat(plan.rules[option], plan.players)
        amounts[seat] -= fewer
        rules = plan.game.settle_rules(plan.rules | {option: amounts}, plan.players)
        plans.append(replace(plan, rules=rules, lineup=plan.lineup[-seat:] + plan.lineup[:-seat]))
    return plans


def _finished(runs: list[StoredRun]) -> int:
    """In the seat that has fewest."""
    return min(int(totals_of(run).games["finished"].sum()) for run in runs)


def _wins(runs: list[StoredRun]) -> Ratio:
    """Of finished games, or a deal under which most games stall would pass for even."""
    first, *others = (seat_rates(run, "finished")[seat] for seat, run in enumerate(runs))
    return sum(others, first) * (1 / len(runs))


def _finding(plan: Plan, pile: str, by_fewer: dict[int, list[StoredRun]]) -> Finding:
    rates, fewer = list(map(_wins, by_fewer.values())), max(by_fewer)
    wins = stacked([one.estimate.within(0, 1) for one in rates])
    weak, other = plan.bot_names
    runs = [run for several in by_fewer.values() for run in several]
    before, after = (rounded(wins[at], "percent") for at in (0, -1))
    title = (
        f"With {counted(fewer, 'card')} fewer in its {pile}, {weak} wins {after} of games, and"
        f" {before} without"
        if fewer
        else f"No smaller {pile} brings {weak} nearer to a fair share: it wins {before} of games"
    )
    # The first seat's warnings stand for the others', which differ only in their figures.
    warnings = [w for w in own_warnings(by_fewer[fewer][0]) if w != CONFOUNDED]
    names = [f"{counted(cards, 'card')} fewer" if cards else "usual deal" for cards in by_fewer]
    return Finding(
        title=title if _finished(by_fewer[0]) else NO_VERDICT,
        sentences=f"A fair share is {fair_percent(plan.fair_share)}. Wins are of finished games.",
        conditions=(
            f"{plan.game.title}, one {weak} in each seat in turn with {plan.players - 1} {other},"
            f" {rules_words(plan)}, {counted(plan.games * plan.players, 'game')} for each row on"
            f" the same deals, seed {runs[0].plan.seed}. Searched on seed {plan.seed}."
            + notes_on(runs)
            + luck_words(runs[0].plan.has_luck, plan.games * plan.players, *rates)
        ),
        warnings=warnings + house_warnings(runs),
        is_experiment=True,
        table=make_table(
            cards_fewer=list(by_fewer),
            finished_in_a_seat=list(map(_finished, by_fewer.values())),
            **wins.columns("win_rate", main=True),
        ),
        headings={"cards_fewer": "Cards fewer", "win_rate": "Wins"},
        units={"win_rate": "percent"},
        chart=charts.Dots(names, wins, "Games won", "percent", (plan.fair_share, "fair share")),
    )


def head_start_job(setup: Setup) -> Job:
    """The setup's first bot is the weak one. Its games are shared among that bot's seats."""
    whole = setup.plan(rotate=False)
    if whole.lineup != (0, *[1] * (whole.players - 1)):
        raise InputError(
            "A head start is for one weak player among equal others. Name the weak one first, as"
            ' in bots = ["beginner", "casual", "casual"].'
        )
    plan, lever = (
        replace(whole, deals=-(-whole.deals // whole.players)),
        read_levers(whole.game, None)[0],
    )
    helps = range(min(by_seat(plan.rules[lever.name], plan.players)))

    def do(store: Store) -> Finding:
        def runs(usual: Plan, fewer: int) -> list[StoredRun]:
            return list(map(store.run, _in_every_seat(usual, lever.name, fewer)))

        @cache
        def lead(fewer: int) -> float:
            return float(np.nan_to_num(_wins(runs(plan, fewer)).value)) - plan.fair_share

        enough = bisect_left(helps, 0.0, key=lead)
        best = min([0, *helps[max(enough - 1, 0) : enough + 1]], key=lambda n: abs(lead(n)))
        fresh = replace(plan, seed=fresh_seed(plan.seed))
        return _finding(plan, lever.heading.lower(), {n: runs(fresh, n) for n in (0, best)})

    return Job([plan], do, more_games=(len(helps).bit_length() + 3) * whole.games)
