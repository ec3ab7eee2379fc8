"""The rule sets that a search may try: every combination of the values that the user listed."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, product
from typing import Any, TypeAlias

import numpy as np

from skipbo_sim.engine.game import Game
from skipbo_sim.support.errors import InputError, known_name, plain_name, shown
from skipbo_sim.support.options import Option, Settings, Value, by_seat, settle, shortest, spelled

Setting: TypeAlias = tuple[int, ...]  # For each axis, a place among its values.

MOST_VALUES = 10_000
_MOST_LOOKED_AT = 10_000
_ONE_SEAT = re.compile(r"seat_?(\d{1,3})_(.+)")
_NOT_RULES = {
    "players": "To have the wants hold for several numbers of players, give players as 4,6,8.",
    "bots": "Give one set of bots, or compare several with `sweep`.",
    "house_rules": "Search with each file by itself, or compare several with `sweep`.",
    "game": "Search each game by itself.",
}


@dataclass(frozen=True)
class Axis:
    """An option that varies, for all seats or for one."""

    option: Option
    seat: int | None  # From 1.
    values: Sequence[Value]

    @property
    def name(self) -> str:
        return f"seat{self.seat}_{self.option.name}" if self.seat else self.option.name

    @property
    def is_scale(self) -> bool:
        """Whether its values are numbers, so that neighbours are likely to play alike."""
        return all(type(value) in (int, float) for value in self.values)

    def value_in(self, rules: Settings) -> Value:
        value = rules[self.option.name]
        return value[self.seat - 1] if self.seat and isinstance(value, list) else value


@dataclass(frozen=True)
class Space:
    game: Game
    counts: Sequence[int]  # The numbers of players at which the rules must work.
    given: Settings  # The user's own rules, from which the search starts.
    axes: Sequence[Axis]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(axis.values) for axis in self.axes)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def settled(self, rules: Settings, players: int) -> Settings:
        """With the defaults, whether or not they go together."""
        return settle(self.game.options, rules, players, "rule")

    def rules_at(self, setting: Setting) -> Settings:
        rules, players = dict(self.given), self.counts[0]
        for axis, place in zip(self.axes, setting, strict=True):
            name, value = axis.option.name, axis.values[place]
            if axis.seat:
                values = by_seat(self.settled(rules, players)[name], players)
                values[axis.seat - 1] = value
                value = shortest(values)
            rules[name] = value
        return rules

    def changes(self, rules: Settings, players: int) -> Settings:
        """The options in which these rules differ from the given ones."""
        usual = self.settled(self.given, players)
        return {name: value for name, value in rules.items() if value != usual[name]}

    def fault(self, rules: Settings) -> InputError | None:
        """Why they can't be played, as when the deal needs more cards than the deck has."""
        try:
            for players in self.counts:
                self.game.settle_rules(rules, players)
        except InputError as error:
            return error
        return None

    def first_playable(self) -> Setting:
        """The nearest to the given rules, or failing that any that can be played."""
        nearest, generator = self._nearest(), np.random.default_rng(0)
        if self.size <= _MOST_LOOKED_AT:
            others: Iterable[Setting] = product(*map(range, self.shape))
        else:
            others = map(
                tuple,
                generator.integers(self.shape, size=(_MOST_LOOKED_AT, len(self.axes))).tolist(),
            )
        for setting in chain([nearest], others):
            if not self.fault(self.rules_at(setting)):
                return setting
        lead = "No setting was found that can be played. For example: " * (self.size > 1)
        raise InputError(f"{lead}{self.fault(self.rules_at(nearest))}")

    def _nearest(self) -> Setting:
        usual = self.settled(self.given, self.counts[0])

        def distance(value: Any, wanted: Any) -> float:
            are_numbers = {type(value), type(wanted)} <= {int, float}
            return abs(value - wanted) if are_numbers else value != wanted

        return tuple(
            int(np.argmin([distance(value, axis.value_in(usual)) for value in axis.values]))
            for axis in self.axes
        )


def _option_and_seat(game: Game, counts: Sequence[int], typed: object) -> tuple[Option, int | None]:
    options, name = {option.name: option for option in game.options}, plain_name(typed)
    if name in _NOT_RULES:
        raise InputError(f"A design varies rule options, and {name} is none. {_NOT_RULES[name]}")
    if not (of_seat := _ONE_SEAT.fullmatch(name)):
        return options[known_name("rule", typed, options)], None
    per_seat = [name for name, option in options.items() if option.per_seat]
    option, seat = options[known_name("rule by seat", of_seat[2], per_seat)], int(of_seat[1])
    if len(counts) > 1:
        raise InputError(f"{name} is about one seat. Give a single number of players with it.")
    if not 1 <= seat <= counts[0]:
        raise InputError(f"{name} names seat {seat}, but the seats are 1 to {counts[0]}.")
    return option, seat


def _axis(game: Game, counts: Sequence[int], typed: object, values: object) -> Axis:
    option, seat = _option_and_seat(game, counts, typed)
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"Give a list of values for {shown(typed)}, not {shown(values)}.")
    listed = list(islice(values, MOST_VALUES + 1))
    if not 1 <= len(listed) <= MOST_VALUES:
        raise InputError(f"Give from 1 to {MOST_VALUES:,} values for {shown(typed)}.")
    for players in [1] if seat else counts:
        read: list[Any] = [option.read(value, players) for value in listed]
    axis = Axis(option, seat, list({spelled(value): value for value in read}.values()))
    return Axis(option, seat, sorted(set(read))) if axis.is_scale else axis


def read_space(game: Game, counts: Sequence[int], rules: object, vary: object) -> Space:
    for what, given in (("Rules", rules), ("The options to vary", vary)):
        if not isinstance(given, Mapping | None):
            raise InputError(f"{what} are a dict of names and values, not {shown(given)}.")
    assert isinstance(rules, Mapping | None) and isinstance(vary, Mapping | None)
    for players in counts:
        settled = settle(game.options, rules or {}, players, "rule")
    names = set(map(plain_name, rules or {}))
    axes = [_axis(game, counts, name, values) for name, values in (vary or {}).items()]
    if twice := next((a for n, a in enumerate(axes) if a.name in (b.name for b in axes[:n])), None):
        raise InputError(f"{twice.name} is varied twice. Keep one list.")
    axes.sort(key=lambda axis: bool(axis.seat))  # One seat's value overrides that for all.
    return Space(game, counts, {name: v for name, v in settled.items() if name in names}, axes)
