"""Finding the best settings of a space from few games.

Optuna's TPE sampler proposes settings, and each plays a small run. Then they race: more games
always go to the one that is likeliest to be among the best, until no other has a real chance.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from skipbo_sim.lab.design.space import Setting, Space
from skipbo_sim.statistics.claims import widening
from skipbo_sim.statistics.intervals import NORMAL_REACH
from skipbo_sim.support.arrays import Array

_GROWTH, _STEPS, _FEWEST_GAMES = 4, 2, 100  # Runs of a sixteenth, a quarter, and all of the games.
_RACE_PER_TRY = 1 / 8  # Full runs that the race may play, for each setting that may be tried.
# How far through the tries, and then through the race's games, each stage goes.
_STAGES = ((0.7, 0.3), (1.0, 1.0))
_AT_RANDOM = 0.2  # The share of the tries that look around before the optimiser takes over.
_POLISHING_FROM = 0.8  # From this share on, the tries go to the leaders' neighbours.
_PROPOSALS_AT_ONCE = 8
_UNPLAYABLE_PER_TRY = 5
_BOLD_SHARE = 0.6  # Of the finalists.
_CAUTION = 1.5  # The safer ones' further margin, in half-widths of a full run's interval.
_REAL_CHANCE = 0.01
_TINY = 1e-12


class Targets(NamedTuple):
    """A setting's figures are indexed by [target, number of players, (value, low, high)]."""

    ranges: Sequence[tuple[float, float]]  # What is wanted of the first figures.
    direction: int  # 1 to maximise the last figure, -1 to minimise it, and 0 if there is none.
    confirm: int  # The games of the run that will have to show that the wants are met.


