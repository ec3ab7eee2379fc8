"""What may be compiled: the types, operations and functions that are known to agree with Python.

Anything else is declined. Where agreement depends on the values, `guards` checks them in play.
"""

import functools
import math
import operator as op
from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import types
from numba.core import ir

from skipbo_sim.native.user_code import stand_ins
from skipbo_sim.native.user_code.opaque import Opaque
from skipbo_sim.native.user_code.reasons import declined
from skipbo_sim.native.user_code.typed import (
    CONTAINERS,
    SCALARS,
    TypedFunction,
    holds,
    operation_of,
    parts_of,
    plain_type,
)

_TYPES = (
    *(*CONTAINERS, Opaque, types.BaseTuple, types.Array, types.IterableType, types.Pair),
    *(types.NoneType, types.UnicodeType, types.SliceType, types.Callable, types.Module),
    *(types.UndefVar, types.Omitted, types.DType, types.ExceptionInstance),
)
_STATEMENTS = (
    *(ir.Branch, ir.Jump, ir.Return, ir.Del, ir.PopBlock),
    *(ir.Raise, ir.StaticRaise, ir.DynamicRaise),
)
_EXPRESSIONS = {
    *("cast", "phi", "null", "undef", "iternext", "pair_first", "pair_second", "make_function"),
    *("build_tuple", "build_list", "build_set"),
}
# The rest of `math` is Python's own code, which rounds otherwise than the C library.
_MATH = (
    "sqrt exp log log2 log10 log1p expm1 pow sin cos tan tanh atan erf fabs floor ceil trunc gcd"
    " isinf isnan isfinite"
)
_NUMPY = (
    "array asarray empty zeros ones full zeros_like arange abs sqrt sort unique minimum maximum"
    " where bincount flatnonzero count_nonzero int64 float64"
)
_REDUCTIONS = "sum mean cumsum max min argmax argmin any all"
_FUNCTIONS = {
    *(len, range, enumerate, zip, list, set, dict, slice, bool, int, float, print),
    *(abs, round, divmod, pow, sum, max, min),
    *(getattr(math, name) for name in _MATH.split()),
    *(getattr(np, name) for name in f"{_NUMPY} {_REDUCTIONS}".split()),
}
_METHODS = {
    types.List: "append extend insert pop remove clear copy index count reverse",
    types.BaseTuple: "index",
    types.Set: "add discard remove copy issubset issuperset isdisjoint",
    types.DictType: "get keys values items __setitem__",
    types.Array: f"{_REDUCTIONS} copy",
    types.UnicodeType: "startswith endswith",
}
_VECTOR, _WHOLE_SUM = (types.float64, 1, "C"), ("sum", types.int64)
# From Python 3.12 a comprehension has a hidden `try`, which only raises again.
_AROUND_A_COMPREHENSION = "mark_try_block", "exception_check", "end_try_block"
_COMPARISONS = {op.eq, op.ne, op.lt, op.le, op.gt, op.ge}
_ON_ARRAYS = {op.add, op.sub, op.mul, op.truediv, op.and_, op.or_, *_COMPARISONS}
_INSTEAD = {
    "argsort": "write sorted(range(len(a)), key=lambda n: a[n])",
    "exp": "use math.exp",
    "log": "use math.log",
    "tanh": "use math.tanh",
    "hypot": "use math.sqrt",
    "map": "write a list comprehension",
    "filter": "write a list comprehension",
}
_SET_ORDER = "it takes a set's items in turn, and their order is Python's own; use sorted(...)"
_NUMPY_TRUTH = "it calculates with numpy's True and False, which are no numbers; use int(...)"


def check_allowed(function: TypedFunction) -> None:
    """Raises NotCompiledError at the first statement that may not be compiled."""
    checker = _Checker(function)
    for statement in function.statements():
        if why := checker.objection(statement):
            raise declined(why, statement.loc.filename, statement.loc.line)


