"""Which starting chips make the seats fairest?"""

from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from skipbo_sim.analysis.common.bots import bot_rates
from skipbo_sim.analysis.common.seats import seat_edges, seat_rates
from skipbo_sim.analysis.totals import finished_share
from skipbo_sim.engine.streams import fresh_seed
from skipbo_sim.findings import charts
from skipbo_sim.findings.content import Advice
from skipbo_sim.findings.digits import percent, rounded
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.games.jackpot.rules import OPTIONS, ORANGE_IN_BOX, PILES
from skipbo_sim.lab.arguments import RunOptions, Setup, with_run_options
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.jobs import Job, Store, carry_out, common_conditions, warnings_by_name
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import NO_VERDICT, fairness, is_fairer
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.defaults import DEFAULT_BOT
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.wording import listed

AIM = 0.005  # How near its fair share every seat should come.
_NUDGE = 3  # Chips added to a seat to see what they do. With one, noise would drown the effect.
_MOST_TRIES = 5
_MOST_CHIPS = next(int(option.high) for option in OPTIONS if option.name == "orange_chips")
_COST_OF_A_MOVED_CHIP = 0.00005  # Of two shares that are as fair, take the one nearer the usual.
_EDGES_PER = ("games", "finished")
_AIM_IN_WORDS = {
    "fair": "Every seat is surely within half a point of its fair share.",
    "unfair": "That misses the aim of half a point for every seat.",
    "unclear": "It would take more games to tell whether every seat is within half a point.",
}


def _with_chips(setup: Setup, chips: Array) -> Plan:
    return setup.with_rules({"orange_chips": chips.tolist()}).plan()


