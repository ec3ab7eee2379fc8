"""Copying, clearing and finding room for records, in compiled code only."""

from typing import TYPE_CHECKING, Any, overload

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError

from skipbo_sim.native.intrinsics import intrinsic
from skipbo_sim.native.records import ArrayOf, Layout, R, Record

_CACHE_LINE, _LARGE = 64, 4096  # Large records hold vectors, which are slower across two lines.


def _size(record: Any) -> Any:
    return ir.Constant(cgutils.intp_t, record.size)


if TYPE_CHECKING:  # How callers see the intrinsics below.

    def copy_record(target: R, source: R) -> None: ...
    def clear_record(record: Record) -> None: ...
    def prefetch(record: Record) -> None: ...
    @overload
    def scratch(kind: type[R]) -> R: ...
    @overload
    def scratch(kind: Layout) -> Any: ...
    def scratch(kind: Any) -> Any: ...
    @overload
    def read_as(space: Record, kind: type[R]) -> R: ...
    @overload
    def read_as(space: Record, kind: Layout) -> Any: ...
    def read_as(space: Record, kind: Any) -> Any: ...
    def address_of(record: Record) -> int: ...
    def address_of_first(numbers: Any) -> int: ...
    @overload
    def records_at(address: int, count: int, kind: type[R]) -> ArrayOf[R]: ...
    @overload
    def records_at(address: int, count: int, kind: Layout) -> ArrayOf[Any]: ...
    def records_at(address: int, count: int, kind: Any) -> Any: ...

else:

    @intrinsic
    def copy_record(_: Any, target: Any, source: Any) -> Any:
        """Make `target` equal to `source`. Numba's own assignment goes byte by byte."""
        if target != source:
            raise TypingError("copy_record takes two records of one layout")

        def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
            cgutils.raw_memcpy(builder, args[0], args[1], _size(target), 1)

        return types.none(target, source), build

    @intrinsic
    def clear_record(_: Any, record: Any) -> Any:
        """Set every field to zero."""

        def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
            cgutils.memset(builder, args[0], _size(record), 0)

        return types.none(record), build

    @intrinsic
    def prefetch(_: Any, record: Any) -> Any:
        """Have the CPU fetch its start into the cache, without waiting for it."""

        def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
            start, flag = builder.bitcast(args[0], cgutils.voidptr_t), cgutils.int32_t
            takes = ir.FunctionType(ir.VoidType(), [start.type, flag, flag, flag])
            fetch = cgutils.get_or_insert_function(builder.module, takes, "llvm.prefetch.p0")
            builder.call(fetch, [start, flag(0), flag(2), flag(1)])  # To read, second level, data.

        return types.none(record), build

    @intrinsic
    def scratch(_: Any, kind: Any) -> Any:
        """A record on the stack, not cleared, that lasts until the calling function returns."""

        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            with builder.goto_entry_block():
                space = builder.alloca(context.get_data_type(kind.dtype))
            space.align = _CACHE_LINE if kind.dtype.size > _LARGE else 16
            return space

        return kind.dtype(kind), build

    @intrinsic
    def read_as(_: Any, space: Any, kind: Any) -> Any:
        """The bytes of the record `space`, as a record of another kind."""
        if kind.dtype.size > space.size:
            raise TypingError(f"a record of {kind.dtype.size} bytes doesn't fit in {space.size}")

        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.bitcast(args[0], context.get_value_type(kind.dtype))

        return kind.dtype(space, kind), build

    @intrinsic
    def address_of(_: Any, record: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.ptrtoint(args[0], ir.IntType(64))

        return types.int64(record), build

    @intrinsic
    def address_of_first(_: Any, numbers: Any) -> Any:
        """For an array, also one that is a record's field."""

        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            array = context.make_array(numbers)(context, builder, args[0])
            return builder.ptrtoint(array.data, ir.IntType(64))

        return types.int64(numbers), build

    @intrinsic
    def records_at(_: Any, address: Any, count: Any, kind: Any) -> Any:
        """The array of records at an address. Whoever owns that memory must keep it alive."""
        result = types.Array(kind.dtype, 1, "C")

        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            array = context.make_array(result)(context, builder)
            first, size = builder.inttoptr(args[0], array.data.type), _size(kind.dtype)
            context.populate_array(
                array, data=first, shape=[args[1]], strides=[size], itemsize=size, meminfo=None
            )
            return array._getvalue()

        return result(types.int64, types.int64, kind), build
