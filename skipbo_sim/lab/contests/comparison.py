"""What `compare` found, in words, a table and a chart."""

from collections.abc import Sequence
from dataclasses import dataclass

from skipbo_sim.analysis.conditions import (
    notes_on,
    rules_words,
    training_warnings,
    unfinished_warning,
)
from skipbo_sim.analysis.house_rules import Played, house_warnings
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import rounded, with_interval
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.luck import luck_words
from skipbo_sim.findings.measures import stacked
from skipbo_sim.findings.tables import make_table
from skipbo_sim.lab.contests.duel import POWER, SequentialTest, Verdict
from skipbo_sim.lab.contests.pairing import pairing_words
from skipbo_sim.statistics.claims import NO_VERDICT
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.wording import counted

_OPPOSITE = {"better": "worse", "worse": "better"}


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Comparison(Finding):
    verdict: Verdict  # On the first bot: "better", "worse", "equal" or "undecided".
    winner: str | None
    # The first bot's win rate per seat less the second's, and its 95% interval. As fractions.
    difference: float
    low: float
    high: float
    games: int


def _words(test: SequentialTest, names: Sequence[str], edges: Estimate) -> tuple[str, list[str]]:
    ahead = int(test.edge.value < 0)
    one, other, edge = names[ahead], names[1 - ahead], with_interval(edges[ahead], "points")
    margin = f"{100 * test.margin:g} point{'s' * (test.margin != 0.01)}"
    spans_zero = f"There is no clear difference: the edge of {one} is {edge}."
    if test.unfinished == test.games:
        return NO_VERDICT, ["Allow longer games with the rule max_turns, or choose other bots."]
    if test.verdict == "equal":
        return f"{names[0]} and {names[1]} are within {margin} of each other", [spans_zero]
    if test.verdict == "undecided":
        reach = f"{100 * test.edge_in_reach:.1f} points"
        power = f"So many games find a true edge of {reach} at least {POWER:.0%} of the time."
        return f"Undecided between {names[0]} and {names[1]} after {counted(test.games, 'game')}", [
            spans_zero,
            *[power] * (test.deals >= 100),  # Fewer don't show how much deals vary.
            "Allow more games to know more.",
        ]
    rates = test.rates
    return f"{one} is better than {other}" + f", by under {margin}" * test.is_within_margin, [
        f"From a seat, {one} wins {rounded(rates[ahead], 'percent')} of games and {other}"
        f" {rounded(rates[1 - ahead], 'percent')}: an edge of {edge}.",
        "The test stops as soon as it knows, so go by the interval for the size of the edge.",
    ]


def comparison_of(
    test: SequentialTest, names: Sequence[str], played: Sequence[Played]
) -> Comparison:
    plan, edge, verdict = played[0].plan, test.edge, test.verdict
    edges = stacked([edge, -edge])
    rows = make_table(
        bot=names,
        games=test.games,
        unfinished=test.unfinished,
        **test.rates.columns("win_rate"),
        **edges.columns("edge", main=True),
        verdict=[verdict, _OPPOSITE.get(verdict, verdict)],
    )
    headings = {"bot": "Bot", "games": "Games", "win_rate": "Wins per seat", "edge": "Edge, points"}
    conditions = (
        f"{plan.game.title}, {pairing_words(plan)}, rotated seats, {rules_words(plan)},"
        f" {counted(test.games, 'game')} on {counted(test.deals, 'deal')}"
        + f" ({test.unfinished:,} unfinished)" * bool(test.unfinished)
        + f", seed {plan.seed}.{notes_on(played)}"
    )
    if test.has_luck:
        conditions += luck_words(True, test.games, test.fixed_score)
    ahead = int(edge.value < 0)
    chart = charts.Dots(
        [f"{names[ahead]} over {names[1 - ahead]}"],
        edges[[ahead]],
        "Edge in win rate per seat, in points (the margin is grey)",
        "points",
        reference=(0, "equal"),
        margin=test.margin,
    )
    title, sentences = _words(test, names, edges)
    return Comparison(
        title=title,
        sentences=sentences,
        conditions=conditions,
        warnings=unfinished_warning(test.unfinished / test.games)
        + house_warnings(played)
        + training_warnings([plan]),
        is_experiment=True,
        table=rows,
        headings=headings | {"verdict": "Verdict"},
        units={"win_rate": "percent", "edge": "points"},
        chart=chart,
        verdict=verdict,
        winner={"better": names[0], "worse": names[1]}.get(verdict),
        difference=float(edge.value),
        low=float(edge.low),
        high=float(edge.high),
        games=test.games,
    )