def _unknown(name: object) -> str:
    instead = _INSTEAD.get(str(name), "use plain numbers, lists and loops")
    return f"it uses {name}, which is not known to give Python's result when compiled; {instead}"


def _odd_type(kind: Any) -> str | None:
    kind = plain_type(kind)
    if isinstance(kind, types.Number) and kind not in SCALARS:
        return f"it has a number of type {kind}; keep to 64-bit whole numbers and floats"
    if kind not in SCALARS and not isinstance(kind, _TYPES):
        return _unknown(kind)
    return next(filter(None, map(_odd_type, parts_of(kind))), None)


def _fits(value: Any, slot: Any) -> bool:
    """Whether a value keeps its worth when numba converts it for a container's slot."""
    value, slot = plain_type(value), plain_type(slot)
    if isinstance(value, types.BaseTuple) and isinstance(slot, types.BaseTuple):
        return len(value) == len(slot) and all(map(_fits, value, slot))
    widening = [types.boolean, types.int64, types.float64]
    if value in widening and slot in widening:
        return widening.index(value) <= widening.index(slot)
    return value in (slot, types.none)


def _misfit(*pairs: tuple[Any, Any]) -> str | None:
    if all(_fits(value, slot) for value, slot in pairs):
        return None
    return (
        "it mixes kinds of values in a list, set or dict, which has one kind when compiled;"
        " for fractions start with 0.0, not 0"
    )


def _dot(kinds: Sequence[Any]) -> str | None:
    are_vectors = all(
        isinstance(kind, types.Array) and (kind.dtype, kind.ndim, kind.layout) == _VECTOR
        for kind in kinds
    )
    if len(kinds) == 2 and are_vectors and _dot_products_agree():
        return None
    return "numpy adds up this product in its own order; write (a * b).sum(), a row at a time"


@functools.cache
def _dot_products_agree() -> bool:
    """Compiled code calls scipy's BLAS, which is usually the same library as numpy's."""
    from scipy.linalg.blas import ddot

    generator = np.random.default_rng(0)
    pairs = (generator.normal(size=(2, length)) for length in [*range(1, 300), 1000, 20_001])
    return all(ddot(*pair) == np.dot(*pair) for pair in pairs)


@functools.cache
def _is_libm(name: str) -> bool:
    """On some CPUs numpy has code of its own, which rounds otherwise than the C library."""
    numbers = np.random.default_rng(0).exponential(3, 20_000)
    return getattr(np, name)(numbers).tolist() == list(map(getattr(math, name), numbers))


def _can_print(kind: Any) -> bool:
    kind = plain_type(kind)
    if isinstance(kind, types.BaseTuple | types.List | types.Array):
        return all(map(_can_print, parts_of(kind)))
    return kind in (*SCALARS, types.unicode_type, types.none)


