"""The parameters of a user's bot, which its defaults declare.

Each number in a table is a parameter of its own, a cell, with a name such as `weights[2]`.
"""

import copy
import functools
import hashlib
import inspect
import json
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from types import FunctionType
from typing import Any

import numpy as np

from skipbo_sim.native.user_code.parameters import cells_of, filled, with_defaults
from skipbo_sim.support.errors import InputError, known_name, shown
from skipbo_sim.support.options import Option, Settings

_LARGEST = 10**15
_CELLS_IN_A_NAME = 3


def table_of(name: str) -> str:
    """The table that a cell is in. Any other parameter stands for itself."""
    return name.partition("[")[0]


def _option(name: str, default: Any) -> Option:
    return Option(name, default, "", -_LARGEST, _LARGEST)


def options_for(defaults: Settings) -> tuple[Option, ...]:
    """For those that are numbers or switches."""
    return tuple(_option(name, one) for name, one in defaults.items() if not isinstance(one, str))


@dataclass(frozen=True, eq=False)
class Defaults:
    single: Settings  # Numbers, switches and texts.
    tables: dict[str, Any]

    @functools.cached_property
    def cells(self) -> Settings:
        each = self.tables.items()
        return {name + path: one for name, table in each for path, one in cells_of(table).items()}

    def changed(self, values: Settings) -> Settings:
        defaults = (self.single | self.cells).items()
        return {name: values[name] for name, one in defaults if values.get(name, one) != one}

    def arguments(self, changed: Settings) -> dict[str, Any]:
        numbers = (changed.get(name, one) for name, one in self.cells.items())
        tables = {name: filled(table, numbers) for name, table in self.tables.items()}
        return {name: changed.get(name, one) for name, one in self.single.items()} | tables

    def read(self, given: Mapping[str, object], bot: str) -> Settings:
        """The values that a user's stand for, with a whole table as its cells."""
        values: Settings = {}
        for typed, value in given.items():
            name = typed
            if name not in self.cells and name not in self.single:
                stem = table_of(typed) if table_of(typed) in self.tables else typed
                name = known_name(f"{bot} parameter", stem, [*self.single, *self.tables])
            if name in self.tables:
                values |= self.read(self._as_cells(name, typed, value), bot)
            else:
                values[name] = _read(name, self.single.get(name, self.cells.get(name)), value)
        return values

    def _as_cells(self, name: str, typed: str, given: object) -> dict[str, object]:
        paths = list(cells_of(self.tables[name]))
        try:
            cells = cells_of(json.loads(given) if isinstance(given, str) else given)
        except (ValueError, RecursionError):
            cells = {}
        if "[" in typed or cells.keys() != set(paths):
            raise InputError(
                f"{name} is a table with the cells {name}{paths[0]} to {name}{paths[-1]}, and"
                f" can't take {shown(f'{typed}={given}')}. Give all its numbers, or one by its"
                f" name, as in {name}{paths[0]}=1."
            )
        return {name + path: number for path, number in cells.items()}


def _read(name: str, default: Any, given: object) -> Any:
    if not isinstance(default, str):
        return _option(name, default).read(given, 0)
    if not isinstance(given, str):
        raise InputError(f"{name} must be text, as its default is, not {shown(given)}.")
    return given.strip("'\"")


def shortened(changed: Settings) -> Settings:
    """For a bot's name: a table with many changed cells is shown by a digest of them."""
    short: Settings = {}
    for table, items in groupby(changed.items(), lambda item: table_of(item[0])):
        cells = dict(items)
        digest = hashlib.sha256(repr(cells).encode()).hexdigest()[:6]
        short |= cells if len(cells) <= _CELLS_IN_A_NAME else {table: f"#{digest}"}
    return short


def _single(default: Any) -> Any:
    """The default of a parameter that is no table, or else None."""
    value = default.item() if isinstance(default, np.generic) else default
    return value if type(value) in (bool, int, float, str) else None


def defaults_of(function: FunctionType, name: str) -> Defaults:
    signature = inspect.signature(function)
    try:
        signature.bind("view")
    except TypeError:
        raise InputError(
            f"{name}{signature} can't be a bot. A bot takes the view, and any other argument has a"
            f" default: def {name}(view, patience=3)."
        ) from None
    later = list(signature.parameters.values())[1:]
    named = {one.name: one.default for one in later if one.kind is not one.POSITIONAL_ONLY}
    return Defaults(
        {name: _single(one) for name, one in named.items() if _single(one) is not None},
        {name: copy.deepcopy(one) for name, one in named.items() if cells_of(one)},
    )


def _shape(table: Any) -> object:
    cells = cells_of(table)
    return type(table), set(map(type, cells.values())), list(cells)


def with_the_rest_fixed(
    function: FunctionType, given: Mapping[str, object]
) -> tuple[FunctionType, dict[str, object]]:
    """Values that fit no parameter, such as a larger table, become the defaults of a copy."""
    later = list(inspect.signature(function, follow_wrapped=False).parameters.values())[1:]
    fixed = {
        one.name: given[one.name]
        for one in later
        if not isinstance(given.get(one.name, ""), str)
        and _single(one.default) is None
        and (not cells_of(one.default) or _shape(given[one.name]) != _shape(one.default))
    }
    rest = {name: value for name, value in given.items() if name not in fixed}
    return with_defaults(function, fixed) if fixed else function, rest
