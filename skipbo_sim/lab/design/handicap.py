"""The stocks, chips or hands that give unequal players equal chances in their seats."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Unpack, cast

import numpy as np

from skipbo_sim.analysis.common.seats import seat_edges, seat_rates
from skipbo_sim.analysis.conditions import CONFOUNDED, luck_note, own_warnings
from skipbo_sim.analysis.house_rules import house_warnings
from skipbo_sim.analysis.totals import finished_share, luck_taken, totals_of
from skipbo_sim.engine.streams import fresh_seed
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import percent, rounded, with_interval
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.games import DEFAULT_GAME
from skipbo_sim.lab.arguments import RunOptions, Setup, with_run_options
from skipbo_sim.lab.design.levelling import FINE_STEPS, ROUGH_STEPS, Levelling
from skipbo_sim.lab.design.levers import Lever, read_levers
from skipbo_sim.lab.jobs import Job, Store, carry_out, common_conditions
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.claims import NO_VERDICT, fairness
from skipbo_sim.statistics.intervals import Estimate
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.options import Option, Settings, by_seat, spelled
from skipbo_sim.support.wording import listed

_WITHIN = Option("within", 2.0, "", 0.1, 50)
_SEARCH_MARGIN = 0.25  # The search goes for this share of the tolerance, to leave room for chance.
_ROUGH_SHARE, _FEWEST_GAMES = 16, 200


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Handicap(Finding):
    rules: Settings  # For `simulate(rules=..., rotate=False)`, with the bots in the same order.
    is_even: bool  # Whether fresh deals show every player within the tolerance of an equal share.


def _under(plan: Plan, levers: Sequence[Lever], amounts: Array) -> Plan:
    changed = {lever.name: row.tolist() for lever, row in zip(levers, amounts, strict=True)}
    return replace(plan, rules=plan.game.settle_rules(plan.rules | changed, plan.players))


def _amounts(plan: Plan, levers: Sequence[Lever]) -> Array:
    return np.array([by_seat(plan.rules[lever.name], plan.players) for lever in levers], np.int64)


def _search(store: Store, plan: Plan, levers: Sequence[Lever], tolerance: float) -> Array:
    """Partners win together, so the search is by side, and both get the same help."""
    usual, sides = _amounts(plan, levers), plan.sides
    least = [[lever.option.low] for lever in levers]

    def by_seats(amounts: Array) -> Array:
        helps = np.tile(amounts - usual[:, :sides], plan.players // sides)
        return np.hstack([amounts, np.maximum(usual + helps, least)[:, sides:]])

    def can_play(amounts: Array) -> bool:
        try:
            _under(plan, levers, by_seats(amounts))
        except InputError:
            return False
        return True

    def wins(amounts: Array, is_rough: bool) -> Array:
        few = min(max(plan.deals // _ROUGH_SHARE, _FEWEST_GAMES), plan.deals)
        tried = _under(plan, levers, by_seats(amounts))
        run = store.run(replace(tried, deals=few if is_rough else plan.deals))
        adjusted = totals_of(run).by_seat("won") - luck_taken(run, "seat")
        return adjusted.sum(axis=0)[:sides].clip(0)

    search = Levelling(levers, usual[:, :sides], _SEARCH_MARGIN * tolerance, can_play, wins)
    return by_seats(search.best())


def _shares(run: StoredRun) -> Estimate:
    """Of finished games, or a set-up under which most games stall would pass for even."""
    return seat_rates(run, "finished").estimate


def _names(plan: Plan) -> list[str]:
    names = [plan.bot_names[bot] for bot in plan.lineup]
    return [n + f" in seat {seat}" * (names.count(n) > 1) for seat, n in enumerate(names, 1)]


def _set_up(plan: Plan, levers: Sequence[Lever], usual: Array) -> str:
    """As one would say it at the table. A lever that stays as usual goes unmentioned."""
    amounts, gifts = _amounts(plan, levers), []
    moved = [nth for nth in range(len(levers)) if (amounts[nth] != usual[nth]).any()]
    for seat, name in enumerate(_names(plan)):
        gifts.append(f"{name} {listed([levers[at].words(amounts[at, seat]) for at in moved])}")
    return f"give {', '.join(gifts[:-1])}, and {gifts[-1]}"


def _words(
    before: StoredRun, after: StoredRun, levers: Sequence[Lever], tolerance: float, verdict: str
) -> tuple[str, list[str]]:
    plan, names, edges = after.plan, _names(after.plan), seat_edges(after, "finished").estimate
    is_changed, target = plan.rules != before.plan.rules, f"{100 * tolerance:g} points"
    target = target.removesuffix("s") if target == "1 points" else target
    set_up = _set_up(plan, levers, _amounts(before.plan, levers)) if is_changed else "play as usual"
    farthest = int(abs(edges.value).argmax())
    found = _shares(after)[farthest]
    title = {
        "fair": f"For equal chances, {set_up}",
        "unclear": f"For about equal chances, {set_up}",
        "unfair": f"No handicap was found that is enough: with the nearest, {names[farthest]} wins"
        f" {rounded(found, 'percent')}",
    }[verdict]
    bound = math.ceil(1000 * max(edges.high.max(), -edges.low.min())) / 10
    sentences = {
        "fair": [f"Everybody is then within {bound} points of an equal share, intervals included."],
        "unclear": [
            f"It takes more games to tell whether everybody is then within {target} of equal."
        ],
        "unfair": [
            f"The nearest is to {set_up}. It misses the target of {target} from an equal share."
        ],
    }[verdict]
    sentences.append(
        f"An equal share is {percent(plan.fair_share)}, and the farthest from it is"
        f" {names[farthest]}, with {with_interval(found, 'percent')}."
    )
    if is_changed and finished_share(before):
        usual = _shares(before)
        best = int(usual.value.argmax())
        sentences.append(
            f"With no handicap, {names[best]} wins {with_interval(usual[best], 'percent')}."
        )
    flags = [f"--rule {lever.name}={spelled(plan.rules[lever.name])}" for lever in levers]
    sentences.append("This holds only for these seats.")
    return title, sentences + [f"To play it, add: --fixed-seats {' '.join(flags)}"] * is_changed


def _finding(
    before: StoredRun, after: StoredRun, levers: Sequence[Lever], tolerance: float, seed: int
) -> Handicap:
    plan, edges = after.plan, seat_edges(after, "finished")
    verdict = fairness(edges, tolerance) if finished_share(after) else None
    title, sentences = (
        _words(before, after, levers, tolerance, verdict) if verdict else (NO_VERDICT, [])
    )
    shares = {"no handicap": _shares(before), "handicap": _shares(after)}
    rows = make_table(
        seat=np.arange(1, plan.players + 1),
        bot=[plan.bot_names[bot] for bot in plan.lineup],
        **{lever.name: row for lever, row in zip(levers, _amounts(plan, levers), strict=True)},
        games=after.games,
        unfinished_games=round(after.games * (1 - finished_share(after))),
        **shares["handicap"].columns("win_rate", main=True),
        **edges.estimate.columns("edge"),
        **shares["no handicap"].columns("usual_win_rate"),
    )
    headings = {"seat": "Seat", "bot": "Player", **{lever.name: lever.heading for lever in levers}}
    warnings = [
        f"With {name}: {warning}"
        for name, run in {"the handicap": after, "no handicap": before}.items()
        for warning in own_warnings(run)
        if warning != CONFOUNDED  # A handicap makes up for both at once.
    ]
    return Handicap(
        title=title,
        sentences=sentences,
        conditions=common_conditions(before.plan, "set-up", [before, after])
        + f" Searched on other deals, those of seed {seed}. Wins are shares of finished games."
        + luck_note(after, edges),
        warnings=warnings + house_warnings([before, after]),
        is_experiment=True,
        table=rows,
        headings=headings | {"win_rate": "Wins", "usual_win_rate": "Wins with no handicap"},
        units={"win_rate": "percent", "edge": "points", "usual_win_rate": "percent"},
        chart=charts.Dots(_names(plan), shares, "Games won", "percent", (plan.fair_share, "equal")),
        rules=plan.game.changed_rules(plan.rules, plan.players),
        is_even=verdict == "fair",
    )


def levelling_job(
    plan: Plan,
    levers: Sequence[Lever],
    tolerance: float,
    finding: Callable[[StoredRun, StoredRun], Finding],
) -> Job:
    """`finding` gets the usual set-up and the best one, on deals that the search never saw."""

    def do(store: Store) -> Finding:
        amounts = _search(store, plan, levers, tolerance)
        fresh = replace(plan, seed=fresh_seed(plan.seed))
        return finding(store.run(fresh), store.run(_under(fresh, levers, amounts)))

    runs = ROUGH_STEPS / _ROUGH_SHARE + 1 + len(levers) * plan.players + FINE_STEPS + 2
    return Job([plan], do, more_games=round(runs * plan.games))


def handicap_job(setup: Setup, vary: object = None, within: object = _WITHIN.default) -> Job:
    plan = setup.plan(rotate=False)
    levers, tolerance = read_levers(plan.game, vary), cast(float, _WITHIN.read(within, 0)) / 100
    finding = partial(_finding, levers=levers, tolerance=tolerance, seed=plan.seed)
    return levelling_job(plan, levers, tolerance, finding)


@with_run_options
def handicap(
    game: str = DEFAULT_GAME,
    bots: Any = "greedy,planner",
    games: int | float | str = 40_000,
    *,
    vary: str | Sequence[str] | None = None,
    within: float = 2,
    **options: Unpack[RunOptions],
) -> Handicap:
    """Find the set-up under which `bots`, each in its own seat, win equally often.

    It changes stocks, and chips to fine-tune, or else hands; `vary` can name others. Each set-up
    plays `games` games, and fresh deals then show whether everybody is `within` so many points of
    an equal share. The result's `rules` are for `simulate(rules=..., rotate=False)`.
    """
    setup = Setup(game, bots, games, **options)
    return cast(Handicap, carry_out(handicap_job(setup, vary, within), setup))
