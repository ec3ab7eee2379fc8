"""A user's function once numba has typed it, with what its types no longer show.

Numba makes a float of a variable that Python gives 0 and later 0.5, and it has one type for
Python's numbers and numpy's. Both matter to a few operations, so such values are traced.
"""

import functools
import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

import numpy as np
from numba import types
from numba.core import ir

from skipbo_sim.native.user_code.opaque import Opaque, without_none

PROGRAM = "<program>"  # The key of a function's Program among its globals.
SCALARS = types.int64, types.float64, types.boolean
CONTAINERS = types.List, types.Set, types.DictType


@dataclass
class Program:
    """What is known of a user's function and its helpers together."""

    main: CodeType
    most_rounds: int = 0  # Of the loops in one call of a function. 0 is no limit.
    numbers: int = 0  # If set, one call of `main` answers for 1 to this: see in_turn.py.
    prints: bool = False
    uses_numpy: bool = False
    has_mixed_list: bool = False  # A global list of both ints and floats.
    has_mixed_parameter: bool = False  # A list or dict whose floats may be ints in Python.
    list_types: set[Any] = field(default_factory=set)  # Of the tuples that stand for global lists.
    guards: list[str] = field(default_factory=list)  # What each one guards against, and where.
    # Compiled code writes here the place in `guards` of the last one that failed.
    failed_guard: Any = field(default_factory=lambda: np.full(1, -1, np.int64))


def plain_type(kind: Any) -> Any:
    return types.unliteral(without_none(kind))


def parts_of(kind: Any) -> list[Any]:
    """The types of what a collection or an iterator holds."""
    if isinstance(kind, types.BaseTuple):
        return list(kind)
    if isinstance(kind, types.DictType):
        return [kind.key_type, kind.value_type]
    if isinstance(kind, types.Pair):
        return [kind.first_type]
    if isinstance(kind, types.Array):
        return [kind.dtype]
    if isinstance(kind, types.IterableType) and kind != types.unicode_type:
        return [kind.iterator_type.yield_type]
    return []


def holds(kind: Any, wanted: Any) -> bool:
    kind = plain_type(kind)
    return isinstance(kind, wanted) or any(holds(part, wanted) for part in parts_of(kind))


