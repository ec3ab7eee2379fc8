"""Machine code that gives up wherever its result might not be Python's.

A guard that fails raises an exception, and the caller has Python make the call instead. No NaN
gets past one, so comparisons, `max` and sorting need none of their own.
"""

import functools
import math
import operator as op
from typing import Any

import numpy as np
from llvmlite import ir as llvm
from numba import types
from numba.core import cgutils, ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.lowering import Lower

from skipbo_sim.native.user_code import stand_ins
from skipbo_sim.native.user_code.reasons import located
from skipbo_sim.native.user_code.stand_ins import EXACT_IN_FLOAT, NO_INTEGER
from skipbo_sim.native.user_code.typed import (
    SCALARS,
    TypedFunction,
    holds,
    is_from,
    is_helper,
    operation_of,
    plain_type,
)

_INT, _FLOAT = types.int64, types.float64
_TO_WHOLE = int, round, math.floor, math.ceil, math.trunc, np.int64
_OVERFLOWING = {op.add: "sadd", op.sub: "ssub", op.mul: "smul"}

_TOO_BIG = "a whole number needs more than 64 bits; keep it smaller, for example with %"
_TOO_FINE = "a whole number is too large to be a float exactly; keep it under 2**53"
_NOT_A_NUMBER = "a result is infinite or not a number"
_POWER = "a power of whole numbers is a fraction or needs more than 64 bits; write 2.0 ** n"
_FRACTION = "a fraction is put where whole numbers are kept; use int(...)"
_INTO_ITSELF = "a list is put into a slice of itself; put a copy there, with list(...)"
_SUM = "Python adds these numbers in its own way; add them in a loop with +="
_ENDLESS = "a loop goes round very many times"
_ROUND = "round() with digits meets a near tie; write round(x * 100) / 100"


class _CheckedCasts:
    """Numba's context, except that every conversion of a number is guarded."""

    def __init__(self, context: Any, lower: "GuardedLower") -> None:
        self._context, self._lower = context, lower

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def cast(self, builder: Any, value: Any, source: Any, target: Any) -> Any:
        self._lower.guard_cast(value, source, target)
        return self._context.cast(builder, value, source, target)


