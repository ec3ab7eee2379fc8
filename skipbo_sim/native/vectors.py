"""Rows of numbers that compiled code works on all at once, with the CPU's vector instructions.

LLVM splits a row into whatever registers the CPU has. Every operation is defined number by number,
and sums are taken in a fixed order, so the results are the same on every CPU.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from skipbo_sim.native.intrinsics import intrinsic
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Float32, Int32, Record
from skipbo_sim.native.vector_type import INDEX, VectorType, compared, picked

# For annotations. Operators work on a vector as on a number: see vector_type.py.
Vector: TypeAlias = Any
LANES = 16  # Of 32 bits each, so many fill the widest register.


class Lanes(Record):
    values: Annotated[ArrayOf[Int32], LANES]


class FloatLanes(Record):
    values: Annotated[ArrayOf[Float32], LANES]


def _load(_: Any, record: Any) -> Any:
    first = record.members[0][1]
    kind = VectorType(first.dtype, first.nitems)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        place = builder.bitcast(args[0], context.get_value_type(kind).as_pointer())
        return builder.load(place, align=1)

    return kind(record), build


def _store(_: Any, record: Any, vector: Any) -> Any:
    first = record.members[0][1]
    kind = VectorType(first.dtype, first.nitems)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[1], builder.bitcast(args[0], args[1].type.as_pointer()), align=1)

    return types.none(record, kind), build


def _where_positive(_: Any, test: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        is_positive = compared(builder, test, ">", args[0], args[0].type(None))
        return builder.select(is_positive, args[1], args[1].type(None))

    return vector(test, vector), build


def _differing(_: Any, first: Any, second: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(builder.icmp_unsigned("!=", *args), ir.IntType(64))

    return types.int64(first, first), build


def _dot(_: Any, first: Any, second: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        count = first.count
        if first.is_whole:
            wide = ir.VectorType(INDEX, count)
            terms = builder.mul(*(builder.sext(vector, wide) for vector in args))
            # Any order gives the same sum, and left to LLVM, it multiplies and adds in one step.
            name, takes = f"llvm.vector.reduce.add.v{count}i32", ir.FunctionType(INDEX, [wide])
            return builder.call(
                cgutils.get_or_insert_function(builder.module, takes, name), [terms]
            )
        terms = builder.fmul(*args)
        while count > 1:
            halves = range(count // 2), range(count // 2, count)
            terms, count = (
                builder.fadd(*(picked(builder, terms, one) for one in halves)),
                count // 2,
            )
        return builder.extract_element(terms, INDEX(0))

    return (types.int32 if first.is_whole else first.item)(first, first), build


def _as_floats(_: Any, vector: Any) -> Any:
    kind = VectorType(types.float32, vector.count)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sitofp(args[0], context.get_value_type(kind))

    return kind(vector), build


def _look_up(_: Any, table: Any, places: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first, found = context.make_array(table)(context, builder, args[0]).data, args[1]
        for nth in map(INDEX, range(places.count)):
            place = builder.zext(builder.extract_element(args[1], nth), cgutils.intp_t)
            value = builder.load(builder.gep(first, [place]))
            value = context.cast(builder, value, table.dtype, places.item)
            found = builder.insert_element(found, value, nth)
        return found

    return places(table, places), build


# The array that is a record's first field. Its length is a power of two.
load: Callable[[Record], Vector] = intrinsic(_load)
store: Callable[[Record, Vector], None] = intrinsic(_store)
# (test, vector): the vector's numbers where the test's are above zero, and zeros elsewhere.
where_positive: Callable[[Vector, Vector], Vector] = intrinsic(_where_positive)
# For 64 whole numbers: the set of the places where they differ.
differing: Callable[[Vector, Vector], int] = intrinsic(_differing)
# The sum of the products. Whole numbers are multiplied and added in 32 bits.
dot: Callable[[Vector, Vector], Any] = intrinsic(_dot)
as_floats: Callable[[Vector], Vector] = intrinsic(_as_floats)
# (an array, a vector of places in it): the values there.
look_up: Callable[[Any, Vector], Vector] = intrinsic(_look_up)

_NUMBERED = np.array([(range(LANES),)], Lanes.dtype)


@inlined
def lanes() -> Vector:
    """0, 1, 2 and so on."""
    return load(_NUMBERED[0])