class TypedFunction:
    def __init__(self, code: Any, typemap: dict[str, Any]) -> None:
        self._code, self._typemap = code, typemap
        self.program: Program = code.func_id.func.__globals__[PROGRAM]

    def statements(self) -> Iterator[Any]:
        for _, block in sorted(self._code.blocks.items()):
            yield from block.body

    def type_of(self, variable: Any) -> Any:
        return plain_type(self._typemap[variable.name])

    def callee(self, call: Any) -> Any:
        """The function that is called, or a method's name."""
        kind = self.type_of(call.func)
        if isinstance(kind, types.BoundFunction):
            key = kind.typing_key
            return (key[1] if isinstance(key, tuple) else str(key)).rpartition(".")[2]
        if isinstance(kind, types.Dispatcher):
            return kind.dispatcher
        if isinstance(kind, types.NumberClass):
            return getattr(np, str(kind.instance_type), kind)
        return getattr(kind, "typing_key", kind)

    def owner(self, call: Any) -> Any:
        """The type whose method is called, or None."""
        return plain_type(getattr(self.type_of(call.func), "this", None))

    def may_be_whole(self, variable: Any) -> bool:
        """Whether it may be, or hold, an int in Python."""
        return self._is_whole(variable, self._whole_floats)

    def may_be_numpy(self, variable: Any) -> bool:
        """Whether it may be, or hold, a number of numpy's in Python."""
        return self._key(variable) in self._numpy_values

    def _key(self, variable: Any) -> Any:
        """Containers of one type may be one container under two names, so they share a key."""
        kind = self.type_of(variable)
        kind = getattr(kind, "this", kind)
        return kind if isinstance(kind, CONTAINERS) else variable.name

    def _is_whole(self, variable: Any, found: set[Any]) -> bool:
        whole = types.Integer, types.Boolean
        return self._key(variable) in found or holds(self.type_of(variable), whole)

    @functools.cached_property
    def _whole_floats(self) -> set[Any]:
        def gives_whole(value: Any, inputs: list[Any], found: set[Any]) -> bool:
            whole = [self._is_whole(variable, found) for variable in inputs]
            if isinstance(value, ir.Arg):
                is_main = self._code.func_id.code is self.program.main
                return not is_main or (value.index > 0 and self.program.has_mixed_parameter)
            if isinstance(value, ir.Global | ir.FreeVar):
                return isinstance(value.value, tuple) and self.program.has_mixed_list
            if is_operation(value, "binop", "inplace_binop") and self.type_of(value.lhs) in SCALARS:
                return all(whole) and value.fn not in (operator.truediv, operator.itruediv)
            if is_operation(value, "call"):
                callee = self.callee(value)
                if callee is float or is_from(math, callee):
                    return False
                return any(whole) or callee is sum or is_helper(callee)
            return any(whole)

        return self._traced(gives_whole)

    @functools.cached_property
    def _numpy_values(self) -> set[Any]:
        def gives_numpy(value: Any, inputs: list[Any], found: set[Any]) -> bool:
            if isinstance(value, ir.Arg):
                return self._code.func_id.code is not self.program.main
            if isinstance(value, ir.Global | ir.FreeVar):
                return isinstance(value.value, np.generic | tuple)
            if is_operation(value, "getattr") and isinstance(self.type_of(value.value), Opaque):
                return False
            if is_operation(value, "call"):
                callee = self.callee(value)
                is_member = isinstance(self.owner(value), Opaque)
                if is_member or callee in (int, float, bool, len, range) or is_from(math, callee):
                    return False
                if is_helper(callee) or is_from(np, callee):
                    return True
            return any(
                self._key(one) in found or holds(self.type_of(one), types.Array) for one in inputs
            )

        return self._traced(gives_numpy) if self.program.uses_numpy else set()

    def _traced(self, gives: Callable[[Any, list[Any], set[Any]], bool]) -> set[Any]:
        """The keys of the variables that some statement `gives` such a value."""
        flows = [flow for statement in self.statements() if (flow := self._flow(statement))]
        found: set[Any] = set()
        while True:
            reached = {
                key for value, ins, keys in flows if gives(value, ins, found) for key in keys
            }
            if reached <= found:
                return found
            found |= reached

    def _flow(self, statement: Any) -> tuple[Any, list[Any], list[Any]] | None:
        """What is computed, the variables that its value comes from, and the keys it reaches."""
        if isinstance(statement, ir.SetItem | ir.StaticSetItem):
            return None, [statement.value], [self._key(statement.target)]
        if not isinstance(statement, ir.Assign):
            return None
        value, reached = statement.value, [self._key(statement.target)]
        if isinstance(value, ir.Var):
            return value, [value], reached
        if is_operation(value, "getitem", "static_getitem"):
            return value, [value.value], reached
        inputs = value.list_vars() if isinstance(value, ir.Expr) else []
        if is_operation(value, "call") and (self.owner(value) or is_helper(self.callee(value))):
            reached += [key for key in map(self._key, inputs) if isinstance(key, CONTAINERS)]
        return value, inputs, reached


def is_operation(value: Any, *operations: str) -> bool:
    return isinstance(value, ir.Expr) and value.op in operations


def operation_of(binary: Any) -> Any:
    """`operator.add` for both + and +=."""
    return binary.immutable_fn if binary.op == "inplace_binop" else binary.fn


def is_from(module: Any, callee: Any) -> bool:
    return vars(module).get(getattr(callee, "__name__", "")) is callee


def is_helper(callee: Any) -> bool:
    return hasattr(callee, "py_func") and PROGRAM in callee.py_func.__globals__
