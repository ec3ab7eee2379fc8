"""Which starting chips make the seats fairest?"""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from skipbo_sim.analysis.common.seats import seat_edges
from skipbo_sim.analysis.findings import charts
from skipbo_sim.analysis.findings.digits import with_interval
from skipbo_sim.analysis.findings.finding import Finding
from skipbo_sim.analysis.findings.tables import make_table
from skipbo_sim.analysis.statistics.claims import NO_VERDICT, differs, fairness
from skipbo_sim.analysis.totals import finished_share
from skipbo_sim.engine.streams import fresh_seed
from skipbo_sim.games.jackpot.rules import ORANGE_IN_BOX, PILES
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.experiments.jobs import (
    Job,
    Setup,
    Store,
    carry_out,
    common_conditions,
    warnings_by_name,
)
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.workers import Workers
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.wording import listed

AIM = 0.005  # How near its fair share every seat should come.
_NUDGE = 3  # Chips added to a seat to see what they do. With one, noise would drown the effect.
_MOST_TRIES = 5
_COST_OF_A_MOVED_CHIP = 0.00005  # Of two shares that are as fair, take the one nearer the usual.


def _with_chips(setup: Setup, chips: Array) -> Plan:
    return setup.with_rules({"orange_chips": chips.tolist()}).plan()


def _every_share(usual: Array, budget: int) -> Array:
    """With nearly as many chips as usual, or more: far fewer would make it another game."""
    players = len(usual)
    shares = np.indices([budget + 1] * players, np.int8).reshape(players, -1).T
    total, least = shares.sum(axis=1), min(usual.sum(), budget) - players
    return shares[(least <= total) & (total <= budget)].astype(int)


def _search(store: Store, setup: Setup, usual: Array, budget: int) -> Array:
    """Newton's method on whole chips: measure the edges, and move to where they should vanish."""

    def edges(chips: Array) -> Array:
        return seat_edges(store.run(_with_chips(setup, chips))).value

    def unfairness(edges: Array, chips: Array) -> Array:
        return abs(edges).max(axis=-1) + _COST_OF_A_MOVED_CHIP * abs(chips - usual).sum(axis=-1)

    nudges = _NUDGE * np.eye(len(usual), dtype=int)
    per_chip = np.array([edges(usual + nudge) - edges(usual) for nudge in nudges]) / _NUDGE
    shares, chips, tried = _every_share(usual, budget), usual, list[Array]()
    for _ in range(_MOST_TRIES):
        expected = edges(chips) + (shares - chips) @ per_chip
        chips = shares[unfairness(expected, shares).argmin()]
        if any((chips == earlier).all() for earlier in tried):
            break
        tried.append(chips)
    return min(tried, key=lambda chips: unfairness(edges(chips), chips))


def _confirm(store: Store, setup: Setup, usual: Array, chips: Array) -> Finding:
    """On fresh deals, since the share that did best on the searched ones was partly lucky."""
    fresh = replace(setup, seed=fresh_seed(setup.seed))
    runs = {
        "the usual chips": store.run(fresh.plan()),
        "these": store.run(_with_chips(fresh, chips)),
    }
    usual_edges, edges = map(seat_edges, runs.values())
    before, after = usual_edges.estimate, edges.estimate
    worst, was_worst = int(abs(after.value).argmax()), int(abs(before.value).argmax())
    farthest = max(after.high.max(), -after.low.min())
    seats = np.arange(1, len(chips) + 1)
    title = "No other share of the chips is clearly fairer than the usual one"
    is_fairer = abs(after.value[worst]) < abs(before.value[was_worst])
    if is_fairer and differs((edges - usual_edges)[was_worst]):
        within = math.ceil(1000 * farthest) / 10
        title = (
            f"Start the seats with {listed(chips.tolist())} orange chips: each is then within"
            f" {within} points of a fair share"
        )
    aim = "It would take more games to tell whether every seat is within half a point."
    verdict = fairness(after, AIM, finished_share(runs["these"]))
    if verdict == "fair":
        aim = "Every seat is within half a point of its fair share, intervals included."
    elif verdict == "unfair":
        aim = "That misses the aim of half a point for every seat."
    sentences = [
        f"The search ended at {listed(chips.tolist())} orange chips, in playing order. On fresh"
        " deals the edges then reach"
        f" {with_interval(after[worst], 'points')}, for seat {worst + 1}, against"
        f" {with_interval(before[was_worst], 'points')} for seat {was_worst + 1} before.",
        aim,
    ]
    if not all(map(finished_share, runs.values())):
        title, sentences = NO_VERDICT, []
    rows = make_table(
        seat=seats,
        usual_chips=usual,
        orange_chips=chips,
        games=runs["these"].games,
        **after.columns("edge", main=True),
        **before.columns("usual_edge"),
    )
    headings = {"seat": "Seat", "usual_chips": "Usual orange", "usual_edge": "Usual edge, points"}
    headings |= {"orange_chips": "Balanced orange", "edge": "Balanced edge, points"}
    names, series = [f"Seat {seat}" for seat in seats], {"usual": before, "balanced": after}
    return Finding(
        title=title,
        sentences=sentences,
        conditions=common_conditions(fresh.plan(), "share of chips")
        + f" Searched on seed {setup.seed}.",
        warnings=warnings_by_name(runs),
        is_experiment=True,
        table=rows,
        headings=headings,
        units={"edge": "points", "usual_edge": "points"},
        chart=charts.Dots(names, series, "Edge, points", "points", (0, "fair share")),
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
    # The search's other runs aren't known yet. Stand-ins let the progress bar count them.
    expected = [_with_chips(setup, usual + more) for more in range(plan.players + 5)]
    return Job(
        expected, lambda store: _confirm(store, setup, usual, _search(store, setup, usual, budget))
    )


def balance(
    game: str = "jackpot",
    bots: Any = "greedy",
    games: int | float | str = 500_000,
    *,
    players: int | None = None,
    seed: int = 0,
    rules: Mapping[str, object] | None = None,
    jobs: int | None = None,
    out: str | Path | None = None,
    scheduler: str | None = None,
) -> Finding:
    """Share out the box's orange chips so that the seats win alike, and confirm on fresh deals."""
    job = balance_job(Setup(game, bots, games, players, seed, rules))
    return carry_out(job, Workers(jobs, scheduler), out)


EXPERIMENTS = [Experiment("balance", balance_job, "orange_chips", has_own_command=True)]
