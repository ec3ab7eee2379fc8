"""A user's function as machine code that gives Python's result, or else raises an exception."""

import math
import warnings
from collections.abc import Callable, Mapping
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.errors import NumbaWarning

from skipbo_sim.native.jit import Entry, numba_type
from skipbo_sim.native.user_code.bytecode import (
    attributes_used,
    doubtful_reads,
    instructions,
    line_of,
    local_accesses,
    nested,
)
from skipbo_sim.native.user_code.opaque import ARRAY_MEMBERS, GLUE, Opaque
from skipbo_sim.native.user_code.parameters import caller, without_keywords_only
from skipbo_sim.native.user_code.pipeline import UserCompiler
from skipbo_sim.native.user_code.reasons import NotCompiledError, declined, explained
from skipbo_sim.native.user_code.snapshot import CACHED, Snapshot, settings_on
from skipbo_sim.native.user_code.stand_ins import EXACT_IN_FLOAT
from skipbo_sim.native.user_code.typed import PROGRAM, Program, plain_type

_RESULTS: dict[Any, tuple[Any, str]] = {
    bool: (numba.boolean, "True or False"),
    int: (numba.int64, "a whole number"),
}
# By the start of an instruction's name.
_NOT_COMPILED = {
    "YIELD_VALUE": "it has a generator expression or a yield; write a list comprehension or a loop",
    "PUSH_EXC_INFO": "it has try or with; test for the case with if",
    "FORMAT_": "it makes text with an f-string; give print the values one by one",
    "IMPORT_NAME": "it imports inside a function; move the import to the top",
    "STORE_GLOBAL": "it changes a global; use a local",
    "SET_ADD": "it has a set comprehension; write set([... for ...])",
    "DELETE_": "it has del; leave that out, or use pop",
}


class CompiledFunction:
    """An entry that calls a user's function. Raises NotCompiledError if there can be none.

    `make_entry(call)` gives the entry's code, where `call(record, *arguments)` calls the
    user's function. The record is `packed(parameters)`, with these or other numbers. The function
    `returns` an Opaque, a bool or an int, or anything if that is None. With `most_rounds`, the call
    gives up when the loops of one function have gone round so often. With `numbers`, one call
    answers for each from 1 to that, as in_turn.py says.

    If that call raises anything, the entry must undo its effects and have Python make it again:
    Python then gives the right result, or the right error with the user's line.
    """

    def __init__(
        self,
        function: FunctionType,
        parameters: Mapping[str, Any],
        returns: Opaque | type | None,
        make_entry: Callable[[Any], Callable[..., int]],
        takes: tuple[Any, ...],
        *,
        arguments: int = 1,
        most_rounds: int = 0,
        numbers: int = 0,
    ) -> None:
        function = without_keywords_only(function)
        code = function.__code__
        self._program = Program(code, most_rounds, numbers)
        self._start = code.co_filename, code.co_firstlineno
        copier = _Compilable(self._program)
        signature = numba.int64(*map(numba_type, takes))
        try:
            compiled = copier.copy_of(function)
            outer = make_entry(caller(compiled, parameters, self._program, arguments))
            try:
                with warnings.catch_warnings(action="ignore", category=NumbaWarning):
                    dispatcher = numba.njit(signature, no_cfunc_wrapper=True)(outer)
            finally:
                results = [one.return_type for one in compiled.nopython_signatures]
                kind, words = _RESULTS.get(returns, (returns, f"a {returns}"))
                if kind is not None and any(plain_type(result) != kind for result in results):
                    raise declined(f"it returns something other than {words}", *self._start)
        except NotCompiledError:
            raise
        except Exception as error:  # Numba fails in many ways, not all of them its own errors.
            raise explained(error, copier.files, self._start) from error
        self.entry = Entry(dispatcher.overloads[signature.args])

    def why_it_gave_up(self) -> str:
        """What made the last call raise, where Python's did not."""
        place = self._program.failed_guard[0]
        unknown = declined("compiled code met a value that it can't handle", *self._start)
        return self._program.guards[place] if place >= 0 else str(unknown)


