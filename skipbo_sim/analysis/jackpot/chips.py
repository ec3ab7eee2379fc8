"""Where do the chips go, and which numbers do they buy?"""

import numpy as np

from skipbo_sim.analysis.catalogue import Question
from skipbo_sim.analysis.conditions import observed
from skipbo_sim.analysis.findings import charts
from skipbo_sim.analysis.findings.digits import rounded, with_interval
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.tables import make_table
from skipbo_sim.analysis.statistics.claims import Ranking
from skipbo_sim.analysis.statistics.intervals import mean, rate, share
from skipbo_sim.analysis.totals import totals_of
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array

_FLOWS = {"spent": "Spent", "won": "Won back", "overpaid": "Overpaid", "left": "Left over"}


def _for_each_row(run: StoredRun, name: str) -> Array:
    """Indexed by [block, row]: the whole table, then each seat, then each bot."""
    totals = totals_of(run)
    return np.column_stack([totals.all_seats(name), totals.by_seat(name), totals.by_bot(name)])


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
    spent, won, overpaid, left = (found[0] for found in flows.values())
    title = (
        f"Between them, the players spend {rounded(spent)} chips a game and win {rounded(won)} back"
    )
    sentences = [
        f"In a game the players spend {with_interval(spent)} chips on {rounded(buys[0])} buys,"
        f" and win {with_interval(won)} back.",
        f"They end with {rounded(left)} between them, and {with_interval(in_unit)} stay in the"
        " unit.",
    ]
    is_ruled = bool(by_rule) and given.any()
    if is_ruled:
        net = with_interval(mean(given, games)[0])
        sentences.append(f"What the house rules give them, less what they take, is {net} chips.")
    if bought.any():
        lost = share(sums["overpaid"][:, 0], sums["spent"][:, 0], run.deals)
        sentences.append(
            f"A bought number costs {rounded(price[0])} on average. Getting no change for purple"
            f" chips costs the table {with_interval(overpaid)} a game, {rounded(lost, 'percent')}"
            " of its spending."
        )
    drawn = slice(1, None if plan.bots[1:] else -1)  # A lone bot is only the mean of the seats.
    series = {heading: flows[flow][drawn] for flow, heading in _FLOWS.items()}
    finding = Finding(
        title=title,
        sentences=sentences,
        table=rows,
        headings={"who": "Chips a game", **_FLOWS, "buys": "Buys", "price": "Price"}
        | ({"house_chips": "House rules"} if is_ruled else {}),
        chart=charts.Dots(who[drawn], series, "Chips per player and game (purple = 5)"),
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
        title = f"The {most + 1} is bought most" if is_clear else "No number is clearly bought most"
        sentences = [
            f"The {most + 1} makes up {with_interval(shares[most], 'percent')} of all buys, and the"
            f" {least + 1} makes up {with_interval(shares[least], 'percent')}."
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
    Question("chips", chips, 30, needs=("chips_spent", "chips_in_unit"), is_headline=True),
    Question("prices", prices, 35, needs=("prices",)),
]
