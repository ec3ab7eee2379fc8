"""Named settings with a default and a range: a game's rule options and a bot's parameters."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from typing import Any, Literal, TypeAlias

import numpy as np

from skipbo_sim.support.errors import InputError, known_name, shown
from skipbo_sim.support.naming import called
from skipbo_sim.support.separators import (
    SYNTAX,
    THOUSANDS_BY_COMMAS,
    THOUSANDS_BY_POINTS,
    split_values,
    unclear,
)
from skipbo_sim.support.wording import counted

Value: TypeAlias = bool | int | float | str | list[int] | list[float]
Settings: TypeAlias = dict[str, Value]
Basis: TypeAlias = Literal["printed", "ruling", "guess"]

NUMBERS = 12  # The cards' numbers run from 1 to this.


def _from_arrays(given: Any) -> Any:
    """What numpy, pandas or polars hold, as a Python number or list."""
    return np.asarray(given).tolist() if hasattr(given, "__array__") else given


@dataclass(frozen=True)
class Option:
    """One setting. Its type is that of its default; text is one of `choices`.

    With a list for its default, it is always a list of that length, and one number fills it.
    """

    name: str
    default: Value
    meaning: str
    low: float = 0
    high: float = 1
    choices: tuple[str, ...] = ()
    basis: Basis = "ruling"
    # With either, it takes one value for all, or a list. A list of equal values becomes one value.
    per_seat: bool = False
    per_number: bool = False
    default_for_players: Callable[[int], Value] | None = None
    # Of a per-seat option: `view.rules` gives the viewer's own value rather than every seat's.
    viewed_as_own: bool = False

    @property
    def label(self) -> str:
        """What a form calls it: its meaning, without the remarks."""
        return self.meaning.partition(";")[0].partition(" (")[0]

    @property
    def length(self) -> int:
        """How many values it always has; 0 if it is no list."""
        return len(self.default) if isinstance(self.default, list) else 0

    @property
    def kind(self) -> type[Any]:
        """The type of one value."""
        return type(self.default[0] if isinstance(self.default, list) else self.default)

    @property
    def allowed(self) -> str:
        if self.choices:
            return " or ".join(self.choices)
        if isinstance(self.default, bool):
            return "true or false"
        kind = "a whole number" if self.kind is int else "a number"
        count = NUMBERS if self.per_number else self.length
        several = "one for each seat" if self.per_seat else count and f"{count} of them"
        more = f", or {several} with commas between" if several else ""
        return f"{kind} from {self.low:,} to {self.high:,}{more}"

    def read(self, given: object, players: int) -> Value:
        """The value that `given` stands for, be it typed on a command line or passed in Python."""
        if self.choices:
            return known_name(f"value of {called(self.name)}", given, self.choices)
        count = players if self.per_seat else NUMBERS if self.per_number else self.length
        given = _from_arrays(given)
        if count and isinstance(given, str) and ("," in given or "[" in given):
            given = split_values(called(self.name), given.strip().strip("[]()"))
        if not count or not isinstance(given, list | tuple | range):
            value = self._read_one(given)
            return [value] * self.length if self.length else value
        if len(given) != count:
            each = "players" if self.per_seat else "numbers"
            wanted = self.length or f"one for each of the {count} {each}"
            raise InputError(
                f"{called(self.name)} lists {counted(len(given), 'value')}. Give {wanted}, or a"
                f" single one for all. {SYNTAX}"
            )
        values = [self._read_one(value) for value in given]
        return values if self.length else shortest(values)

    def _read_one(self, given: object) -> Any:
        kind, value = self.kind, _from_arrays(given)
        refusal = f"{called(self.name)} must be {self.allowed}, not {shown(given)}."
        if isinstance(value, bool) and kind is not bool:
            raise InputError(refusal)
        if type(value) is not kind:
            import pydantic  # Slow to import, and most runs have nothing to convert.

            value = value.strip() if isinstance(value, str) else value
            if kind is int and isinstance(value, str):
                if THOUSANDS_BY_POINTS.fullmatch(value):
                    raise unclear(called(self.name), value)
                if THOUSANDS_BY_COMMAS.fullmatch(value):  # As our messages print it.
                    value = value.replace(",", "")
            try:
                value = pydantic.TypeAdapter(kind).validate_python(value)
            except pydantic.ValidationError:
                is_typed = isinstance(value, str) and kind is not bool
                raise InputError(refusal + f" {SYNTAX}" * is_typed) from None
        if not self.low <= value <= self.high:
            raise InputError(refusal)
        return value


def settle(
    options: Iterable[Option], given: Mapping[str, object], players: int, kind: str
) -> Settings:
    """Every option's value: the given one, checked, or else its default."""
    by_name = {option.name: option for option in options}
    chosen: Settings = {}
    for typed, value in given.items():
        name = known_name(kind, typed, by_name)
        if name in chosen:
            raise InputError(f"The {kind} {name} is given twice. Keep one.")
        chosen[name] = by_name[name].read(value, players)
    for name, option in by_name.items():
        varying = option.default_for_players
        chosen.setdefault(name, varying(players) if varying else copy(option.default))
    return {name: chosen[name] for name in by_name}


def whole_number(name: str, given: object, low: int, high: int) -> int:
    """`given`, if it is a whole number within the range. pandas makes 3.0 of a 3 in a mixed row."""
    if isinstance(given, float) and given.is_integer() and abs(given) < 2**53:
        given = int(given)
    if isinstance(given, bool) or not isinstance(given, Integral) or not low <= int(given) <= high:
        raise InputError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {shown(given)}."
        )
    return int(given)


def by_seat(value: Any, players: int) -> list[Any]:
    """A per-seat option's value for each seat."""
    return list(value) if isinstance(value, list) else [value] * players


def by_number(value: Any) -> list[Any]:
    """A per-number option's value for each number, that of the 1s first."""
    return by_seat(value, NUMBERS)


def shortest(value: Value) -> Value:
    """One number for a list that only repeats it."""
    return value[0] if isinstance(value, list) and len(set(value)) == 1 else value


def spelled(value: Value) -> str:
    """A value as users type it."""
    value = shortest(value)
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def lists_of_values(
    vary: Mapping[str, object], names: Sequence[str], most: int
) -> dict[str, list[Any]]:
    """What a user wants varied, by its proper name. An endless list is cut just past `most`."""
    lists: dict[str, list[Any]] = {}
    for given, values in vary.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise InputError(f"Give a list of values for {shown(given)}, not {shown(values)}.")
        if (name := known_name("setting", given, names)) in lists:
            raise InputError(f"{name} is varied twice. Keep one list.")
        lists[name] = list(islice(values, most + 1))
    return lists
