"""Where do the chips go, and which numbers do they buy?"""

from typing import cast

import numpy as np

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.conditions import observed
from skipbo_sim.analysis.house_rules import may_have_acted
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import rounded, stated
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.games.jackpot.rules import PILES
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import Ranking
from skipbo_sim.statistics.intervals import mean, rate, share
from skipbo_sim.support.arrays import Array

_FLOWS = {"spent": "Spent", "won": "Won back", "overpaid": "Overpaid", "left": "Left over"}


def _for_each_row(run: StoredRun, name: str) -> Array:
    """Indexed by [block, row]: the whole table, then each seat, then each bot."""
    totals = totals_of(run)
    return np.column_stack([totals.all_seats(name), totals.by_seat(name), totals.by_bot(name)])


def put_in_unit(run: StoredRun) -> Array:
    """By block: the chips that the slots start with, and those that players pay in."""
    totals, at_first = totals_of(run), PILES * cast(int, run.plan.rules["slot_chips"])
    return at_first * totals.games["games"] + totals.all_seats("chips_spent")


def added_in_unit_words(run: StoredRun) -> list[str]:
    """The chips that came out of the unit or stayed in it, and that no player had put in."""
    totals = totals_of(run)
    added = totals.all_seats("chips_won") + totals.games["chips_in_unit"] - put_in_unit(run)
    if not (run.plan.game.house_rules and added.any()):
        return []
    where = "payouts and slots" if may_have_acted(run, "payout") else "the slots"
    verb = "add {} chips a game to" if added.sum() >= 0 else "take {} chips a game from"
    amount = stated(mean(added if added.sum() >= 0 else -added, totals.games["games"]))
    return [f"The house rules {verb.format(amount)} {where}."]


def chips(run: StoredRun) -> Finding:
    plan, totals = run.plan, totals_of(run)
    games = _for_each_row(run, "games")
    games[:, 0] = totals.games["games"]
    sums = {flow: _for_each_row(run, f"chips_{flow}") for flow in _FLOWS}
    flows = {flow: mean(total, games) for flow, total in sums.items()}
    bought = _for_each_row(run, "buys")
    buys, price = mean(bought, games), mean(sums["spent"] - sums["overpaid"], bought)
    only_table = np.where(np.arange(games.shape[1]) == 0, 1, np.nan)
    in_unit = mean(totals.games["chips_in_unit"], games[:, 0])
    who = ["whole table", *(f"seat {seat + 1}" for seat in range(plan.players)), *plan.bot_names]
    started, by_rule = sums["left"] + sums["spent"] - sums["won"], {}
    if "house_chips" in totals.seats:
        given = _for_each_row(run, "house_chips")
        started, by_rule = started - given, mean(given, games).columns("house_chips")
    rows = make_table(
        by=["table"] + ["seat"] * plan.players + ["bot"] * len(plan.bots),
        who=who,
        games=run.games,
        started=started.sum(axis=0) / games.sum(axis=0),
        **{name: c for flow, found in flows.items() for name, c in found.columns(flow).items()},
        **by_rule,
        **in_unit.scaled(only_table).columns("in_unit"),
        **buys.columns("buys"),
        **price.columns("price"),
    )
    spent, won, _, left = (found[0] for found in flows.values())
    title = (
        f"Between them, the players spend {rounded(spent)} chips a game and win {rounded(won)} back"
    )
    sentences = [
        f"They make {stated(buys[0])} buys. At the end they hold {stated(left)} chips, and"
        f" {stated(in_unit)} stay in the unit. A purple chip counts as 5."
    ]
    is_ruled = bool(by_rule) and given.any()
    if is_ruled:
        net = stated(mean(given, games)[0])
        sentences.append(f"What the house rules give them, less what they take, is {net} chips.")
    sentences += added_in_unit_words(run)
    if bought.any():
        lost = share(sums["overpaid"][:, 0], sums["spent"][:, 0], run.deals)
        sentences.append(
            f"A bought number costs {stated(price[0])} chips on average. Purple chips get no"
            f" change, which wastes {stated(lost, 'percent')} of what is spent."
        )
    drawn = slice(1, None if plan.bots[1:] else -1)  # A lone bot is only the mean of the seats.
    series = {heading: flows[flow][drawn] for flow, heading in _FLOWS.items()}
    del series["Overpaid"]  # Too little to see beside the others.
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings={"who": "Chips a game", **_FLOWS, "buys": "Buys", "price": "Price"}
        | ({"house_chips": "House rules"} if is_ruled else {}),
        chart=charts.Dots(who[drawn], series, "Chips per player and game (purple = 5)"),
        _printed_rows=range(len(who))[: drawn.stop],
        _key_figures={"Chips spent in a game": (spent, "number")},
    )
    return observed(run, finding)


def numbers_are_prices(run: StoredRun) -> bool:
    """Whether each number costs that many chips, as printed. House rules may change any price."""
    game, plan = run.plan.game, run.plan
    return not game.house_rules and "prices" not in game.changed_rules(plan.rules, plan.players)


def prices(run: StoredRun) -> Finding:
    buys = run.tallies["prices"][:, 1:]
    numbers = np.arange(1, buys.shape[1] + 1)
    shares = share(buys, buys.sum(axis=1, keepdims=True), run.deals)
    rows = make_table(number=numbers, buys=buys.sum(axis=0), **shares.columns("share", main=True))
    title, sentences = "No number was bought", []
    if buys.any():
        most, least = int(shares.value.argmax()), int(shares.value.argmin())
        is_clear = (
            Ranking(rate(buys, buys.sum(axis=1, keepdims=True), run.plan.seed)).largest == most
        )
        title = "No number is clearly bought most"
        if is_clear:
            title = f"The {most + 1} is bought most: {rounded(shares[most], 'percent')} of all buys"
        sentences = [
            f"The shares run from {stated(shares[least], 'percent')} for the {least + 1} to"
            f" {stated(shares[most], 'percent')} for the {most + 1}."
        ]
    across = "Number bought" + ", and its price" * numbers_are_prices(run)
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings={"number": "Number", "buys": "Buys", "share": "Share"},
        units={"share": "percent"},
        chart=charts.Bars(numbers, shares, across, "Of all buys"),
    )
    return observed(run, finding)


QUESTIONS = [
    Question(
        "chips",
        chips,
        30,
        "Where do the chips go?",
        "Chips",
        needs=("chips_spent", "chips_in_unit"),
        is_headline=True,
    ),
    Question("prices", prices, 35, "Which numbers are bought?", "Chips", needs=("prices",)),
]