def _every_share(usual: Array, budget: int) -> Array:
    """With nearly as many chips as usual, or more: far fewer would make it another game."""
    players, choices = len(usual), min(budget, ORANGE_IN_BOX) + 1
    fewest = np.maximum(usual - ORANGE_IN_BOX // 2, 0).astype(np.int16)
    shares = np.indices([choices] * players, np.int16).reshape(players, -1).T + fewest
    total = shares.sum(axis=1)
    is_near = (usual.sum() - players <= total) & (total <= budget)
    return shares[is_near & (shares.max(axis=1) <= _MOST_CHIPS)].astype(int)


def _search(store: Store, setup: Setup, usual: Array, budget: int) -> Array:
    """Newton's method on whole chips: measure the edges, and move to where they should vanish."""

    def edges(chips: Array) -> Array:
        return seat_edges(store.run(_with_chips(setup, chips))).value

    def unfairness(edges: Array, chips: Array) -> Array:
        return abs(edges).max(axis=-1) + _COST_OF_A_MOVED_CHIP * abs(chips - usual).sum(axis=-1)

    sizes = np.where(usual + _NUDGE > _MOST_CHIPS, -_NUDGE, _NUDGE)
    nudged = np.array([edges(usual + nudge) for nudge in np.diag(sizes)])
    per_chip = (nudged - edges(usual)) / sizes[:, None]
    shares, chips, tried = _every_share(usual, budget), usual, list[Array]()
    for _ in range(_MOST_TRIES):
        expected = edges(chips) + (shares - chips) @ per_chip
        chips = shares[unfairness(expected, shares).argmin()]
        if any((chips == earlier).all() for earlier in tried):
            break
        tried.append(chips)
    return min(tried, key=lambda chips: unfairness(edges(chips), chips))


def _span(run: StoredRun) -> str:
    rates = seat_rates(run)
    least, most = (rounded(rates[at], "percent") for at in np.argsort(rates.value)[[0, -1]])
    return f"from {least} to {most} of games"


def _seats_not_players(run: StoredRun) -> list[str]:
    if len(run.plan.bots) == 1:
        return []
    rates = zip(run.plan.bot_names, bot_rates(run).value, strict=True)
    return [
        "This evens the seats and not the players: the bots take turns in every seat, and from a"
        f" seat {listed([f'{name} wins {percent(rate)}' for name, rate in rates])}. To give"
        " unequal players equal chances, use `handicap` with the same bots."
    ]


def _confirm(store: Store, setup: Setup, usual: Array, tried: Array) -> Finding:
    """On fresh deals, since the share that did best on the searched ones was partly lucky."""
    fresh = replace(setup, seed=fresh_seed(setup.seed))
    as_usual, as_tried = store.run(fresh.plan()), store.run(_with_chips(fresh, tried))
    runs = {"the usual chips": as_usual}
    before, chips, advised = seat_edges(as_usual).estimate, usual, as_usual
    title = "The search found no share of the chips that is clearly fairer than the usual one"
    sentences = [f"With the usual chips, the seats win {_span(as_usual)}."]
    advice = ""
    found = f"{listed(tried.tolist())} orange chips"
    # Stalled games make every edge small, and that is not fairness.
    if all(is_fairer(seat_edges(as_tried, per), seat_edges(as_usual, per)) for per in _EDGES_PER):
        chips, advised = tried, as_tried
        runs[found] = as_tried
        title = f"Start the seats with {found}, in playing order"
        title += f": every seat then wins {_span(as_tried)}"
        advice = f"{title}."
        sentences.append("A search found these chips, and fresh deals then tested them.")
    else:
        sentences.append("The table keeps the usual chips.")
    after = seat_edges(advised).estimate
    sentences.append(_AIM_IN_WORDS[fairness(seat_edges(advised), AIM, finished_share(advised))])
    sentences += _seats_not_players(advised)
    if not finished_share(as_usual):
        title, sentences, advice = NO_VERDICT, [], ""
    seats = np.arange(1, len(chips) + 1)
    rows = make_table(
        seat=seats,
        usual_chips=usual,
        orange_chips=chips,
        games=advised.games,
        **after.columns("edge", main=True),
        **before.columns("usual_edge"),
    )
    headings = {"seat": "Seat", "usual_chips": "Usual chips", "usual_edge": "Edge, points"}
    headings |= {"orange_chips": "New chips", "edge": "New edge, points"}
    names, series = [f"Seat {seat}" for seat in seats], {"usual chips": before, "new chips": after}
    return Finding(
        title=title,
        sentences=sentences,
        conditions=common_conditions(fresh.plan(), "share of chips", runs.values())
        + f" Searched on seed {setup.seed}.",
        warnings=warnings_by_name(runs),
        is_experiment=True,
        table=rows,
        headings=headings,
        units={"edge": "points", "usual_edge": "points"},
        chart=charts.Dots(names, series, "Edge, points", "points", (0, "fair share")),
        _key_figures={"Fairest orange chips by seat": ", ".join(map(str, chips))},
        _advice=Advice(advice),
    )


def balance_job(setup: Setup) -> Job:
    plan = setup.plan()
    if "orange_chips" not in plan.rules:
        raise InputError(f"{plan.game.title} has no chips to share out. Try `sweep` instead.")
    usual = np.broadcast_to(plan.rules["orange_chips"], plan.players)
    budget = ORANGE_IN_BOX - PILES * int(np.sum(plan.rules["slot_chips"]))
    if budget < 0:
        raise InputError(
            f"The slots take more than the box's {ORANGE_IN_BOX} orange chips."
            f" Set slot_chips from 0 to {ORANGE_IN_BOX // PILES}."
        )
    budget = max(budget, int(usual.sum()))  # Rules that hand out more than the box have more.

    def do(store: Store) -> Finding:
        return _confirm(store, setup, usual, _search(store, setup, usual, budget))

    return Job([plan], do, more_games=(plan.players + 4) * plan.games)


@with_run_options
def balance(
    game: str = "jackpot",
    bots: Any = DEFAULT_BOT,
    games: int | float | str = 500_000,
    **options: Unpack[RunOptions],
) -> Finding:
    """Share out the orange chips so that the seats win alike, and confirm on fresh deals.

    The table has the usual chips unless other ones are clearly fairer.
    """
    setup = Setup(game, bots, games, **options)
    return carry_out(balance_job(setup), setup)


EXPERIMENTS = [Experiment("balance", balance_job, "orange_chips", has_own_command=True)]
