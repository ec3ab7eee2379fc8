"""Do jackpots help the trailing player or the leader?

Each game is played on twice from its half-way position: with its Jackpot cards, and without.
"""

import numpy as np
import polars as pl

from skipbo_sim.analysis.conditions import unfinished_warning
from skipbo_sim.analysis.house_rules import blind_warning
from skipbo_sim.engine.batch import Batch
from skipbo_sim.engine.luck import LUCK_STEPS
from skipbo_sim.findings import charts
from skipbo_sim.findings.digits import rounded
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.luck import luck_words
from skipbo_sim.findings.measures import stacked
from skipbo_sim.findings.tables import make_table
from skipbo_sim.findings.variants import KeyFigure
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.experiments.declaration import Experiment
from skipbo_sim.lab.experiments.jackpot.half_way import AS_USUAL, NO_JACKPOTS_AFTER
from skipbo_sim.lab.jobs import Job, Store, common_conditions
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.playing.pieces import Extras
from skipbo_sim.statistics.claims import NO_VERDICT, differences
from skipbo_sim.statistics.intervals import Estimate, changes_from_first
from skipbo_sim.statistics.luck import luck_to_take_out, win_rate
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.options import spelled

_OPTION = "jackpot_cards_per_number"
_WAYS = {"without jackpots": NO_JACKPOTS_AFTER, "with jackpots": AS_USUAL}
# Each measure's tally, and whom it is about.
_PLAYERS = {"trailer_wins": ("lasts", "the last player"), "leader_wins": ("leaders", "the leader")}
_EFFECTS = {1: "help", -1: "hurt", 0: "make no clear difference to"}
_METHOD = (
    "Half way is the first turn that begins with somebody's stock half played. Each game is played"
    " on twice from that position: as it is, and with every Jackpot card made a plain one. A shared"
    " place is neither first nor last."
)


def _counts(plan: Plan, batch: Batch) -> Array:
    """Indexed by [player; games, wins, unfinished games or any luck; block]."""
    kinds = ("", "_won", "_unfinished", *["_luck"] * plan.has_luck)
    return np.array([[batch.observed[t + kind] for kind in kinds] for t, _ in _PLAYERS.values()])


def _title(signs: Array, rates: list[Estimate]) -> str:
    if not signs.any():
        return (
            "From half way on, jackpots make no clear difference to the last player or the leader"
        )
    clauses = [
        f"{_EFFECTS[int(sign)]} {who}"
        + (
            f", who wins {rounded(found[1], 'percent')} of games with them and"
            f" {rounded(found[0], 'percent')} without"
        )
        * bool(sign)
        for (_, who), sign, found in zip(_PLAYERS.values(), signs, rates, strict=True)
    ]
    return f"From half way on, jackpots {'. They '.join(clauses)}"


def _finding(plan: Plan, counts: Array) -> Finding:
    """`counts` are those of `_counts`, with a last axis for the two ways of playing on."""
    usual = plan.rules[_OPTION]
    rows, gaps, rates, key_figures = [], [], [], dict[str, KeyFigure]()
    for (measure, (_, who)), (games, wins, unfinished, *steps) in zip(
        _PLAYERS.items(), counts, strict=True
    ):
        luck = sum(steps, np.zeros(wins.shape)) / LUCK_STEPS
        luck = luck_to_take_out(wins, luck, games, plan.luck_is_asked)
        paired = win_rate(wins, luck, games, plan.seed, plan.deals)
        found, changes = paired.estimate, changes_from_first(paired)
        gaps.append(paired[1] - paired[0])
        rates.append(found)
        columns = {
            _OPTION: ["0", spelled(usual)] if isinstance(usual, list) else [0, usual],
            "measure": measure,
            "meaning": f"Win rate of {who} at half way",
            **found.columns("value", main=True),
            **changes.columns("change"),
            "unit": "percent",
            "games": games.sum(axis=0),
            "unfinished_games": unfinished.sum(axis=0),
            "player": who,
            "jackpots": ["without", "with"],
        }
        rows.append(make_table(**columns))
        key_figures[f"Wins in 100 that jackpots give {who}"] = changes[1], "points"
    title = _title(differences(gaps).signs, rates)
    games, _, unfinished, *_ = counts.sum(axis=(0, 2))
    if (unfinished == games).all():
        title = NO_VERDICT
        if np.max(plan.rules["stock_size"]) == 1:
            title = "A stock of one card has no half way, so there is no verdict"
    names = [who for _, who in _PLAYERS.values()]
    series = {way: stacked([found[nth] for found in rates]) for nth, way in enumerate(_WAYS)}
    return Finding(
        title=title,
        sentences=[_METHOD],
        conditions=common_conditions(plan, "of the two ways")
        + luck_words(plan.has_luck, plan.games, *gaps, of="the second half"),
        warnings=[
            warning
            for way, stalled in zip(_WAYS, unfinished / np.maximum(games, 1), strict=True)
            for warning in unfinished_warning(stalled, f"the games played on {way}")
        ]
        + blind_warning(plan),
        is_experiment=True,
        table=pl.concat(rows),
        headings={
            "player": "At half way",
            "jackpots": "Jackpots",
            "games": "Games",
            "value": "Wins",
            "change": "Change, points",
        },
        units={"change": "change"},
        chart=charts.Dots(names, series, "Games won, by the place at half way", "percent"),
        _grouped_by="player",
        _key_figures=key_figures,
    )


def job(setup: Setup) -> Job:
    plan = setup.plan()

    def do(store: Store) -> Finding:
        played, deals = store.with_luck(plan), range(plan.deals)
        counts = [
            store.sums(f"from half way {way}", played, deals, _counts, Extras(observer))
            for way, observer in _WAYS.items()
        ]
        return _finding(played, np.stack(counts, axis=-1))

    return Job([plan], do, more_games=plan.games)


EXPERIMENTS = [Experiment("catching_up", job, _OPTION)]
