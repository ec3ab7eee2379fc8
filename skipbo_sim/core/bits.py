"""Sets of small numbers kept as the bits of one integer, for compiled code."""

from typing import Any

from llvmlite import ir
from numba import int64, types, uint64
from numba.extending import intrinsic

from skipbo_sim.core.jit import inlined

_DEFINED_AT_ZERO = ir.Constant(ir.IntType(1), 0)


@intrinsic
def lowest(_: Any, members: Any) -> Any:
    """The smallest member; 64 if there is none."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], _DEFINED_AT_ZERO)

    return types.int64(types.int64), build


@intrinsic
def highest(_: Any, members: Any) -> Any:
    """The largest member; -1 if there is none."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(args[0].type(63), builder.ctlz(args[0], _DEFINED_AT_ZERO))

    return types.int64(types.int64), build


@intrinsic
def how_many(_: Any, members: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), build


@inlined
def has(members: int, number: int) -> bool:
    return (members >> number) & 1 != 0


@inlined
def without_lowest(members: int) -> int:
    # Unsigned, since the compiler may assume that a signed word with only bit 63 can't be lowered.
    return members & int64(uint64(members) - uint64(1))


@inlined
def nth_lowest(members: int, nth: int) -> int:
    """Counted from 0."""
    # The first few steps are always taken, which spares the CPU a guess at where the loop ends.
    for dropped in range(4):
        members &= int64(uint64(members) - uint64(dropped < nth))
    for _ in range(4, nth):
        members = without_lowest(members)
    return lowest(members)
