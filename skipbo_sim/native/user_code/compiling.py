"""A user's function as machine code."""

import dis
import warnings
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

import numba
from numba.core.errors import NumbaWarning

from skipbo_sim.native.jit import Entry, numba_type
from skipbo_sim.native.records import Layout
from skipbo_sim.native.user_code.opaque import GLUE, Opaque, without_none
from skipbo_sim.native.user_code.pipeline import MISSING_BUILTINS, BotCompiler
from skipbo_sim.native.user_code.reasons import why_not_compiled
from skipbo_sim.native.user_code.snapshot import CACHED, Snapshot, instructions


class NotCompiledError(Exception):
    """The function has to run as plain Python. The message says why, and where."""


def _makes_text(step: dis.Instruction) -> bool:
    by_name = step.opname == "LOAD_GLOBAL" and step.argval in ("str", "repr")
    return by_name or step.opname.startswith("FORMAT_")


class _Compiling(Snapshot):
    def __init__(self) -> None:
        super().__init__()
        self._callers: list[FunctionType] = []

    def function(self, original: FunctionType) -> Any:
        if original in self._callers:
            raise TypeError(
                f"{original.__name__} calls itself, and compiled code can't stop that from"
                " crashing Python; write it as a loop"
            )
        if any(map(_makes_text, instructions(original.__code__))):
            # Numba would compile it, and turn a move or a float into "<object type:...>".
            raise TypeError(f"{original.__name__} makes text with str, repr or an f-string")
        self._callers.append(original)
        dispatcher = super().function(original)
        self._callers.pop()
        return dispatcher

    def finish(self, function: FunctionType) -> Any:
        function.__globals__.update(MISSING_BUILTINS)
        return numba.njit(boundscheck=True, pipeline_class=BotCompiler, **GLUE)(function)

    def value(self, value: Any, attributes: list[str], inside: tuple[ModuleType, ...] = ()) -> Any:
        if isinstance(value, CACHED):
            value = value.__wrapped__
        # Numba refuses a global list, but takes a tuple, and indexes it if its items are alike.
        if type(value) is list:
            value = tuple(map(float, value) if set(map(type, value)) == {int, float} else value)
        return super().value(value, attributes, inside)


def compile_user_function(
    function: FunctionType,
    numbers: Layout,
    texts: dict[str, str],
    returns: Opaque,
    make_entry: Callable[[Any], Callable[..., int]],
    *takes: Any,
) -> Entry:
    """Compile `make_entry(call)`, where `call(arguments, record)` calls the user's function.

    Its keywords are `texts` and the fields of the record, whose layout is `numbers`.
    """
    try:
        compiled = _Compiling().function(function)
        space = {"function": compiled, "__name__": __name__}
        keywords = "".join(f", {name}=given['{name}']" for name in numbers.names or ())
        keywords += "".join(f", {name}={text!r}" for name, text in texts.items())
        exec(f"def call(arguments, given): return function(arguments[0]{keywords})", space)
        outer = make_entry(numba.njit(inline="always")(space["call"]))
        signature = numba.int64(*map(numba_type, takes))
        try:
            with warnings.catch_warnings(action="ignore", category=NumbaWarning):
                dispatcher = numba.njit(signature, no_cfunc_wrapper=True)(outer)
        finally:
            if any(without_none(s.return_type) != returns for s in compiled.nopython_signatures):
                raise TypeError(f"it returns something other than a {returns.name}")
    except Exception as error:  # Numba fails in many ways, not all of them its own errors.
        raise NotCompiledError(why_not_compiled(error)) from error
    return Entry(dispatcher.overloads[signature.args])
