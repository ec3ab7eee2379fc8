"""Whole numbers in compiled code, and sets of small numbers kept as the bits of one of them."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types

from skipbo_sim.native.intrinsics import intrinsic
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.vector_type import call_llvm, vector_among

# A record's small or unsigned number as a signed 64-bit one, which is safe to subtract from.
int64: Callable[[Any], int] = numba.int64
_uint64 = numba.uint64

_ROW = 8  # Numbers that are compared at once.
_DEFINED_AT_ZERO = ir.Constant(ir.IntType(1), 0)


def _of_one_word(instructions: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def of_word(_: Any, word: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return instructions(builder, args[0])

        kind = vector_among(word) or types.int64
        return kind(kind), build

    return intrinsic(of_word)


def _highest(builder: Any, members: Any) -> Any:
    top = getattr(members.type, "element", members.type).width - 1
    return builder.sub(members.type(top), call_llvm(builder, "ctlz", members, _DEFINED_AT_ZERO))


# These three, `either` and `has` take a vector too.
# The smallest member; 64 if there is none.
lowest = _of_one_word(
    lambda builder, members: call_llvm(builder, "cttz", members, _DEFINED_AT_ZERO)
)
# The largest member; -1 if there is none.
highest = _of_one_word(_highest)
how_many = _of_one_word(lambda builder, members: call_llvm(builder, "ctpop", members))


@intrinsic
def high_product(_: Any, word: Any, bound: Any) -> Any:
    """The upper 64 bits of an unsigned word times a bound."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(builder.zext(args[0], wide), builder.zext(args[1], wide))
        return builder.trunc(builder.lshr(product, wide(64)), args[0].type)

    return types.int64(types.uint64, types.int64), build


@intrinsic
def _either(_: Any, condition: Any, if_so: Any, if_not: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        chosen = builder.select(builder.icmp_signed("!=", args[0], args[0].type(None)), *args[1:])
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    kind = vector_among(condition, if_so, if_not) or types.int64
    return kind(vector_among(condition) or types.boolean, kind, kind), build


# `if_so if condition else if_not` without a branch, where the CPU would often guess wrong.
either: Callable[[bool, int, int], int] = _either


@intrinsic
def _places_at_most(_: Any, values: Any, limit: Any) -> Any:
    assert values.dtype in (types.int8, types.int32) and values.nitems >= _ROW

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row, word = ir.VectorType(ir.IntType(values.dtype.bitwidth), _ROW), ir.IntType(64)
        first = context.make_array(values)(context, builder, args[0]).data
        limits = builder.insert_element(row(None), builder.trunc(args[1], row.element), word(0))
        from_first = ir.VectorType(ir.IntType(32), _ROW)(None)
        limits, places = builder.shuffle_vector(limits, limits, from_first), word(0)
        last = values.nitems - _ROW  # The last row overlaps the one before it.
        for start in (*range(0, last, _ROW), last):
            at = builder.bitcast(builder.gep(first, [word(start)]), row.as_pointer())
            fit = builder.icmp_signed("<=", builder.load(at, align=1), limits)
            found = builder.zext(builder.bitcast(fit, ir.IntType(_ROW)), word)
            places = builder.or_(places, builder.shl(found, word(start)))
        return places

    return types.int64(values, types.int64), build


# (a record's array of Int8 or Int32, a limit that fits one): the set of places that hold no more.
places_at_most: Callable[[Any, int], int] = _places_at_most


@inlined
def has(members: int, number: int) -> bool:
    return (members >> number) & 1 != 0


@inlined
def without_lowest(members: int) -> int:
    # Unsigned, since the compiler may assume that a signed word with only bit 63 can't be lowered.
    return members & int64(_uint64(members) - _uint64(1))


@inlined
def nth_lowest(members: int, nth: int) -> int:
    """Counted from 0."""
    # Always take four steps: a loop of varying length is slower, as the CPU mispredicts its end.
    for dropped in range(4):
        members &= int64(_uint64(members) - _uint64(dropped < nth))
    for _ in range(4, nth):
        members = without_lowest(members)
    return lowest(members)
