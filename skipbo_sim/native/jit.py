"""Compiling our own functions with numba.

A `@compiled` or `@inlined` function is for other compiled code to call. Python gets in through
`entry`. None of them can allocate, which keeps reference counting out of the loop: use
`memory.scratch` for working space.
"""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple, TypeVar

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing import templates

from skipbo_sim.native import cache
from skipbo_sim.native.activity import compiling
from skipbo_sim.native.fingerprint import fingerprint
from skipbo_sim.native.linking import Part, Whole
from skipbo_sim.native.passes import OPTIONS, compile_into
from skipbo_sim.native.records import as_dtype
from skipbo_sim.support.messages import say_once

F = TypeVar("F", bound=Callable[..., Any])

NUMBA_FOLDER = Path(numba.__file__).parent

_parameters = functools.cache(inspect.signature)
# The type of an argument that is given, left out, or starred.
_ARGUMENT_TYPES = (
    lambda place, parameter, kind: kind,
    lambda place, parameter, default: numba.types.Omitted(default),
    lambda place, parameter, kinds: numba.types.StarArgTuple(kinds),
)


def _register(function: F, inlining: str) -> F:
    """Unlike numba's `overload`, this compiles once for each signature, whoever the caller is."""
    function.__dict__["inlining"] = inlining  # For its fingerprint.

    @functools.cache
    def signature_for(takes: tuple[Any, ...]) -> Any:
        part = Part(function.__name__, is_inlined=inlining != "never")
        result = compile_into(part, function, takes, None, is_entry=False)
        cpu_target.target_context.insert_user_function((function, takes), result.fndesc, [part])
        return result.signature.replace(pysig=_parameters(function))

    class Calls(templates.AbstractTemplate):
        key = staticmethod(function)

        def generic(self, given: Any, named: Any) -> Any:
            takes = templates.fold_arguments(_parameters(function), given, named, *_ARGUMENT_TYPES)
            return signature_for(takes)

        def get_impl_key(self, signature: Any) -> Any:
            return function, signature.args

    templates.infer_global(function, numba.types.Function(Calls))
    return function


def compiled(function: F) -> F:
    """Let compiled code call `function`."""
    return _register(function, "never")


def inlined(function: F) -> F:
    """Like `compiled`, with the body copied into each caller: for small or hot functions."""
    return _register(function, "by LLVM")


def _named_by_content(function: Any, *more: object) -> FunctionType:
    """A copy whose machine code has a name that no other code has.

    Numba tells versions of a function apart by counters, which start anew in each process. Code
    that two processes cached could then share a name, and the linker would take one for the other.
    """
    parts = function.__code__, function.__globals__, None, function.__defaults__
    copy = FunctionType(*parts, function.__closure__)
    copy.__qualname__ = f"{function.__name__}_{fingerprint(function, *more)}"
    return copy


class ArrayType(NamedTuple):
    """An argument of an entry that is an array, in C order."""

    item: Any
    axes: int = 1


def numba_type(kind: Any) -> Any:
    """For a record's class or dtype, `int`, an ArrayType, or a tuple of these."""
    if isinstance(kind, ArrayType):
        return numba.types.Array(numba_type(kind.item), kind.axes, "C")
    if isinstance(kind, tuple):
        return numba.types.BaseTuple.from_types(list(map(numba_type, kind)))
    return numba.int64 if kind is int else numba.from_dtype(as_dtype(kind))


class Entry:
    """A compiled function that Python can call. It releases the GIL while it runs.

    Arguments are not checked. A record is any numpy array that holds its bytes, or a `Bare`.
    """

    def __init__(self, result: Any) -> None:
        self._result = result  # Owns the machine code.
        self.call: Callable[..., Any] = result.entry_point
        self.address: int = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)


def entry(function: Callable[..., Any], *takes: Any) -> Entry:
    """Compile `function`, or load it from the cache. It returns a whole number.

    `takes` has the kind of each argument, as for `numba_type`.
    """
    with global_compiler_lock:
        own = _named_by_content(function, takes, OPTIONS, cache.toolchain())
        result = cache.load(own.__qualname__)
        if result is None:
            say_once("Compiling the rules and bots. Later runs start from the compiled code.")
            whole, kinds = Whole(own.__qualname__), tuple(map(numba_type, takes))
            with compiling():
                result = compile_into(whole, own, kinds, numba.int64, is_entry=True)
            cache.save(own.__qualname__, result)
        return Entry(result)
