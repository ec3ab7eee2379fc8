"""A bot whose moves come from a Python function, for the compiled loop to call like any other."""

import functools
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from skipbo_sim.core.bots import MIND, Mind
from skipbo_sim.core.engine import Engine
from skipbo_sim.core.jit import Entry, entry
from skipbo_sim.core.records import Record

# Given the addresses of the table, the hand and the mind, it returns the move.
Callback = Callable[[int, int, int], int]


@intrinsic
def _call_python(_: Any, callback_id: Any, table: Any, hand: Any, mind: Any) -> Any:
    """Unlike numba's object mode, this can be kept on disk. Exceptions pass through."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        python = context.get_python_api(builder)
        lock = python.gil_ensure()
        addresses = [
            python.long_from_ssize_t(builder.ptrtoint(record, cgutils.intp_t))
            for record in args[1:]
        ]
        result = python.call_function_objargs(builder.inttoptr(args[0], python.pyobj), addresses)
        for address in addresses:
            python.decref(address)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
            python.gil_release(lock)
            context.call_conv.return_exc(builder)
        move = python.long_as_longlong(result)
        python.decref(result)
        python.gil_release(lock)
        return move

    return types.int64(types.int64, table, hand, mind), build


@functools.cache
def calling_back(engine: Engine) -> Entry:
    """The bot. Its first parameter is the `id` of a Callback, which must be kept alive."""

    def call_back(table: Record, hand: Record, mind: Mind) -> int:
        return _call_python(mind.bot.parameters.words[0], table, hand, mind)

    return entry(call_back, engine.table, engine.hand, MIND, home=engine.home)
