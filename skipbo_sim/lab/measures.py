"""What `sweep` and `design` can measure: the built-in measures, and the user's own."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import polars as pl

from skipbo_sim.analysis.common.minutes import timed
from skipbo_sim.analysis.conditions import FEW_DEALS, luck_note, rules_words
from skipbo_sim.analysis.estimates.estimate import Estimated, estimate
from skipbo_sim.analysis.metrics import Extreme, Metric, extremes_for, metrics_for
from skipbo_sim.analysis.totals import luck_taken, totals_of
from skipbo_sim.bots.players import read_players
from skipbo_sim.engine.game import Game
from skipbo_sim.findings.digits import Unit
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.measures import heading_of
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.jobs import the_first
from skipbo_sim.lab.settings import NOT_OPTIONS, changes
from skipbo_sim.runs.plan import Plan
from skipbo_sim.runs.store import Store
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.statistics.intervals import Estimate, Ratio, ratio
from skipbo_sim.statistics.luck import less_luck
from skipbo_sim.support.errors import InputError, known_name, plain_name, shown
from skipbo_sim.support.wording import listed

# Turns a stored run into the `Run` that users know, which is defined above this package.
AsRun: TypeAlias = Callable[[StoredRun], Any]

SKILL, CHANGES = "skill", "changes"
MOST_MEASURES = 16
_OWN_NAME = re.compile(r"[^\W\d]\w{0,39}")
_COLUMNS = re.compile(
    r"rank|players|games|meets|misses|rule_set|file|unit|(.*_)?(low|high|p_value)"
)


class Measured(NamedTuple):
    """A measure of one run."""

    estimate: Estimate
    paired: Ratio | None = None  # For differences, if it can be paired with other runs by deal.
    is_rough: bool = False  # It rests on so few deals that its interval supports no verdict.
    warnings: Sequence[str] = ()
    win_rates: Ratio | None = None  # Those behind it, if they are such as luck is taken out of.


@dataclass
class Measure:
    name: str
    meaning: str  # Reads on from "the". Empty for a user's measure.
    unit: Unit = "number"
    of_run: Callable[[StoredRun], Measured] | None = None
    of_plan: Callable[[Plan], int] | None = None  # For one that needs no games.
    bots: Callable[[Plan], list[Any]] | None = None  # For one that takes runs of its own.
    metric: Metric | None = None
    has_unit: bool = True  # That of a user's measure is known once it has been taken.

    @property
    def heading(self) -> str:
        return self.metric.heading if self.metric else heading_of(self.name, self.unit)

    def plan(self, setup: Setup) -> Plan:
        plan = setup.plan()
        return replace(setup, bots=self.bots(plan)).plan() if self.bots else plan

    def take(self, store: Store, plan: Plan) -> Measured:
        if self.of_plan:
            return Measured(Estimate(*np.full(3, float(self.of_plan(plan)))))
        assert self.of_run
        run = store.run(plan)
        try:
            return self.of_run(run)
        except Exception as error:
            error.add_note(f"This came from the measure {self.name}, under {rules_words(plan)}.")
            raise


def measures_warnings(taken: Iterable[tuple[str, str, Measured]]) -> list[str]:
    """From each measure's name, the name of its row, and what it gave there."""
    rows: dict[str, dict[str, list[str]]] = {}
    for name, row, measured in taken:
        for warning in measured.warnings:
            rows.setdefault(name, {}).setdefault(warning, []).append(row)
    return [
        warning
        for name, by_warning in rows.items()
        for warning in the_first(
            [
                f"The measure {name}, for {listed(the_first(where, '{} more rows'))}: {warning}"
                for warning, where in by_warning.items()
            ],
            f"The measure {name} has {{}} more such warnings.",
        )
    ]


def measures_luck_note(run: StoredRun, taken: Mapping[str, Sequence[Measured]]) -> str:
    """From what each measure gave in runs like this one, by the words for that measure."""
    rates = {name: [o.win_rates for o in its if o.win_rates] for name, its in taken.items()}
    of = [] if all(rates.values()) else [name for name, its in rates.items() if its]
    return luck_note(run, *(one for its in rates.values() for one in its), of=of)


def skill_words(plans: Iterable[Plan]) -> str:
    """For the conditions, from the plans of `skill`."""
    tables = dict.fromkeys("one {} among {} players".format(*plan.bot_names) for plan in plans)
    return f"skill from {' or '.join(tables)} in rotated seats" * bool(tables)


def _measured(
    found: Estimate, behind: Ratio, takes_luck_out: bool, *, is_paired: bool = True
) -> Measured:
    is_rough = bool(0 < np.min(behind.blocks) < FEW_DEALS)
    warning = f"It rests on fewer than {FEW_DEALS} deals, which are too few for a verdict."
    paired, win_rates = behind if is_paired else None, behind if takes_luck_out else None
    return Measured(found, paired, is_rough, [warning] * is_rough, win_rates)


def _of_metric(one: Metric) -> Measure:
    def of_run(run: StoredRun) -> Measured:
        found = one.ratio(run)
        return _measured(found.estimate, found, one.takes_luck_out)

    return Measure(one.name, one.meaning, one.unit, of_run, metric=one)


