"""A function's parameters as a record, so that other values need no new compile.

A parameter is a number, a switch, a text, or a table: an array, list, tuple or dict of numbers.
"""

import inspect
import operator
import re
from collections.abc import Iterator, Mapping
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import overload

from skipbo_sim.native.intrinsics import intrinsic
from skipbo_sim.native.records import layout
from skipbo_sim.native.user_code.opaque import GLUE, Opaque, unwrap, wrap
from skipbo_sim.native.user_code.stand_ins import EXACT_IN_FLOAT
from skipbo_sim.native.user_code.typed import Program
from skipbo_sim.support.arrays import Array

_MOST_CELLS = 1000  # A larger table is a constant of its function.
_KEY = re.compile(r"[\w.+-]+( [\w.+-]+)*")  # One that can be typed in a cell's name.


def _walk(table: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if type(table) is dict and not path:
        yield from ((f"[{key}]", value) for key, value in table.items())
    elif type(table) in (list, tuple):
        for place, item in enumerate(table):
            yield from _walk(item, f"{path}[{place}]")
    else:
        yield path, table


def cells_of(table: Any) -> dict[str, Any]:
    """A table's numbers, all of one kind, by paths such as "[0][2]". Empty for anything else."""
    if type(table) is np.ndarray and table.dtype in (bool, int, float):
        table = table.tolist() if table.size <= _MOST_CELLS else None
    if type(table) is dict:
        is_simple = set(map(type, table)) in ({int}, {str})
        table = table if is_simple and all(_KEY.fullmatch(str(key)) for key in table) else None
    cells = dict(_walk(table))
    kinds = set(map(type, cells.values()))
    if "" in cells or kinds not in ({bool}, {int}, {float}, {int, float}):
        return {}
    if len(cells) > _MOST_CELLS or not all(abs(one) < EXACT_IN_FLOAT for one in cells.values()):
        return {}
    kind = float if float in kinds else kinds.pop()
    return {path: kind(number) for path, number in cells.items()}


def filled(table: Any, numbers: Iterator[Any]) -> Any:
    """A table of the same shape with other numbers. An int stays one where it is not changed."""
    if isinstance(table, np.ndarray):
        return np.fromiter(numbers, table.dtype, table.size).reshape(table.shape)
    if isinstance(table, dict):
        return {key: filled(value, numbers) for key, value in table.items()}
    if isinstance(table, list | tuple):
        return type(table)(filled(item, numbers) for item in table)
    number = next(numbers)
    return table if number == table and type(table) is int else number


def with_defaults(function: FunctionType, values: Mapping[str, Any]) -> FunctionType:
    """A copy of the function, in which these arguments have these defaults."""
    parts = function.__code__, function.__globals__, function.__name__
    copy, positional = FunctionType(*parts, None, function.__closure__), list[Any]()
    copy.__dict__, copy.__module__ = dict(vars(function)), function.__module__
    for name, one in inspect.signature(function, follow_wrapped=False).parameters.items():
        default = values.get(name, one.default)
        if one.kind is one.KEYWORD_ONLY and default is not one.empty:
            copy.__kwdefaults__ = (copy.__kwdefaults__ or {}) | {name: default}
        elif one.kind in (one.POSITIONAL_ONLY, one.POSITIONAL_OR_KEYWORD):
            positional = [] if default is one.empty else [*positional, default]
    copy.__defaults__ = tuple(positional) or None
    return copy


def without_keywords_only(function: FunctionType) -> FunctionType:
    """Numba can't pass a keyword-only argument, so this copy takes them by position too."""
    code, named = function.__code__, function.__kwdefaults__
    if not named or len(named) != code.co_kwonlyargcount:
        return function
    copy, count = with_defaults(function, {}), code.co_argcount + len(named)
    copy.__code__ = code.replace(co_argcount=count, co_kwonlyargcount=0)
    later = (named[name] for name in code.co_varnames[code.co_argcount : count])
    copy.__defaults__, copy.__kwdefaults__ = (*(function.__defaults__ or ()), *later), None
    return copy


def packed(parameters: Mapping[str, Any]) -> Array:
    """The record. Texts are not in it: they are constants of the compiled code."""
    values = {
        name: np.array(list(cells_of(value).values()) or value)
        for name, value in parameters.items()
        if not isinstance(value, str)
    }
    fields = {name: (value.dtype, value.shape) for name, value in values.items()}
    return np.array(tuple(values.values()), layout(**fields))


def caller(function: Any, parameters: Mapping[str, Any], program: Program, count: int) -> Any:
    """A compiled `call(record, *arguments)`, which passes on the parameters that are packed there.

    Numba passes keywords only where they are spelled out, which takes source text.
    """
    space = {"function": function, "wrap": wrap, "read_only": _read_only, "__name__": __name__}
    keywords = ""
    for name, value in parameters.items():
        source, cells = f"given['{name}']", tuple(cells_of(value).values())
        reads = iter([f"{source}[{place}]" for place in range(len(cells))])
        if isinstance(value, str):
            source = repr(value)
        elif isinstance(value, np.ndarray):
            source, program.uses_numpy = f"read_only({source}).reshape({value.shape})", True
        elif isinstance(value, dict):
            space[f"kind_of_{name}"] = _lookup(name, tuple(value), cells)
            source = f"wrap(kind_of_{name}, {_as_tuples(list(value.values()), reads)})"
        elif cells:
            source = _as_tuples(value, reads)
            _note_lists(value, iter(cells), program)
        program.has_mixed_parameter |= bool(cells) and not isinstance(value, np.ndarray)
        keywords += f", {name}={source}"
    arguments = ", ".join(f"argument_{place}" for place in range(count))
    exec(f"def call(given, {arguments}): return function({arguments}{keywords})", space)
    return numba.njit(inline="always")(space["call"])


def _as_tuples(table: Any, reads: Iterator[str]) -> str:
    if not isinstance(table, list | tuple):
        return next(reads)
    return "(" + "".join(f"{_as_tuples(item, reads)}, " for item in table) + ")"


def _note_lists(table: Any, numbers: Iterator[Any], program: Program) -> Any:
    """Tell the program which types of tuple stand for lists."""
    if not isinstance(table, list | tuple):
        return next(numbers)
    items = tuple(_note_lists(item, numbers, program) for item in table)
    if isinstance(table, list):
        program.list_types.add(numba.typeof(items))
    return items


@intrinsic
def _read_only(_: Any, array: Any) -> Any:
    kind = types.Array(array.dtype, 1, "C", readonly=True)
    return kind(kind), lambda context, builder, signature, args: args[0]


class _Lookup(Opaque):
    """A dict whose keys are known, and which can only be read by key. It holds the values."""

    keys: tuple[Any, ...]


def _lookup(name: str, keys: tuple[Any, ...], values: tuple[Any, ...]) -> _Lookup:
    kind = _Lookup.holding(f"dict {name}", numba.typeof(values))
    kind.keys = keys
    return kind


@overload(operator.getitem, jit_options=GLUE, prefer_literal=True, strict=False)
def _value_of(lookup: Any, key: Any) -> Any:
    if not isinstance(lookup, _Lookup) or types.unliteral(key) != numba.typeof(lookup.keys[0]):
        return None
    keys = lookup.keys
    if isinstance(key, types.Literal) and key.literal_value in keys:
        place = keys.index(key.literal_value)
        return lambda lookup, key: unwrap(lookup)[place]

    def search(lookup: Any, key: Any) -> Any:
        for place in range(len(keys)):
            if keys[place] == key:
                return unwrap(lookup)[place]
        raise KeyError

    return search
