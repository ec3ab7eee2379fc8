"""Rule options and bots' parameters as records, so that one line declares each for all its uses.

    class Rules(SettingsRecord):
        doors = option(2, "Doors under each slot", 1, 4)

Compiled code reads `rules.doors`, mypy knows it for a whole number, and `options_of(Rules)` has
what is needed to check and explain a user's value.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar, cast

import numpy as np

from skipbo_sim.native.records import ArrayOf, Layout, Record, layout
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.options import NUMBERS, Option, Settings, Value, shortest

N = TypeVar("N", bool, int, float)

_STORED_AS = {bool: np.bool_, int: np.int32, float: np.float64, str: np.int32}


def option(default: N, meaning: str, low: float = 0, high: float = 1, **details: Any) -> N:
    """A switch or a number. `details` are further fields of Option."""
    return cast(N, Option("", default, meaning, low, high, **details))


def per_seat(default: N, meaning: str, low: float, high: float, **details: Any) -> ArrayOf[N]:
    """A number that each seat may have its own value of."""
    return cast(ArrayOf[N], option(default, meaning, low, high, per_seat=True, **details))


def per_number(default: int, meaning: str, low: int, high: int, **details: Any) -> ArrayOf[int]:
    """A count that each of the cards' numbers may have its own value of. The 1s are at index 0."""
    return cast(ArrayOf[int], option(default, meaning, low, high, per_number=True, **details))


def numbers(
    default: Iterable[int], meaning: str, low: int, high: int, **details: Any
) -> ArrayOf[int]:
    """A fixed count of whole numbers."""
    return cast(ArrayOf[int], Option("", list(default), meaning, low, high, **details))


def choice(default: str, meaning: str, choices: tuple[str, ...], **details: Any) -> int:
    """One of some words. Compiled code gets its index."""
    return cast(int, Option("", default, meaning, choices=choices, **details))


class SettingsRecord(Record):
    """A subclass with `per_seat` options says how many seats there can be."""

    _max_seats = 0

    def __init_subclass__(cls, max_seats: int = 0) -> None:
        cls._max_seats = max_seats

    @classmethod
    def _fields(cls) -> dict[str, Any]:
        return _fields_for(options_of(cls), cls._max_seats)


def options_of(kind: type[SettingsRecord], **defaults: Value) -> tuple[Option, ...]:
    """In the order of the record's fields, some perhaps with other defaults."""
    declared = {name: one for base in reversed(kind.__mro__) for name, one in vars(base).items()}
    options = {n: replace(one, name=n) for n, one in declared.items() if isinstance(one, Option)}
    options |= {name: replace(options[name], default=value) for name, value in defaults.items()}
    return tuple(options.values())


def _fields_for(options: Iterable[Option], max_seats: int) -> dict[str, Any]:
    def field(one: Option) -> tuple[Any, Any]:
        if one.per_number:
            return np.int16, NUMBERS  # Short, since bots that look ahead copy the whole table.
        return _STORED_AS[one.kind], max_seats if one.per_seat else one.length or ()

    return {one.name: field(one) for one in options}


def parameters_layout(options: Iterable[Option]) -> Layout:
    """The layout of the record that these parameters of a bot were declared in."""
    return layout(**_fields_for(options, 0))


def write_settings(options: Iterable[Option], settings: Settings, record: Array) -> None:
    for one in options:
        value = settings[one.name]
        if isinstance(value, list):
            record[one.name][: len(value)] = value
        else:
            record[one.name] = one.choices.index(str(value)) if one.choices else value


def read_settings(options: Iterable[Option], record: Array, players: int) -> dict[str, Any]:
    """What `write_settings` wrote, with a list for every per-seat option."""
    settings = {}
    for one in options:
        value: Any = record[one.name].tolist()
        value = value[:players] if one.per_seat else shortest(value) if one.per_number else value
        settings[one.name] = one.choices[value] if one.choices else value
    return settings
