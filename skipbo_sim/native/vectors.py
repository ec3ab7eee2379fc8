"""Rows of numbers that compiled code works on all at once, with the CPU's vector instructions.

LLVM splits a row into whatever registers the CPU has. Every operation is defined number by number,
and sums are taken in a fixed order, so the results are the same on every CPU.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from skipbo_sim.native.intrinsics import intrinsic
from skipbo_sim.native.records import Record

_INDEX = ir.IntType(32)


class Vector:
    """For annotations. Whole numbers wrap around."""


class _VectorType(types.Type):
    def __init__(self, item: Any, count: int) -> None:
        self.item, self.count, self.is_whole = item, count, isinstance(item, types.Integer)
        super().__init__(f"{count} x {item}")


@register_model(_VectorType)
class _InRegisters(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        item = manager.lookup(kind.item).get_value_type()
        super().__init__(manager, kind, ir.VectorType(item, kind.count))


def _pick(builder: Any, vector: Any, places: range | list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(_INDEX, len(places)), list(places))
    return builder.shuffle_vector(vector, vector, mask)


def _above_zero(builder: Any, kind: _VectorType, vector: Any) -> Any:
    compare = builder.icmp_signed if kind.is_whole else builder.fcmp_ordered
    return compare(">", vector, vector.type(None))


def _load(_: Any, record: Any) -> Any:
    first = record.members[0][1]
    kind = _VectorType(first.dtype, first.nitems)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place = builder.bitcast(args[0], context.get_value_type(kind).as_pointer())
        return builder.load(place, align=1)

    return kind(record), build


def _store(_: Any, record: Any, vector: Any) -> Any:
    first = record.members[0][1]
    assert vector == _VectorType(first.dtype, first.nitems)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[1], builder.bitcast(args[0], args[1].type.as_pointer()), align=1)

    return types.none(record, vector), build


def _where_positive(_: Any, test: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(_above_zero(builder, test, args[0]), args[1], args[1].type(None))

    return vector(test, vector), build


def _differing(_: Any, first: Any, second: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(builder.icmp_unsigned("!=", *args), ir.IntType(64))

    return types.int64(first, first), build


def _dot(_: Any, first: Any, second: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        count = first.count
        if first.is_whole:
            wide = ir.VectorType(_INDEX, count)
            terms = builder.mul(*(builder.sext(vector, wide) for vector in args))
            # Any order gives the same sum, and left to LLVM, it multiplies and adds in one step.
            name, takes = f"llvm.vector.reduce.add.v{count}i32", ir.FunctionType(_INDEX, [wide])
            return builder.call(
                cgutils.get_or_insert_function(builder.module, takes, name), [terms]
            )
        terms = builder.fmul(*args)
        while count > 1:
            halves = range(count // 2), range(count // 2, count)
            terms, count = builder.fadd(*(_pick(builder, terms, one) for one in halves)), count // 2
        return builder.extract_element(terms, _INDEX(0))

    return (types.int32 if first.is_whole else first.item)(first, first), build


def _times(_: Any, vector: Any, factor: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(args[0].type(None), args[1], _INDEX(0))
        return builder.fmul(args[0], _pick(builder, first, [0] * vector.count))

    return vector(vector, vector.item), build


def _number_by_number(instruction: str) -> Callable[..., Any]:
    def combine(_: Any, first: Any, second: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return getattr(builder, instruction if first.is_whole else f"f{instruction}")(*args)

        return first(first, first), build

    return combine


# The array that is a record's first field. Its length is a power of two.
load: Callable[[Record], Vector] = intrinsic(_load)
store: Callable[[Record, Vector], None] = intrinsic(_store)
# (test, vector): the vector's numbers where the test's are above zero, and zeros elsewhere.
where_positive: Callable[[Vector, Vector], Vector] = intrinsic(_where_positive)
# For 64 whole numbers: the set of the places where they differ.
differing: Callable[[Vector, Vector], int] = intrinsic(_differing)
# The sum of the products. Whole numbers are multiplied and added in 32 bits.
dot: Callable[[Vector, Vector], Any] = intrinsic(_dot)
plus: Callable[[Vector, Vector], Vector] = intrinsic(_number_by_number("add"))
minus: Callable[[Vector, Vector], Vector] = intrinsic(_number_by_number("sub"))
times: Callable[[Vector, float], Vector] = intrinsic(_times)  # For floats.