class GuardedLower(Lower):
    def init(self) -> None:
        super().init()
        self._function = TypedFunction(self.func_ir, self.fndesc.typemap)
        self._unchecked: Any = self.context
        self.context: Any = _CheckedCasts(self._unchecked, self)

    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        most = self._function.program.most_rounds
        if most and any(block is self.blocks[header] for header in self._loop_headers):
            rounds = self.builder.add(self.builder.load(self._rounds), llvm.IntType(64)(1))
            self.builder.store(rounds, self._rounds)
            self._require(self.builder.icmp_signed("<=", rounds, rounds.type(most)), _ENDLESS)

    @functools.cached_property
    def _loop_headers(self) -> set[int]:
        return set(compute_cfg_from_blocks(self.blocks).loops())

    @functools.cached_property
    def _rounds(self) -> Any:
        with self.builder.goto_entry_block():
            return cgutils.alloca_once_value(self.builder, llvm.IntType(64)(0))

    def guard_cast(self, value: Any, source: Any, target: Any) -> None:
        builder, kinds = self.builder, (plain_type(source), plain_type(target))
        if kinds[0] == kinds[1]:
            return
        if isinstance(source, types.Optional):
            optional = self._unchecked.make_helper(builder, source, value)
            with builder.if_then(cgutils.as_bool_bit(builder, optional.valid)):
                self.guard_cast(optional.data, source.type, target)
        elif all(isinstance(kind, types.BaseTuple) for kind in kinds):
            for item in zip(cgutils.unpack_tuple(builder, value), *kinds, strict=False):
                self.guard_cast(*item)
        elif kinds == (_INT, _FLOAT):
            shifted = builder.add(value, value.type(EXACT_IN_FLOAT))
            is_large = builder.icmp_unsigned(">", shifted, value.type(2 * EXACT_IN_FLOAT))
            with cgutils.if_unlikely(builder, is_large):
                number = builder.sitofp(value, llvm.DoubleType())
                self._require(self._is_under(number, 2.0**63), _TOO_FINE)
                back = builder.fptosi(number, value.type)
                self._require(builder.icmp_signed("==", back, value), _TOO_FINE)
        elif kinds == (_FLOAT, _INT):
            self._require(self._is_under(value, EXACT_IN_FLOAT), _TOO_FINE)
            back = builder.sitofp(builder.fptosi(value, llvm.IntType(64)), value.type)
            self._require(builder.fcmp_ordered("==", back, value), _FRACTION)

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        result = super().lower_expr(resty, expr)
        if expr.op == "unary" and resty == _INT:
            self._require_integer(result, _TOO_BIG)
        elif expr.op in ("binop", "inplace_binop", "arrayexpr", "call"):
            if resty == _FLOAT and expr.op == "binop" and expr.fn is op.matmul:
                self._require_float(result, False, _NOT_A_NUMBER)
            elif expr.op == "call" and self._function.callee(expr) is np.empty:
                pass
            elif isinstance(resty, types.Array) and resty.dtype == _FLOAT:
                has_nan = self._run(stand_ins.has_nan, types.boolean, (resty, result))
                self._require(self.builder.not_(has_nan), _NOT_A_NUMBER)
        return result

    def lower_setitem(self, target: Any, index: Any, value: Any, signature: Any) -> Any:
        owner = self._function.type_of(target)
        if isinstance(owner, types.Array):  # Numba converts the value out of our sight.
            self.guard_cast(self.loadvar(value.name), self.typeof(value.name), owner.dtype)
        if isinstance(owner, types.List) and self.typeof(target.name) == self.typeof(value.name):
            # Numba would read from the list while it moves the items.
            lists = (self.loadvar(one.name) for one in (target, value))
            places = (self._unchecked.make_helper(self.builder, owner, it).meminfo for it in lists)
            self._require(self.builder.icmp_unsigned("!=", *places), _INTO_ITSELF)
        return super().lower_setitem(target, index, value, signature)

    def lower_binop(self, resty: Any, expr: Any, operation: Any) -> Any:
        kinds = [self._function.type_of(one) for one in (expr.lhs, expr.rhs)]
        plain, builder = operation_of(expr), self.builder
        if plain in (op.eq, op.ne) and all(kind in SCALARS for kind in kinds):
            return self._equality(resty, expr, operation)
        gives = self.fndesc.calltypes[expr].return_type
        if gives not in (_INT, _FLOAT) or not all(kind in SCALARS for kind in kinds):
            return super().lower_binop(resty, expr, operation)
        left, right = (self._cast_var(one, gives) for one in (expr.lhs, expr.rhs))
        if plain is op.pow:
            result = self._power(left, right, gives)
        elif gives == _INT and plain in _OVERFLOWING:
            pair = getattr(builder, f"{_OVERFLOWING[plain]}_with_overflow")(left, right)
            result, overflowed = cgutils.unpack_tuple(builder, pair, 2)
            self._require(builder.not_(overflowed), _TOO_BIG)
        elif plain in (op.lshift, op.rshift):
            self._require(builder.icmp_unsigned("<", right, right.type(64)), _TOO_BIG)
            result = (builder.shl if plain is op.lshift else builder.ashr)(left, right)
            if plain is op.lshift:
                undone = builder.ashr(result, right)
                self._require(builder.icmp_signed("==", undone, left), _TOO_BIG)
        else:
            if gives == _INT and plain is op.floordiv:
                self._require_integer(left, _TOO_BIG)
            result = super().lower_binop(gives, expr, operation)
        if gives == _FLOAT:
            may_be_whole = all(map(self._function.may_be_whole, (expr.lhs, expr.rhs)))
            self._require_float(result, may_be_whole and plain is not op.truediv, _NOT_A_NUMBER)
        return self.context.cast(builder, result, gives, resty)

    def _equality(self, resty: Any, expr: Any, operation: Any) -> Any:
        """Of two numbers. Numba would raise where one is None, as a world's winner often is."""
        names = expr.lhs.name, expr.rhs.name
        maybes = [name for name in names if isinstance(self.typeof(name), types.Optional)]
        if len(maybes) != 1 or resty != types.boolean:
            return super().lower_binop(resty, expr, operation)
        builder, name = self.builder, maybes[0]
        maybe = self._unchecked.make_helper(builder, self.typeof(name), self.loadvar(name))
        result = cgutils.alloca_once_value(builder, cgutils.bool_t(operation is op.ne))
        with builder.if_then(cgutils.as_bool_bit(builder, maybe.valid)):
            builder.store(super().lower_binop(resty, expr, operation), result)
        return builder.load(result)

    def lower_call(self, resty: Any, expr: Any) -> Any:
        callee, gives = self._function.callee(expr), self.fndesc.calltypes[expr].return_type
        if gives not in (_INT, _FLOAT) or is_helper(callee):
            return super().lower_call(resty, expr)
        given = [*expr.args, *(value for _, value in expr.kws)]
        if callee in (pow, math.pow):
            base, exponent = (self._cast_var(one, gives) for one in given)
            result = self._power(base, exponent, gives)
            if gives == _FLOAT:
                self._require_float(result, callee is pow, _NOT_A_NUMBER)
        elif callee is sum:
            result = self._sum(given, gives)
        elif callee in ("sum", np.sum, "mean", np.mean) and gives == _FLOAT:
            array = given[0] if given else expr.func  # A bound method's value is its owner.
            kind = self._function.owner(expr) or self._function.type_of(array)
            total = stand_ins.array_sum if callee in ("sum", np.sum) else stand_ins.array_mean
            result = self._run(total, _FLOAT, (kind, self.loadvar(array.name)))
            self._require_float(result, False, _SUM)
        elif callee is round and len(given) == 2:
            arguments = zip((_FLOAT, _INT), given, strict=True)
            typed = [(kind, self._cast_var(one, kind)) for kind, one in arguments]
            number = self._run(stand_ins.rounded, _FLOAT, *typed)
            self._require_float(number, False, _ROUND)
            result = self.context.cast(self.builder, number, _FLOAT, gives)
        else:
            result = self._numbas_call(expr, callee, given, gives)
        return self.context.cast(self.builder, result, gives, resty)

    def _numbas_call(self, expr: Any, callee: Any, given: list[ir.Var], gives: Any) -> Any:
        if callee in _TO_WHOLE and self._function.type_of(given[0]) == _FLOAT:
            number = self._cast_var(given[0], _FLOAT)
            self._require(self._is_under(number, 2.0**63), _TOO_BIG)
            if callee is np.int64:  # Numba's is a conversion, which would refuse a fraction.
                return self.builder.fptosi(number, llvm.IntType(64))
        result = super().lower_call(gives, expr)
        if callee is abs and gives == _INT:
            self._require_integer(result, _TOO_BIG)
        elif gives == _FLOAT and is_from(math, callee):
            self._require(self._is_under(result, math.inf), _NOT_A_NUMBER)
        elif gives == _FLOAT:
            self._require_float(result, False, _NOT_A_NUMBER)
        return result

    def _power(self, base: Any, exponent: Any, kind: Any) -> Any:
        if kind == _INT:
            result = self._run(stand_ins.whole_power, _INT, (_INT, base), (_INT, exponent))
            self._require_integer(result, _POWER)
            return result
        # The C library's, as in Python. LLVM's rewrites, such as x * x * x, round otherwise.
        signature = llvm.FunctionType(base.type, [base.type] * 2)
        power = cgutils.get_or_insert_function(self.module, signature, "pow")
        power.attributes.add("nobuiltin")
        result = self.builder.call(power, [base, exponent])
        self._require(self._is_under(result, math.inf), _NOT_A_NUMBER)
        return result

    def _sum(self, given: list[ir.Var], kind: Any) -> Any:
        function, (items, *start) = self._function, given
        collection = function.type_of(items)
        first = self._cast_var(start[0], kind) if start else self.context.get_constant(kind, 0)
        arguments = [(collection, self._cast_var(items, collection)), (kind, first)]
        if kind == _INT:
            total = self._run(stand_ins.whole_sum, _INT, *arguments)
            self._require_integer(total, _TOO_BIG)
            return total
        is_numpy = holds(collection, types.Array) or any(map(function.may_be_numpy, given))
        doubts = function.may_be_whole(items), is_numpy
        arguments += [(types.boolean, self.context.get_constant(types.boolean, d)) for d in doubts]
        total = self._run(stand_ins.float_sum, _FLOAT, *arguments)
        self._require_float(total, False, _SUM)
        return total

    def _run(self, function: Any, gives: Any, *arguments: tuple[Any, Any]) -> Any:
        kinds, values = zip(*arguments, strict=True)
        return self._unchecked.compile_internal(self.builder, function, gives(*kinds), values)

    def _is_under(self, number: Any, limit: float) -> Any:
        """Whether a float's size is under the limit. NaN is not."""
        size = self.builder.call(
            self.module.declare_intrinsic("llvm.fabs", [number.type]), [number]
        )
        return self.builder.fcmp_ordered("<", size, number.type(float(limit)))

    def _require_integer(self, number: Any, what: str) -> None:
        self._require(self.builder.icmp_signed("!=", number, number.type(NO_INTEGER)), what)

    def _require_float(self, number: Any, may_be_whole: bool, what: str) -> None:
        builder = self.builder
        if not may_be_whole:
            self._require(builder.fcmp_ordered("==", number, number), what)
            return
        with cgutils.if_unlikely(builder, builder.not_(self._is_under(number, EXACT_IN_FLOAT))):
            self._require_float(number, False, what)
            self._require(builder.not_(self._is_under(number, math.inf)), _TOO_FINE)

    def _require(self, condition: Any, what: str) -> None:
        builder, program = self.builder, self._function.program
        with cgutils.if_unlikely(builder, builder.not_(condition)):
            word = llvm.IntType(64)
            place = builder.inttoptr(word(program.failed_guard.ctypes.data), word.as_pointer())
            builder.store(word(len(program.guards)), place)
            self.call_conv.return_user_exc(builder, ArithmeticError)
        program.guards.append(located(what, self.loc.filename, self.loc.line))
