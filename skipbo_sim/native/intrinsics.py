"""Decorators for functions that write their own machine code."""

import inspect
from typing import Any, cast

from numba import extending, types

from skipbo_sim.native.jit import F, inlined


def intrinsic(build: Any) -> Any:
    """Numba's decorator, with a type that lets the result be annotated as callers see it."""
    return extending.intrinsic(build)


def only_if_it_has(field: str, function: F) -> F:
    """A compiled function whose calls vanish unless its first argument is a record with `field`.

    The other arguments are whole numbers or records, and nothing is returned.
    """
    inlined(function)
    signature = inspect.signature(function)

    def call_or_skip(typing_context: Any, record: Any, *given: Any, **_: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            if field in record.fields:
                callee = typing_context.resolve_value_type(function)
                call = callee.get_call_type(typing_context, signature.args, {})
                context.get_function(callee, call)(builder, args)
            return context.get_dummy_value()

        others = [one if isinstance(one, types.Record) else types.int64 for one in given]
        others += [types.int64] * (len(signature.parameters) - 1 - len(given))
        return types.none(record, *others), build

    # Numba takes keywords and defaults from the signature, after one argument of its own.
    first = inspect.Parameter("_", inspect.Parameter.POSITIONAL_ONLY)
    parameters = [first, *signature.parameters.values()]
    call_or_skip.__dict__["__signature__"] = signature.replace(parameters=parameters)
    return cast(F, intrinsic(call_or_skip))
