"""Is one bot better than another? Paired deals, played until that is known."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import numpy as np

from skipbo_sim.analysis import charts
from skipbo_sim.analysis.conditions import rules_words, unfinished_warning
from skipbo_sim.analysis.digits import bare, with_interval
from skipbo_sim.analysis.finding import Finding, Printing, table
from skipbo_sim.analysis.intervals import Estimate
from skipbo_sim.analysis.measures import stacked
from skipbo_sim.core.batch import Batch
from skipbo_sim.core.options import Option
from skipbo_sim.core.players import read_player
from skipbo_sim.core.records import Array
from skipbo_sim.core.wording import counted
from skipbo_sim.games import find_game
from skipbo_sim.lab.duel import POWER, Duel, Verdict, fight, outcomes_of
from skipbo_sim.lab.pairing import (
    different_names,
    pairing_lineups,
    pairing_seats,
    pairing_words,
)
from skipbo_sim.runs.plan import Plan, make_plan, read_count
from skipbo_sim.runs.play import play_pieces
from skipbo_sim.runs.progress import progress
from skipbo_sim.runs.record import replayable_failures
from skipbo_sim.runs.workers import Workers

_MARGIN = Option("margin", 1.0, "Points of win rate that are too few to matter", 0, 100)
_OPPOSITE = {"better": "worse", "worse": "better"}


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Finding):
    verdict: Verdict  # On the first bot: "better", "worse", "equal" or "undecided".
    winner: str | None
    # The first bot's win rate per seat less the second's, and its 95% interval. As fractions.
    difference: float
    low: float
    high: float
    games: int


def _wins_by_deal(plan: Plan, batch: Batch) -> Array:
    """Indexed by [deal, bot]."""
    winners = batch.winning_bots
    return np.column_stack([(winners == bot).sum(axis=1) for bot in (0, 1)])


def _wins(plan: Plan, deals: range, workers: Workers) -> Array:
    with (
        replayable_failures(plan),
        closing(play_pieces(plan, [deals], _wins_by_deal, workers, ordered=True)) as pieces,
    ):
        return np.concatenate([piece.result for piece in pieces])


def _words(duel: Duel, names: Sequence[str], edges: Estimate) -> tuple[str, list[str]]:
    ahead = int(duel.edge.value < 0)
    one, other, edge = names[ahead], names[1 - ahead], with_interval(edges[ahead], "points")
    margin = f"{100 * duel.margin:g} point{'s' * (duel.margin != 0.01)}"
    spans_zero = f"There is no clear difference: the edge of {one} is {edge}."
    if duel.verdict == "equal":
        return f"{names[0]} and {names[1]} are within {margin} of each other", [spans_zero]
    if duel.verdict == "undecided":
        reach = f"{100 * duel.edge_in_reach:.1f} points"
        power = f"So many games find a true edge of {reach} at least {POWER:.0%} of the time."
        return f"Undecided between {names[0]} and {names[1]} after {counted(duel.games, 'game')}", [
            spans_zero,
            *[power] * (duel.deals >= 100),  # Fewer don't show how much deals vary.
            "Allow more games to know more.",
        ]
    rates = duel.rates
    return f"{one} is better than {other}" + f", by under {margin}" * duel.is_within_margin, [
        f"From a seat, {one} wins {bare(rates[ahead], 'percent')} of games and {other}"
        f" {bare(rates[1 - ahead], 'percent')}: an edge of {edge}.",
        "The test stops as soon as it knows, so go by the interval for the size of the edge.",
    ]


def _comparison(duel: Duel, names: Sequence[str], plan: Plan) -> Comparison:
    edge, verdict = duel.edge, duel.verdict
    edges = stacked([edge, Estimate(-edge.value, -edge.high, -edge.low)])
    rows = table(
        bot=names,
        games=duel.games,
        unfinished=duel.unfinished,
        **duel.rates.columns("win_rate"),
        **edges.columns("edge", main=True),
        verdict=[verdict, _OPPOSITE.get(verdict, verdict)],
    )
    headings = {"bot": "Bot", "games": "Games", "win_rate": "Wins per seat", "edge": "Edge, points"}
    conditions = (
        f"{plan.game.title}, {pairing_words(plan.players)}, rotated seats, {rules_words(plan)},"
        f" {counted(duel.games, 'game')} on {counted(duel.deals, 'deal')}"
        + f" ({duel.unfinished:,} unfinished)" * bool(duel.unfinished)
        + f", seed {plan.seed}."
    )

    def draw(axes: Any) -> None:
        ahead = int(edge.value < 0)
        axes.axvspan(-duel.margin, duel.margin, color="#E3E3E3", lw=0)
        across = "Edge in win rate per seat, in points (the margin is grey)"
        charts.dots(
            axes,
            [f"{names[ahead]} over {names[1 - ahead]}"],
            edges[[ahead]],
            across,
            "points",
            (0, "equal"),
        )

    return Comparison(
        *_words(duel, names, edges),
        conditions,
        unfinished_warning(duel.unfinished / duel.games),
        True,
        rows,
        Printing(headings | {"verdict": "Verdict"}, {"win_rate": "percent", "edge": "points"}),
        draw,
        verdict=verdict,
        winner={"better": names[0], "worse": names[1]}.get(verdict),
        difference=float(edge.value),
        low=float(edge.low),
        high=float(edge.high),
        games=duel.games,
    )


def compare(
    first: Any,
    second: Any,
    *,
    game: str = "jackpot",
    players: int | None = None,
    margin: float = 1.0,
    games: int | float | str = 1_000_000,
    seed: int = 0,
    rules: Mapping[str, object] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Comparison:
    """Play two bots on the same deals in every seating, until there is a verdict.

    It stops when one is better, when they are within `margin` points of win rate, or after `games`.
    Between equal bots it names a winner at most 5% of the time. `players` is by default the fewest
    that the game allows.
    """
    found, workers = find_game(game), Workers(jobs, scheduler)
    bots = [read_player(found, bot) for bot in (first, second)]
    names, seats = different_names(bots), pairing_seats(found, players)
    within = float(_MARGIN.read(margin, seats)) / 100  # type: ignore[arg-type]
    lineups = pairing_lineups(bots[0], bots[1], seats)
    plans = [make_plan(found, lineup, games, seed=seed, rules=rules) for lineup in lineups]
    per_deal = sum(plan.games_per_deal for plan in plans)

    def play(deals: range) -> Array:
        return outcomes_of(sum(_wins(plan, deals, reached) for plan in plans), per_deal)

    most_deals = -(-read_count(games) // per_deal)
    with workers.reached() as reached, progress(most_deals * per_deal, "At most"):
        return _comparison(fight(play, most_deals, seats, within), names, plans[0])
