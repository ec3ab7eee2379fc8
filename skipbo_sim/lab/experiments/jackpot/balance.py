"""Which starting chips make the seats fairest? It is a `handicap` in the box's orange chips."""

from dataclasses import replace
from functools import partial
from typing import Any, Unpack

import numpy as np

from skipbo_sim.analysis.common.bots import bot_rates
from skipbo_sim.analysis.common.seats import seat_edges, seat_rates
from skipbo_sim.analysis.conditions import luck_note
from skipbo_sim.analysis.totals import finished_share
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import percent, rounded
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.games.jackpot.rules import ORANGE_IN_BOX, PILES
from skipbo_sim.lab.arguments import RunOptions, Setup, with_run_options
from skipbo_sim.lab.design.handicap import levelling_job
from skipbo_sim.lab.design.levers import read_levers
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.jobs import Job, carry_out, common_conditions, warnings_by_name
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import NO_VERDICT, fairness, is_fairer
from skipbo_sim.support.defaults import DEFAULT_BOT
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import by_seat
from skipbo_sim.support.wording import listed

_CHIPS = "orange_chips"
TARGET = 0.005  # How near its fair share every seat should come.
_COST_OF_A_MOVED_CHIP = 0.00005  # Of two shares that are as fair, take the one nearer the usual.
_EDGES_PER = ("games", "finished")
_TARGET_IN_WORDS = {
    "fair": "Every seat is surely within half a point of its fair share.",
    "unfair": "That misses the target of half a point for every seat.",
    "unclear": "It would take more games to tell whether every seat is within half a point.",
}


def _span(run: StoredRun) -> str:
    rates = seat_rates(run).estimate
    least, most = (rounded(rates[at], "percent") for at in np.argsort(rates.value)[[0, -1]])
    return f"from {least} to {most} of games"


def _seats_not_players(run: StoredRun) -> list[str]:
    if len(run.plan.bots) == 1:
        return []
    rates = zip(run.plan.bot_names, bot_rates(run).estimate.value, strict=True)
    return [
        "This evens the seats and not the players: the bots take turns in every seat, and from a"
        f" seat {listed([f'{name} wins {percent(rate)}' for name, rate in rates])}. To give"
        " unequal players equal chances, use `handicap` with the same bots."
    ]


def _finding(as_usual: StoredRun, as_tried: StoredRun, seed: int) -> Finding:
    usual, tried = (
        by_seat(run.plan.rules[_CHIPS], run.plan.players) for run in (as_usual, as_tried)
    )
    runs = {"the usual chips": as_usual}
    before, chips, advised = seat_edges(as_usual).estimate, usual, as_usual
    title = "The search found no share of the chips that is clearly fairer than the usual one"
    sentences = [f"With the usual chips, the seats win {_span(as_usual)}."]
    found = f"{listed(tried)} orange chips"
    # Stalled games make every edge small, and that is not fairness.
    if all(is_fairer(seat_edges(as_tried, per), seat_edges(as_usual, per)) for per in _EDGES_PER):
        chips, advised = tried, as_tried
        runs[found] = as_tried
        title = f"Start the seats with {found}, in playing order"
        title += f": every seat then wins {_span(as_tried)}"
        sentences.append("A search found these chips, and fresh deals then tested them.")
    else:
        sentences.append("The table keeps the usual chips.")
    after = seat_edges(advised).estimate
    sentences.append(
        _TARGET_IN_WORDS[fairness(seat_edges(advised), TARGET, finished_share(advised))]
    )
    sentences += _seats_not_players(advised)
    if not finished_share(as_usual):
        title, sentences = NO_VERDICT, []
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
        conditions=common_conditions(as_usual.plan, "share of chips", runs.values())
        + f" Searched on seed {seed}."
        + luck_note(as_usual, *map(seat_edges, runs.values())),
        warnings=warnings_by_name(runs),
        is_experiment=True,
        table=rows,
        headings=headings,
        units={"edge": "points", "usual_edge": "points"},
        chart=charts.Dots(names, series, "Edge, points", "points", (0, "fair share")),
        _key_figures={"Fairest orange chips by seat": ", ".join(map(str, chips))},
    )


def balance_job(setup: Setup) -> Job:
    plan = setup.plan()
    if _CHIPS not in plan.rules:
        raise InputError(f"{plan.game.title} has no chips to share out. Try `sweep` instead.")
    budget = ORANGE_IN_BOX - PILES * int(np.sum(plan.rules["slot_chips"]))
    if budget < 0:
        raise InputError(
            f"The slots take more than the box's {ORANGE_IN_BOX} orange chips."
            f" Set slot_chips from 0 to {ORANGE_IN_BOX // PILES}."
        )
    usual = sum(by_seat(plan.rules[_CHIPS], plan.players))
    # Far fewer chips would make it another game. Rules that hand out more than the box have more.
    in_all = usual - plan.players, max(budget, usual)
    lever = replace(read_levers(plan.game, _CHIPS)[0], cost=_COST_OF_A_MOVED_CHIP, in_all=in_all)
    return levelling_job(plan, [lever], TARGET, partial(_finding, seed=plan.seed))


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
