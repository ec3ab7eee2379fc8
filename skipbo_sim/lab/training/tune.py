"""Better parameters for a bot: found by CMA-ES on one seed, and confirmed on another."""

import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np

from skipbo_sim.bots.players import BuiltIn, Player
from skipbo_sim.engine.streams import fresh_seed
from skipbo_sim.findings.charts import Dots
from skipbo_sim.findings.digits import with_interval
from skipbo_sim.findings.finding import Finding
from skipbo_sim.findings.tables import make_table
from skipbo_sim.games import DEFAULT_GAME
from skipbo_sim.lab.arguments import RunOptions, Setup, with_run_options
from skipbo_sim.lab.training import ranges
from skipbo_sim.lab.training.counts import GAMES, UNFINISHED
from skipbo_sim.lab.training.trials import Trials, as_given, settings_of, trials_of
from skipbo_sim.migrations import marked_as_portable
from skipbo_sim.statistics.claims import NO_VERDICT, differs
from skipbo_sim.statistics.intervals import changes_from_first
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.options import Option, Value, spelled, whole_number
from skipbo_sim.support.wording import counted, listed

MAX_GENERATIONS = 1000
_POPULATION = 12
_FIRST_SPREAD = 0.1  # Of each parameter's range.


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Tuned(Finding):
    bot: Any  # The tuned bot, as `simulate` takes it: a text, or a function if one was tuned.


def _levels(option: Option) -> Sequence[Value]:
    """The values of a parameter that is not a number."""
    return (False, True) if isinstance(option.default, bool) else option.choices


def _place_of(option: Option, value: Any) -> float:
    """Where a value lies in its range, from 0 to 1."""
    if _levels(option):
        middle = (_levels(option).index(value) + 0.5) / len(_levels(option))
        # A switch starts near its tipping point, or it would hardly ever be tried the other way.
        return middle if option.choices else 0.5 + (middle - 0.5) / 5
    return float(np.clip((value - option.low) / (option.high - option.low), 0, 1))


def _value_at(option: Option, place: float) -> Value:
    if levels := _levels(option):
        return levels[min(int(place * len(levels)), len(levels) - 1)]
    value = option.low + float(place) * (option.high - option.low)
    if isinstance(option.default, int):
        return round(value)
    # Three digits, and more where the range is narrow.
    width = option.high - option.low
    decimals = max(3, 2 - math.floor(math.log10(width)))
    digits = 3 + math.floor(math.log10(max(1, abs(value) / width)))
    return float(np.clip(float(f"{round(value, decimals):.{digits}g}"), option.low, option.high))


def _evolve(trials: Trials, varied: list[Option], generations: int, deals: int) -> Player:
    """Each generation has deals of its own, so that no version is fitted to particular cards."""
    import cma

    def version_at(places: Array) -> Player:
        pairs = zip(varied, places, strict=False)
        return trials.version({option.name: _value_at(option, place) for option, place in pairs})

    def standard_normal(*shape: int) -> Array:
        # cma samples B D z, and the signs in B are LAPACK's choice. In B D B' z they cancel.
        drawn = generator.standard_normal(shape)
        return drawn @ strategy.sm.B if is_portable else drawn

    generator = np.random.default_rng(trials.plan.seed)
    is_portable = marked_as_portable(trials.store.journal.results)
    start = [_place_of(option, settings_of(trials.start)[option.name]) for option in varied]
    settings = {
        "bounds": [0, 1],
        "popsize": _POPULATION,
        "randn": standard_normal,
        "seed": np.nan,  # Leaves numpy's global generator alone.
        "verbose": -9,
    }
    # cma needs two dimensions; a spare one changes nothing.
    strategy = cma.CMAEvolutionStrategy(start + [0.5] * (len(start) == 1), _FIRST_SPREAD, settings)
    for generation in range(generations):
        common = range(generation * deals, (generation + 1) * deals)
        population = strategy.ask()
        losses = [-trials.win_rate(version_at(places), common) for places in population]
        if is_portable:  # As ranks, since cma's sort orders equal losses by the kind of CPU.
            losses = np.argsort(np.argsort(losses, kind="stable")).tolist()
        with warnings.catch_warnings(action="ignore"):  # Of flat losses, which are harmless.
            strategy.tell(population, losses)
    # The centre of the last generation, since its best member is mostly its luckiest.
    return version_at(strategy.result.xfavorite)