class Effort(NamedTuple):
    games: int  # The most for one setting.
    tries: int
    best: int

    @property
    def sizes(self) -> list[int]:
        fewest = min(_FEWEST_GAMES, self.games)
        return sorted({max(self.games // _GROWTH**step, fewest) for step in range(_STEPS + 1)})

    @property
    def race_games(self) -> int:
        return int(self.tries * _RACE_PER_TRY * self.games)


class Prospects(NamedTuple):
    order: list[int]  # The best first.
    gain: Array  # Each one's chance of meeting the wants and beating the best so far.


def _passing(figures: Array, games: Array, targets: Targets, margin: float) -> tuple[Array, Array]:
    """Each setting's chance of passing the confirmation, and how far it misses the wants.

    To pass is to lie inside by `margin` times the half-width of the confirmation's interval.
    """
    chance, miss = np.ones(len(figures)), np.zeros(len(figures))
    shrinking = np.sqrt(games / targets.confirm)[:, None]
    for nth, (least, most) in enumerate(targets.ranges):
        value, low, high = np.moveaxis(figures[:, nth], -1, 0)
        slack = np.stack([value - least, most - value])
        half_width = np.stack([value - low, high - value])
        # Intervals can be lopsided: in few games, the farthest seat looks too far from fair. So
        # outside a want, what counts is how far the interval reaches back towards it.
        towards = np.where(slack < 0, half_width[::-1], half_width)
        error = towards / NORMAL_REACH * np.hypot(1, shrinking)
        spare = (slack - margin * half_width * shrinking + _TINY) / (error + _TINY**2)
        # By its weakest point alone: a product over many would bury all that have played little.
        chance *= special.ndtr(spare.min(axis=(0, 2)))
        known = (half_width * shrinking)[np.isfinite(half_width)]
        usual = np.median(known) if known.size else 0
        miss += (np.minimum(slack - margin * usual, 0).min(axis=(0, 2)) / (usual + _TINY)) ** 2
    return np.nan_to_num(chance), np.where(np.isnan(miss), np.inf, miss)


def _prospects(
    figures: Array, games: Array, targets: Targets, best: int, margin: float
) -> Prospects:
    chance, miss = _passing(figures, games, targets, margin)
    merit, error = np.zeros((2, len(figures)))
    if targets.direction:  # Judged at the number of players where it does worst.
        values, lows, highs = np.moveaxis(figures[:, -1], -1, 0)
        merit = (targets.direction * values).min(axis=1)
        error = np.nan_to_num((highs - lows).max(axis=1)) / 2 / NORMAL_REACH
        chance, merit = np.where(np.isnan(merit), 0, chance), np.nan_to_num(merit, nan=-1e100)
    # The merit that it will probably take to come first, second, and so on.
    by_merit = np.argsort(-merit, kind="stable")
    places = np.searchsorted(np.cumsum(chance[by_merit]), np.arange(best) + 0.5)
    ahead = merit[:, None] - np.append(merit[by_merit], -np.inf)[places]
    beating = special.ndtr(ahead / (error[:, None] + _TINY))
    is_exact_tie = (ahead == 0) & (error[:, None] == 0)
    score = chance * beating.mean(axis=1)
    # Rounded, so that ties fall alike on every machine.
    score = np.where(score > _REAL_CHANCE, score, 0).round(9)
    order = np.lexsort((-merit, miss.round(9), -score))
    return Prospects(order.tolist(), chance * (beating * ~is_exact_tie).mean(axis=1))


def prospects(figures: Array, games: Array, targets: Targets, effort: Effort) -> Prospects:
    """The first places go to the best, and the last of the finalists' places to safer settings.

    The best tend to lie at the edge of a want, and since all settings meet the same deals, one
    lucky seed flatters them all. Without safer ones, every finalist could then fail.
    """
    best, margin = effort.best, widening(effort.best)
    bold = _prospects(figures, games, targets, best, margin)
    caution = _CAUTION * (targets.confirm / effort.games) ** 0.5
    safe = _prospects(figures, games, targets, best, margin + caution)
    first = bold.order[: min(round(_BOLD_SHARE * best), best - 1)]
    finalists = list(dict.fromkeys([*first, *safe.order]))[:best]
    return Prospects(list(dict.fromkeys(finalists + bold.order)), np.maximum(bold.gain, safe.gain))


@contextmanager
def _quiet_optuna() -> Iterator[Any]:
    with warnings.catch_warnings(action="ignore"):  # In a notebook, its own bar asks for widgets.
        import optuna

    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    try:
        yield optuna
    finally:
        optuna.logging.set_verbosity(verbosity)


@dataclass
class Search:
    space: Space
    targets: Targets
    effort: Effort
    seed: int
    measure: Callable[[Setting, int], Array]  # A setting's figures, from so many games.
    games: dict[Setting, int] = field(default_factory=dict)  # Of each setting that was tried.
    unplayable: list[Setting] = field(default_factory=list)
    _figures: dict[Setting, Array] = field(default_factory=dict)
    _raced: int = 0

    def finalists(self) -> list[Setting]:
        """The best few, the most promising first."""
        generator = np.random.default_rng(self.seed)
        if self.space.size <= self.effort.tries:
            for setting in product(*map(range, self.space.shape)):
                self._try(setting)
            self._race(self.effort.race_games)
        else:
            self._try(self.space.first_playable())
            for tries, games in _STAGES:
                self._explore(round(tries * self.effort.tries), generator)
                self._race(round(games * self.effort.race_games))
        return self._ranked(least_games=self.effort.games)[0][: self.effort.best]

    def _play(self, setting: Setting, games: int) -> None:
        self._figures[setting], self.games[setting] = self.measure(setting, games), games

    def _try(self, setting: Setting) -> None:
        if self.space.fault(self.space.at(setting)):
            self.unplayable.append(setting)
        else:
            self._play(setting, self.effort.sizes[0])

    def _ranked(self, least_games: int = 0) -> tuple[list[Setting], list[float]]:
        """The settings in their order, and the `gain` of each."""
        settings = [setting for setting, games in self.games.items() if games >= least_games]
        figures = np.array([self._figures[setting] for setting in settings])
        games = np.array([self.games[setting] for setting in settings])
        order, gain = prospects(figures, games, self.targets, self.effort)
        return [settings[at] for at in order], gain[order].tolist()

    def _race(self, allowance: int) -> None:
        while setting := self._next_to_race(self._raced < allowance):
            games = next(size for size in self.effort.sizes if size > self.games[setting])
            # With the allowance spent, only the finalists that are still lacking play on.
            games = games if self._raced < allowance else self.effort.games
            self._raced += games - self.games[setting]
            self._play(setting, games)

    def _next_to_race(self, has_games_left: bool) -> Setting | None:
        full, best = self.effort.games, self.effort.best
        if not has_games_left and list(self.games.values()).count(full) >= best:
            return None
        for place, (setting, gain) in enumerate(zip(*self._ranked(), strict=True)):
            if self.games[setting] < full and (place < best or gain > _REAL_CHANCE):
                return setting
        return None

    def _explore(self, tries: int, generator: np.random.Generator) -> None:
        def left() -> int:
            seen = len(self.games) + len(self.unplayable)
            most = min(self.space.size, (1 + _UNPLAYABLE_PER_TRY) * tries)
            return min(tries - len(self.games), most - seen)

        while (count := min(left(), _PROPOSALS_AT_ONCE)) > 0:
            for setting in self._proposals(count, generator):
                self._try(self._new_near(setting, generator))

    def _proposals(self, count: int, generator: np.random.Generator) -> list[Setting]:
        """The optimiser starts afresh each time, since every run may change the order."""
        done = len(self.games) / self.effort.tries
        if done < _AT_RANDOM:
            return [tuple(generator.integers(self.space.shape).tolist()) for _ in range(count)]
        if done >= _POLISHING_FROM:  # They are tried already, so their neighbours will be.
            return (self._ranked()[0][:2] * count)[:count]
        with _quiet_optuna() as optuna:
            kinds = optuna.distributions
            axes = {
                axis.name: kinds.IntDistribution(0, len(axis.values) - 1)
                if axis.is_scale
                else kinds.CategoricalDistribution(range(len(axis.values)))
                for axis in self.space.axes
            }
            sampler = optuna.samplers.TPESampler(
                n_startup_trials=0, multivariate=True, seed=int(generator.integers(2**32))
            )
            study = optuna.create_study(sampler=sampler)
            places = {one: at for at, one in enumerate([*self._ranked()[0], *self.unplayable])}
            for setting in [*self.unplayable, *self.games]:
                params = dict(zip(axes, setting, strict=True))
                study.add_trial(
                    optuna.create_trial(params=params, distributions=axes, value=places[setting])
                )
            asked = [study.ask(axes).params for _ in range(count)]
        return [tuple(params[name] for name in axes) for params in asked]

    def _new_near(self, setting: Setting, generator: np.random.Generator) -> Setting:
        """Step at random from a setting that was tried already, as far as it takes."""
        places, unplayable = list(setting), set(self.unplayable)
        while tuple(places) in self.games or tuple(places) in unplayable:
            at = int(generator.integers(len(places)))
            axis = self.space.axes[at]
            step = places[at] + int(generator.choice([-1, 1]))
            place = step if axis.is_scale else int(generator.integers(len(axis.values)))
            places[at] = min(max(place, 0), len(axis.values) - 1)
        return tuple(places)
