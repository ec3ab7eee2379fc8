"""Calls by address, which let one compiled loop serve every bot and every observer."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils

from skipbo_sim.native.intrinsics import intrinsic


def call_at(context: Any, builder: Any, address: Any, takes: Any, values: Any) -> Any:
    """For an intrinsic: call the entry at `address`, and pass on its exceptions."""
    calls = context.call_conv
    callee = builder.inttoptr(address, calls.get_function_type(types.int64, takes).as_pointer())
    status, result = calls.call_function(builder, callee, types.int64, takes, values)
    with cgutils.if_unlikely(builder, status.is_error):
        calls.return_status_propagate(builder, status)
    return result


def _call_entry(_: Any, address: Any, arguments: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = cgutils.unpack_tuple(builder, args[1])
        return call_at(context, builder, args[0], tuple(arguments), values)

    return types.int64(types.int64, arguments), build


def _call_python(_: Any, function_id: Any, records: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        python = context.get_python_api(builder)
        lock = python.gil_ensure()
        addresses = [
            python.long_from_ssize_t(builder.ptrtoint(record, cgutils.intp_t))
            for record in cgutils.unpack_tuple(builder, args[1])
        ]
        result = python.call_function_objargs(builder.inttoptr(args[0], python.pyobj), addresses)
        for address in addresses:
            python.decref(address)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
            python.gil_release(lock)
            context.call_conv.return_exc(builder)
        number = python.long_as_longlong(result)
        python.decref(result)
        python.gil_release(lock)
        return number

    return types.int64(types.int64, records), build


# (address, arguments): what that entry returns. The arguments have exactly the types that it takes.
call_entry: Callable[[int, tuple[Any, ...]], int] = intrinsic(_call_entry)
# (id of a Python function, records): what it returns for the records' addresses. Unlike numba's
# object mode, this can be cached on disk. Exceptions pass through.
call_python: Callable[[int, tuple[Any, ...]], int] = intrinsic(_call_python)