class _Compilable(Snapshot):
    """A copy in which each function is numba's, and each global is of a kind that numba takes."""

    def __init__(self, program: Program) -> None:
        super().__init__()
        self.files: set[str] = set()
        self._program = program
        self._callers: list[FunctionType] = []

    def function(self, original: FunctionType) -> Any:
        if original in self._callers:
            if not settings_on(original):
                raise self._declined(f"{original.__name__} calls itself; write it as a loop")
            # It names itself to read its settings. Calling this stand-in fails to compile.
            settings = ModuleType(original.__name__)
            for name in attributes_used(self._callers[-1]) & settings_on(original).keys():
                setattr(settings, name, self.value(getattr(original, name), []))
            return settings
        _check_bytecode(original.__code__)
        self.files.add(original.__code__.co_filename)
        self._program.uses_numpy |= not ARRAY_MEMBERS.isdisjoint(attributes_used(original))
        self._program.prints |= any("print" in one.co_names for one in nested(original.__code__))
        self._callers.append(original)
        dispatcher = super().function(original)
        self._callers.pop()
        return dispatcher

    def copy_of(self, original: FunctionType) -> Any:
        return self.function(original)  # Which has dealt with the settings on functions.

    def finish(self, function: FunctionType) -> Any:
        function.__globals__[PROGRAM] = self._program
        return numba.njit(boundscheck=True, pipeline_class=UserCompiler, **GLUE)(function)

    def value(self, value: Any, attributes: list[str], inside: tuple[ModuleType, ...] = ()) -> Any:
        if isinstance(value, CACHED):
            value = value.__wrapped__
        self._program.uses_numpy |= value is np or type(value).__module__ == "numpy"
        self._program.prints |= value is print
        is_float = isinstance(value, float) or getattr(value, "dtype", None) == np.float64
        if is_float and np.isnan(value).any():
            raise self._declined("it uses NaN, which has no order; use math.inf or None")
        if type(value) is not list:
            return super().value(value, attributes, inside)
        # Numba refuses a global list, but takes a tuple, and indexes it if its items are alike.
        is_mixed = set(map(type, value)) == {int, float}
        if is_mixed and all(abs(n) < EXACT_IN_FLOAT or math.isinf(n) for n in value):
            value, self._program.has_mixed_list = map(float, value), True
        items = super().value(tuple(value), attributes, inside)
        self._program.list_types.add(numba.typeof(items))
        return items

    def _declined(self, why: str) -> NotCompiledError:
        code = self._callers[-1].__code__
        return declined(why, code.co_filename, code.co_firstlineno)


def _check_bytecode(code: CodeType) -> None:
    file, steps = code.co_filename, instructions(code)
    for step in steps:
        for start, why in _NOT_COMPILED.items():
            if step.opname.startswith(start) and step.opname != "DELETE_SUBSCR":
                raise declined(why, file, line_of(step))
        if step.opname == "LOAD_GLOBAL" and step.argval in ("isinstance", "type", "hasattr"):
            # Numba answers these while it compiles, from types that are not Python's.
            raise declined(f"it uses {step.argval}; test the value itself", file, line_of(step))
    for inner in list(nested(code))[1:]:
        for name, line in doubtful_reads(inner):
            raise declined(f"an inner function may read {name} before it is set", file, line)
    _check_shared_locals(code)


def _check_shared_locals(code: CodeType) -> None:
    """Numba may give a named inner function the value that a local had at its definition."""
    steps, shared = instructions(code), set[str]()
    for before, step in pairwise(steps):
        if before.opname == "LOAD_CONST" and isinstance(before.argval, CodeType):
            rest = (s for s in steps[steps.index(step) :] if "FUNCTION" not in s.opname)
            if next(rest).opname.startswith("STORE_"):
                shared.update(before.argval.co_freevars)
        for access, name in local_accesses(step):
            if access == "STORE" and name in shared:
                why = f"{name} is set after an inner function took it; pass it as an argument"
                raise declined(why, code.co_filename, line_of(step))