def _of_extreme(one: Extreme) -> Measure:
    def of_run(run: StoredRun) -> Measured:
        return _measured(one.estimate(run), one.edges(run), one.takes_luck_out, is_paired=False)

    return Measure(one.name, one.meaning, "points", of_run)


def _skill(run: StoredRun) -> Measured:
    totals, fair = totals_of(run), run.plan.fair_share
    above_fair = totals.by_bot("won")[:, 0] - fair * totals.games["finished"]
    played = ratio(above_fair, totals.games["games"], run.plan.seed, -fair, 1 - fair)
    found = less_luck(played, luck_taken(run, "bot")[:, 0], totals.games["games"], run.deals)
    return _measured(found.estimate, found, takes_luck_out=True)


def _skill_bots(game: Game, given: object) -> list[Any]:
    bots = read_players(game, [game.strongest_quick_bot, "greedy"] if given is None else given)
    if len(bots) != 2 or bots[0].identity == bots[1].identity:
        raise InputError(
            "Skill is measured with two different bots, the stronger first, as in planner,greedy,"
            f" not {shown(given)}."
        )
    return bots


def built_in_measures(
    usual: Setup, games: Sequence[Game] = (), skill_bots: object = None
) -> dict[str, Measure]:
    """Those that all the `games` have, which by default are the user's own."""
    games = games or [usual.find_game()]
    _skill_bots(games[0], skill_bots)

    def for_skill(plan: Plan) -> list[Any]:
        strong, weak = _skill_bots(plan.game, skill_bots)
        return [strong, *[weak] * (plan.players - 1)]

    extremes = [one for one in extremes_for(games[0]) if all(one in extremes_for(g) for g in games)]
    measures = [
        *map(_of_extreme, extremes),
        Measure(
            SKILL, "edge of one strong player among weak ones", "points", _skill, bots=for_skill
        ),
        Measure(
            CHANGES, "number of options changed", of_plan=lambda plan: len(changes(usual, plan))
        ),
        *map(_of_metric, timed(metrics_for(*games).values(), usual.seconds)),
    ]
    return {measure.name: measure for measure in measures}


def _figure_in(name: str, given: object) -> tuple[Measured, Unit]:
    if isinstance(given, Finding) and {"value", "low", "high"} <= set(given._rows.columns):
        if len(given._rows) != 1:
            raise InputError(
                f"The measure {name} gives a table of {len(given._rows)} rows, and must give one"
                " figure. Leave out `by`, and filter the frame instead."
            )
        figures = np.array(given._rows.select("value", "low", "high").row(0), float)
        is_rough = given._rows.row(0, named=True).get("deals", FEW_DEALS) < FEW_DEALS
        paired = given._paired if isinstance(given, Estimated) else None
        win_rates = paired if paired and paired.as_played else None
        measured = Measured(Estimate(*figures), paired, is_rough, given.warnings, win_rates)
        return measured, given.units.get("value", "number")
    if isinstance(given, tuple) and len(given) == 3 and all(isinstance(x, Real) for x in given):
        value, low, high = np.array(given, float)
        if not (low > value or value > high):
            return Measured(Estimate(value, low, high)), "number"
    raise InputError(
        f"The measure {name} gave {shown(given)}, but a measure is judged by an interval. Return"
        " sim.estimate(frame, value), or (value, low, high) with the value between the two."
    )


def _own(name: str, how: object, as_run: AsRun) -> Measure:
    if not isinstance(how, pl.Expr) and not callable(how):
        raise InputError(
            f"The measure {name} must be a function of a run, or a polars expression over"
            f" run.games, not {shown(how)}."
        )

    def of_run(stored: StoredRun) -> Measured:
        run = as_run(stored)
        given = estimate(run.games, how) if isinstance(how, pl.Expr) else how(run)
        found, measure.unit = _figure_in(name, given)
        measure.has_unit = True
        return found

    measure = Measure(name, "", of_run=of_run, has_unit=False)
    return measure


def _named(measures: object) -> list[tuple[object, object]]:
    """Each name, with the user's own function if it has one."""
    if isinstance(measures, Mapping):
        return list(measures.items())
    if isinstance(measures, str):
        return [(name, None) for name in measures.split(",") if name.strip()]
    several = measures if isinstance(measures, Iterable) else [measures] * (measures is not None)
    if any(isinstance(one, pl.Expr) for one in several):
        raise InputError(
            'An expression needs a name, as in measures={"long": pl.col("turns") > 60}.'
        )
    return [(getattr(one, "__name__", one), one if callable(one) else None) for one in several]


def read_measures(
    known: dict[str, Measure], given: object, game: Game, as_run: AsRun | None
) -> list[str]:
    """The names of those that were `given`. The user's own are added to the `known` ones."""
    names, settings = [], {*NOT_OPTIONS, *(option.name for option in game.options)}
    for typed, how in _named(given):
        if how is None or as_run is None:
            names.append(known_name("measure", typed, known))
            continue
        name = plain_name(typed)
        if not _OWN_NAME.fullmatch(name):
            raise InputError(
                f"{shown(typed)} is no name for a measure. Give one of up to 40 letters, digits and"
                ' underscores, as in measures={"close_finish": function}.'
            )
        if name in known or name in settings or _COLUMNS.fullmatch(name):
            raise InputError(f"The name {name} is taken. Give your measure another.")
        known[name] = _own(name, how, as_run)
        names.append(name)
    return list(dict.fromkeys(names))