def _confirm(trials: Trials, given: Any, tuned: Player, deals: int, effort: str) -> Tuned:
    start, seed = trials.start, fresh_seed(trials.plan.seed)
    counts = np.stack([trials.measure(bot, seed, deals) for bot in (start, tuned)], axis=1)
    games, paired = counts[..., GAMES], trials.win_rates(counts, seed, deals)
    rates, gains = paired.estimate, changes_from_first(paired)
    gain = with_interval(gains[1], "points")
    if (counts[..., UNFINISHED] == games).all():
        title = NO_VERDICT
    elif not differs(paired[1] - paired[0]):
        title = f"Tuning made no clear difference to {start.name}: {gain}"
    else:
        title = f"Tuning made {start.name} {'stronger' if gains.value[1] > 0 else 'weaker'}: {gain}"
    changes = [
        f"{name} from {spelled(settings_of(start)[name])} to {spelled(value)}"
        for name, value in settings_of(tuned).items()
        if value != settings_of(start)[name]
    ]
    sentences = (
        f"{effort} changed {listed(changes or ['nothing'])}.",
        f"On fresh deals the tuned bot wins {with_interval(rates[1], 'percent')} of its games,"
        f" and the one it started from {with_interval(rates[0], 'percent')}.",
    )
    versions, unfinished = ["start", "tuned"], counts[..., UNFINISHED].sum(axis=0)
    rows = make_table(
        version=versions,
        bot=[start.name, tuned.name],
        games=games.sum(axis=0),
        unfinished=unfinished,
        **rates.columns("win_rate", main=True),
        **gains.columns("gain"),
    )
    return Tuned(
        title=title,
        sentences=sentences,
        conditions=trials.conditions(seed, deals, paired),
        warnings=trials.warnings(counts),
        is_experiment=True,
        table=rows,
        headings={
            "version": "Version",
            "games": "Games",
            "win_rate": "Win rate",
            "gain": "Gain, points",
        },
        units={"win_rate": "percent", "gain": "points"},
        chart=Dots(versions, rates, "Win rate", "percent"),
        bot=as_given(given, tuned),
    )


def _described(option: Option, trials: Trials) -> str:
    whole = option in trials.parameters
    return option.name if whole else f"{option.name}={option.low}..{option.high}"


@with_run_options
def tune(
    bot: Any = "planner",
    *,
    game: str = DEFAULT_GAME,
    against: Any = None,
    vary: str | Sequence[str] | Mapping[str, object] | None = None,
    generations: int = 40,
    games: int | float | str = 10_000,
    confirm: int | float | str = 200_000,
    **options: Unpack[RunOptions],
) -> Tuned:
    """Look for the parameters with which `bot` wins most. The result's `bot` names them.

    Each generation tries 12 versions for `games` games against `against`, by default the bot as it
    starts. The outcome then plays `confirm` games on the next seed. The result is the same for any
    `jobs`. With `out`, the same call resumes, and more `generations` extend it.

    `vary` names the parameters to change. It can give ranges, which the numbers of your own bot
    need: `{"until": (0, 40)}` or `"until=0..40"`.
    """
    setup = Setup(game, bot, games, **options)
    trials = trials_of(setup, against)
    is_own = not isinstance(trials.start, BuiltIn)
    varied = ranges.varied(trials.start.name, trials.parameters, trials.cells, vary, is_own=is_own)
    generations = whole_number("generations", generations, 1, MAX_GENERATIONS)
    deals, fresh_deals = trials.deals_for(games, "games"), trials.deals_for(confirm, "confirm")
    players = trials.plan.players
    in_all = generations * _POPULATION * deals + 2 * fresh_deals
    settings = {
        "work": "tune",
        "vary": [_described(option, trials) for option in varied],
        "games": deals * players,
    }
    effort = (
        f"{counted(generations, 'generation')} of {_POPULATION} versions, at"
        f" {counted(deals * players, 'game')} each on seed {setup.seed},"
    )
    with trials.kept_in(setup.out, in_all, **settings) as trials:
        return _confirm(
            trials, bot, _evolve(trials, varied, generations, deals), fresh_deals, effort
        )
