"""Named settings with a default and a range: a game's rule options and a bot's parameters."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from typing import Any, Literal, TypeAlias

import numpy as np

from skipbo_sim.support import separators
from skipbo_sim.support.errors import InputError, known_name, shown
from skipbo_sim.support.messages import say_once
from skipbo_sim.support.wording import counted, listed

Value: TypeAlias = bool | int | float | str | list[int] | list[float]
Settings: TypeAlias = dict[str, Value]
Basis: TypeAlias = Literal["printed", "ruling", "guess"]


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
    per_seat: bool = False
    default_for_players: Callable[[int], Value] | None = None
    # Of a per-seat option: `view.rules` gives the viewer's own value rather than every seat's.
    viewed_as_own: bool = False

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
        several = "one for each seat" if self.per_seat else self.length and f"{self.length} of them"
        more = f", or {several} with commas between" if several else ""
        return f"{kind} from {self.low:,} to {self.high:,}{more}"

    def read(self, given: object, players: int) -> Value:
        """The value that `given` stands for, be it typed on a command line or passed in Python."""
        if self.choices:
            return known_name(f"value of {self.name}", given, self.choices)
        if self.length:
            return self._read_list(_from_arrays(given))
        if self.per_seat and isinstance(given, str) and ("," in given or "[" in given):
            given = self._split_by_seat(given.strip(), players)
        given = _from_arrays(given)
        if self.per_seat and isinstance(given, list | tuple | range):
            if len(given) != players:
                raise InputError(
                    f"{self.name} lists {len(given)} values for {players} players."
                    " Give one value for each seat, or a single one for all."
                )
            return shortest([self._read_one(value) for value in given])
        return self._read_one(given)

    def _read_list(self, given: object) -> list[Any]:
        if isinstance(given, str) and ("," in given or "[" in given):
            values = given.strip().strip("[]()").split(",")
            is_one_number = separators.THOUSANDS_BY_COMMAS.fullmatch(given.strip())
            given = given if is_one_number and len(values) != self.length else values
        if not isinstance(given, list | tuple | range):
            return [self._read_one(given)] * self.length
        if len(given) != self.length:
            raise InputError(
                f"{self.name} lists {counted(len(given), 'value')}."
                f" Give {self.length}, or a single number for all."
            )
        return [self._read_one(value) for value in given]

    def _split_by_seat(self, text: str, players: int) -> list[str]:
        """Commas part the seats' values. But 1,000 and 0,5 may also be meant as one number."""
        values, single = text.strip("[]()").split(","), None
        if isinstance(self.default, int) and separators.THOUSANDS_BY_COMMAS.fullmatch(text):
            single = separators.without_separators(text)
        elif isinstance(self.default, float) and separators.DECIMAL_COMMA.fullmatch(text):
            single = separators.as_decimal(text)
        inside = separators.COMMA_INSIDE_A_NUMBER.search(text)
        if single and (inside or self.low <= float(single) <= self.high or len(values) != players):
            each = [value.lstrip("0") or "0" for value in values]
            raise InputError(
                f"{self.name} is {shown(text)}, which could mean {single} for every seat, or"
                f" {listed(each)} for {len(each)} seats. Write {single} or [{','.join(each)}]."
            )
        if inside:
            raise InputError(
                f"In {self.name}, commas part the seats' values, but {shown(inside[0])} looks like"
                f" one number. {separators.HOW_TO_WRITE_NUMBERS}"
            )
        if single and all(self.low <= float(value) <= self.high for value in values):
            say_once(
                f"Reading {self.name}={text} as {listed(values)}, one for each seat,"
                f" since {single} is out of range."
            )
        return values

    def _plain_number(self, text: str) -> str:
        """Whole numbers may have commas, as in our messages. Unclear separators are refused."""
        thousands, decimal = separators.without_separators(text), separators.as_decimal(text)
        has_commas = separators.THOUSANDS_BY_COMMAS.fullmatch(text)
        is_whole = self.kind is int
        if is_whole and has_commas:
            return thousands
        if has_commas or (is_whole and separators.THOUSANDS_BY_POINTS.fullmatch(text)):
            readings = [thousands, decimal] if len(text) - len(thousands) == 1 else [thousands]
            raise InputError(
                f"{self.name} is {shown(text)}, which could mean {' or '.join(readings)}."
                f" Write {self.allowed} with no separator for thousands."
            )
        if not is_whole and separators.DECIMAL_COMMA.fullmatch(text):
            raise InputError(f"{self.name} is {shown(text)}. Write it with a point: {decimal}.")
        return text

    def _read_one(self, given: object) -> Any:
        kind = self.kind
        refusal = InputError(f"{self.name} must be {self.allowed}, not {shown(given)}.")
        value: Any = _from_arrays(given)
        if isinstance(value, bool) and kind is not bool:
            raise refusal
        if type(value) is not kind:
            import pydantic  # Slow to import, and most runs have nothing to convert.

            if isinstance(value, str):
                value = value.strip() if kind is bool else self._plain_number(value.strip())
            try:
                value = pydantic.TypeAdapter(kind).validate_python(value)
            except pydantic.ValidationError:
                raise refusal from None
        if not self.low <= value <= self.high:
            raise refusal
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


def shortest(value: Value) -> Value:
    """One number for a list that only repeats it."""
    return value[0] if isinstance(value, list) and len(set(value)) == 1 else value


def spelled(value: Value) -> str:
    """A value as users type it."""
    value = shortest(value)
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(value).lower()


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
