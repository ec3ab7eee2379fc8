"""The rule sets that a search may try: every combination of the values that the user listed."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from skipbo_sim.engine.game import Game
from skipbo_sim.lab.arguments import Setup
from skipbo_sim.lab.settings import (
    HOUSE_RULES,
    PLAYERS,
    option_and_seat,
    players_of,
    read_varied,
    under,
)
from skipbo_sim.support.errors import InputError, plain_name, shown
from skipbo_sim.support.options import Settings, by_seat, settle, spelled

Setting: TypeAlias = tuple[int, ...]  # For each axis, a place among its values.

MOST_VALUES = 10_000
_MOST_LOOKED_AT = 10_000
_NO_RULES = {
    "players": "To have the wants hold for several numbers of players, give players as 4,6,8.",
    "bots": "Give one set of bots, or compare several with `sweep`.",
    "game": "Search each game by itself.",
}


class Axis(NamedTuple):
    """A setting that varies."""

    name: str
    values: Sequence[Any]

    @property
    def is_scale(self) -> bool:
        """Whether its values are numbers, so that neighbours are likely to play alike."""
        return all(type(value) in (int, float) for value in self.values)


@dataclass(frozen=True)
class Space:
    game: Game
    counts: Sequence[int]  # The numbers of players at which the rules must work.
    given: Setup  # With the user's own rules, from which the search starts.
    axes: Sequence[Axis]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(axis.values) for axis in self.axes)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def at(self, setting: Setting) -> Setup:
        pairs = zip(self.axes, setting, strict=True)
        return under(self.given, {axis.name: axis.values[place] for axis, place in pairs})

    def rules_of(self, setup: Setup) -> Settings:
        """Those that it names, as they are played."""
        settled = settle(self.game.options, setup.rules or {}, self.counts[0], "rule")
        return {name: settled[name] for name in map(plain_name, setup.rules or {})}

    def tables(self, setup: Setup, games: int, seed: int) -> list[Setup]:
        """One for each number of players."""
        return [replace(setup, players=players, games=games, seed=seed) for players in self.counts]

    def fault(self, setup: Setup) -> InputError | None:
        """Why it can't be played, as when the deal needs more cards than the deck has."""
        try:
            for players in self.counts:
                self.game.settle_rules(setup.rules, players)
        except InputError as error:
            return error
        return None

    def first_playable(self) -> Setting:
        """The nearest to the given rules, or failing that any that can be played."""
        nearest, generator = tuple(map(self._nearest, self.axes)), np.random.default_rng(0)
        if self.size <= _MOST_LOOKED_AT:
            others: Iterable[Setting] = product(*map(range, self.shape))
        else:
            size = _MOST_LOOKED_AT, len(self.axes)
            others = map(tuple, generator.integers(self.shape, size=size).tolist())
        for setting in chain([nearest], others):
            if not self.fault(self.at(setting)):
                return setting
        lead = "No setting was found that can be played. For example: " * (self.size > 1)
        raise InputError(f"{lead}{self.fault(self.at(nearest))}")

    def _nearest(self, axis: Axis) -> int:
        (name, seat), players = option_and_seat(axis.name), self.counts[0]
        rules = settle(self.game.options, self.given.rules or {}, players, "rule")
        usual: Any = self.given.house_rules if name == HOUSE_RULES else rules[name]
        usual = by_seat(usual, players)[seat - 1] if seat else usual

        def distance(value: Any) -> float:
            are_numbers = {type(value), type(usual)} <= {int, float}
            return abs(value - usual) if are_numbers else value != usual

        return int(np.argmin(list(map(distance, axis.values))))


def _counts(setup: Setup) -> list[int]:
    players = setup.players
    if isinstance(players, str):
        players = [PLAYERS.read(one, 0) for one in players.split(",")]
    several = list(players) if isinstance(players, Iterable) else [players]
    return sorted({players_of(replace(setup, players=one)) for one in several or [None]})


def _axis(given: Setup, counts: Sequence[int], name: str, values: list[Any]) -> Axis:
    if name in _NO_RULES:
        raise InputError(f"A design searches for rules, and {name} is none. {_NO_RULES[name]}")
    if not 1 <= len(values) <= MOST_VALUES:
        raise InputError(f"Give from 1 to {MOST_VALUES:,} values for {name}.")
    if name == HOUSE_RULES:
        for house_rules in values:  # Any that are for another game are refused now.
            under(given, {name: house_rules}).find_game()
        return Axis(name, list(dict.fromkeys(values)))
    of_option, seat = option_and_seat(name)
    if seat is not None and len(counts) > 1:
        raise InputError(f"{name} is about one seat. Give a single number of players with it.")
    option = next(one for one in given.find_game().options if one.name == of_option)
    for players in counts if seat is None else [1]:
        read: list[Any] = [option.read(value, players) for value in values]
    under(given, {name: read[0]})  # Refuses a seat that the table lacks.
    axis = Axis(name, list({spelled(value): value for value in read}.values()))
    return Axis(name, sorted(set(read))) if axis.is_scale else axis


def read_space(setup: Setup, vary: object) -> Space:
    if not isinstance(setup.rules, Mapping | None):
        raise InputError(f"Rules are a dict of names and values, not {shown(setup.rules)}.")
    game, counts = setup.find_game(), _counts(setup)
    for players in counts:
        settle(game.options, setup.rules or {}, players, "rule")
    given = replace(setup, players=counts[0])
    varied = read_varied(setup, {} if vary is None else vary, MOST_VALUES)
    names = sorted(varied, key=lambda name: bool(option_and_seat(name)[1]))
    return Space(game, counts, given, [_axis(given, counts, name, varied[name]) for name in names])