class _Checker:
    """Each method gives the reason to decline, or None."""

    def __init__(self, function: TypedFunction) -> None:
        self._function, self._type = function, function.type_of

    def objection(self, statement: Any) -> str | None:
        if isinstance(statement, ir.Assign):
            value, kind = statement.value, self._type(statement.target)
            return _odd_type(kind) or (
                self._expression(value, kind) if isinstance(value, ir.Expr) else None
            )
        if isinstance(statement, ir.SetItem | ir.StaticSetItem):
            index = getattr(statement, "index_var", statement.index)
            return self._index(statement.target, index) or self._store(statement, index)
        if isinstance(statement, ir.DelItem):
            return self._index(statement.target, statement.index)
        if isinstance(statement, ir.Print):
            printed = map(self._type, statement.list_vars())
            return None if all(map(_can_print, printed)) else "it prints more than numbers and text"
        return None if isinstance(statement, _STATEMENTS) else _unknown("this statement")

    def _expression(self, value: Any, result: Any) -> str | None:
        match value.op:
            case "call":
                return self._call(value)
            case "binop" | "inplace_binop":
                return self._binary(value)
            case "unary":
                return self._unary(value.fn, value.value)
            case "getitem" | "static_getitem":
                return self._index(
                    value.value, value.index if value.op == "getitem" else value.index_var
                )
            case "getiter" | "exhaust_iter":
                return _SET_ORDER if isinstance(self._type(value.value), types.Set) else None
            case "getattr":
                return self._attribute(self._type(value.value), value.attr, result)
            case "build_map":
                items = [self._type(one) for pair in value.items for one in pair]
                return _misfit(*zip(items, parts_of(result) * len(value.items), strict=True))
        return None if value.op in _EXPRESSIONS else _unknown(value.op)

    def _attribute(self, owner: Any, name: str, result: Any) -> str | None:
        is_field = isinstance(owner, Opaque | types.BaseNamedTuple | types.Module)
        is_checked_when_called = isinstance(result, types.Callable)
        is_allowed = is_field or is_checked_when_called or name in ("shape", "size")
        return None if is_allowed and name != "nan" else _unknown(name)

    def _index(self, target: Any, index: Any) -> str | None:
        if index is None:  # A constant that numba made up, to unpack a tuple.
            return None
        owner, kind = self._type(target), self._type(index)
        if isinstance(owner, types.DictType):
            return _misfit((kind, owner.key_type))
        is_numpy = isinstance(owner, types.Array) or self._function.may_be_numpy(index)
        return _NUMPY_TRUTH if is_numpy and kind == types.boolean else None

    def _store(self, statement: Any, index: Any) -> str | None:
        owner, value = self._type(statement.target), self._type(statement.value)
        if isinstance(owner, types.Array) and value in SCALARS:
            return None  # Guarded in play, since a float may well be whole.
        is_slice = index is not None and isinstance(self._type(index), types.SliceType)
        items = parts_of(value) if is_slice or isinstance(owner, types.Array) else [value]
        return _misfit(*((item, parts_of(owner)[-1]) for item in items))

    def _unary(self, operation: Any, operand: Any) -> str | None:
        if operation is op.not_ or self._type(operand) != types.boolean:
            return None
        if operation is op.invert:
            return "it has ~ before True or False, which gives -2 or -1; write not"
        return _NUMPY_TRUTH if self._function.may_be_numpy(operand) else None

    def _binary(self, value: Any) -> str | None:
        operation = operation_of(value)
        kinds = left, right = self._type(value.lhs), self._type(value.rhs)
        are_truths = left == right == types.boolean
        is_numpy = any(map(self._function.may_be_numpy, (value.lhs, value.rhs)))
        if operation in (op.is_, op.is_not):
            is_allowed = types.none in kinds or (are_truths and not is_numpy)
            return None if is_allowed else "it compares values with `is`; write =="
        if operation is op.contains:
            if isinstance(left, CONTAINERS) and (why := _misfit((right, parts_of(left)[0]))):
                return why
            return next(
                filter(None, (self._compared(item, right) for item in parts_of(left))), None
            )
        if left in SCALARS and right in SCALARS:
            is_arithmetic = operation not in (*_COMPARISONS, op.and_, op.or_, op.xor, op.mul)
            return _NUMPY_TRUTH if are_truths and is_numpy and is_arithmetic else None
        if operation is op.matmul:
            return _dot(kinds)
        if any(isinstance(kind, types.Array) for kind in kinds):
            # In place, the arrays may overlap, and numpy refuses to put fractions among ints.
            is_safe = value.op == "binop" or (
                isinstance(left, types.Array)
                and _fits(types.float64 if operation is op.truediv else right, left.dtype)
            )
            is_allowed = is_safe and operation in _ON_ARRAYS
            return None if is_allowed else _unknown(f"this {operation.__name__} of arrays")
        if isinstance(left, types.Set) and left == right and value.op == "binop":
            return None
        if operation in _COMPARISONS:
            return self._compared(left, right)
        if operation is op.add and isinstance(left, types.List) and isinstance(right, types.List):
            return _misfit((right.dtype, left.dtype))
        is_repeated = operation is op.mul and any(isinstance(kind, types.List) for kind in kinds)
        is_joined = operation is op.add and all(isinstance(k, types.BaseTuple) for k in kinds)
        return None if is_repeated or is_joined else _unknown(f"{operation.__name__} of {left}")

    def _compared(self, left: Any, right: Any) -> str | None:
        left, right = plain_type(left), plain_type(right)
        if {left, right} & self._function.program.list_types:
            return "it compares with a list from outside, a tuple when compiled; make it a tuple"
        if types.none in (left, right) or (left in SCALARS and right in SCALARS):
            return None
        if isinstance(left, types.BaseTuple) and isinstance(right, types.BaseTuple):
            return next(filter(None, map(self._compared, left, right)), None)
        is_allowed = left == right and not isinstance(left, types.Set | types.DictType)
        return None if is_allowed else _unknown(f"a comparison of {left} with {right}")

    def _call(self, call: Any) -> str | None:
        callee, owner = self._function.callee(call), self._function.owner(call)
        given = [self._type(one) for one in call.list_vars() if one is not call.func]
        if isinstance(owner, Opaque) or isinstance(self._type(call.func), types.ExceptionClass):
            return None
        if getattr(callee, "__name__", None) in _AROUND_A_COMPREHENSION:
            return None
        if hasattr(callee, "py_func"):
            # Numba compiles a lambda that is passed on by itself, without these checks.
            is_ours = callee.py_func.__module__ == stand_ins.__name__
            is_checked = is_ours or callee.targetoptions.get("boundscheck")
            return (
                None if is_checked else "it passes a lambda on; define that as a function outside"
            )
        name = callee if owner else getattr(callee, "__name__", callee)
        takes_no_order = callee in (len, bool, set) or isinstance(owner, types.Set)
        if any(isinstance(kind, types.Set) for kind in given) and not takes_no_order:
            is_whole_sum = callee is sum and not holds(given[0], types.Float)
            return None if is_whole_sum else _SET_ORDER
        if name == "dot":
            return _dot([owner, *given] if owner else given)
        if name in _REDUCTIONS.split() and callee not in (sum, max, min):
            array, *more = [owner, *given] if owner else given
            # Only in sums does the order matter, and stand_ins.py knows it for one row.
            is_known = isinstance(array, types.Array) and (
                array.ndim == 1 or name not in ("sum", "mean") or (name, array.dtype) == _WHOLE_SUM
            )
            return None if is_known and not more else _unknown(f"this form of {name}")
        if callee in (np.exp, np.log, np.tanh) and types.boolean not in given and _is_libm(name):
            return None
        if owner:
            return self._method(owner, name, given)
        if callee not in _FUNCTIONS:
            return _unknown(name)
        is_usual = self._has_usual_arguments(callee, given) and not (callee is sum and call.kws)
        return None if is_usual and not call.vararg else _unknown(f"this form of {name}")

    def _has_usual_arguments(self, callee: Any, given: list[Any]) -> bool:
        if callee in (max, min, divmod, pow, round):
            return all(kind in SCALARS for kind in given)
        if callee is sum:
            return all(plain_type(kind) in SCALARS for kind in [*parts_of(given[0]), *given[1:]])
        if callee in (range, np.arange):
            return types.float64 not in given
        return True

    def _method(self, owner: Any, name: str, given: list[Any]) -> str | None:
        names = [names.split() for kind, names in _METHODS.items() if isinstance(owner, kind)]
        if not names or name not in names[0]:
            return _unknown(f".{name}()")
        if name == "__setitem__":  # Of a dict comprehension.
            return _misfit(*zip(given, parts_of(owner), strict=True))
        if name in (
            "append",
            "insert",
            "add",
            "discard",
            "remove",
            "count",
            "index",
            "extend",
            "get",
        ):
            item = given[name == "insert"]
            items = parts_of(item) if name == "extend" else [item]
            return _misfit(*((one, parts_of(owner)[0]) for one in items))
        return None
