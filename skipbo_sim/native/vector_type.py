"""Numba's type for a vector, and Python's operators on it, each of which works number by number.

A plain number beside a vector counts for each of its places. So a function without branches serves
for one number and for a whole vector of them. A comparison gives 1 where it holds, and else 0.
Whole numbers wrap around, and `%` is only for those that are not negative.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import lower_builtin, lower_cast, models, register_model

INDEX = ir.IntType(32)
_PLAIN = types.Number, types.Boolean


class VectorType(types.Type):
    def __init__(self, item: Any, count: int) -> None:
        self.item, self.count, self.is_whole = item, count, isinstance(item, types.Integer)
        super().__init__(f"{count} x {item}")

    def unify(self, context: Any, other: Any) -> Any:
        return self if isinstance(other, _PLAIN) else None


@register_model(VectorType)
class _InRegisters(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: VectorType) -> None:
        item = manager.lookup(kind.item).get_value_type()
        super().__init__(manager, kind, ir.VectorType(item, kind.count))


def vector_among(*kinds: Any) -> VectorType | None:
    return next((kind for kind in kinds if isinstance(kind, VectorType)), None)


def picked(builder: Any, vector: Any, places: range | list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(INDEX, len(places)), list(places))
    return builder.shuffle_vector(vector, vector, mask)


def call_llvm(builder: Any, name: str, *values: Any) -> Any:
    """One of LLVM's functions for a whole number, or a vector of them, that gives the same type."""
    kind = values[0].type
    label = f"v{kind.count}{kind.element}" if isinstance(kind, ir.VectorType) else str(kind)
    takes = ir.FunctionType(kind, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, takes, f"llvm.{name}.{label}")
    return builder.call(function, values)


@lower_cast(types.Number, VectorType)
@lower_cast(types.Boolean, VectorType)
def _in_every_place(context: Any, builder: Any, plain: Any, kind: VectorType, value: Any) -> Any:
    item = context.cast(builder, value, plain, kind.item)
    first = builder.insert_element(context.get_value_type(kind)(None), item, INDEX(0))
    return picked(builder, first, [0] * kind.count)


def compared(builder: Any, kind: VectorType, sign: str, first: Any, second: Any) -> Any:
    return (builder.icmp_signed if kind.is_whole else builder.fcmp_ordered)(sign, first, second)


def _declare(functions: tuple[Any, ...], count: int, instructions: Callable[..., Any]) -> None:
    for function in functions:

        class OnVectors(templates.AbstractTemplate):
            key = staticmethod(function)

            def generic(self, given: Any, named: Any) -> Any:
                kind = vector_among(*given)
                fits = all(one == kind or isinstance(one, _PLAIN) for one in given)
                return kind(*[kind] * count) if kind and fits and len(given) == count else None

        templates.infer_global(function, types.Function(OnVectors))
        lower_builtin(function, *[VectorType] * count)(
            lambda context, builder, signature, args: instructions(
                builder, signature.args[0], *args
            )
        )


def _arithmetic(name: str, of_whole: str, of_floats: str = "") -> None:
    def instructions(builder: Any, kind: VectorType, first: Any, second: Any) -> Any:
        if "shift" in name:  # LLVM leaves a longer one undefined.
            second = builder.and_(second, second.type(kind.item.bitwidth - 1))
        return getattr(builder, of_whole if kind.is_whole else of_floats)(first, second)

    _declare((getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")), 2, instructions)


def _comparison(function: Any, sign: str) -> None:
    def instructions(builder: Any, kind: VectorType, first: Any, second: Any) -> Any:
        holds = compared(builder, kind, sign, first, second)
        return builder.select(holds, first.type(1), first.type(None))

    _declare((function,), 2, instructions)


def _extreme(function: Any, sign: str) -> None:
    def instructions(builder: Any, kind: VectorType, first: Any, second: Any) -> Any:
        return builder.select(compared(builder, kind, sign, first, second), first, second)

    _declare((function,), 2, instructions)


_arithmetic("add", "add", "fadd")
_arithmetic("sub", "sub", "fsub")
_arithmetic("mul", "mul", "fmul")
_arithmetic("truediv", "", "fdiv")
_arithmetic("mod", "urem")
_arithmetic("and", "and_")
_arithmetic("or", "or_")
_arithmetic("xor", "xor")
_arithmetic("lshift", "shl")
_arithmetic("rshift", "ashr")
_comparison(operator.lt, "<")
_comparison(operator.le, "<=")
_comparison(operator.eq, "==")
_comparison(operator.ne, "!=")
_comparison(operator.ge, ">=")
_comparison(operator.gt, ">")
_extreme(min, "<")
_extreme(max, ">")
_declare((operator.invert,), 1, lambda builder, kind, vector: builder.not_(vector))
