"""A digest of all that a function's machine code is made from, to name it in the cache.

Numba's own cache looks at one source file, so it misses an edit to a function or a constant in
another. This follows the function's bytecode to everything that it uses, and to nothing else.
"""

import dis
import functools
import hashlib
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from skipbo_sim.native.records import RecordType

_LIBRARIES = sys.stdlib_module_names | {"llvmlite", "numba", "numpy"}
_LOAD_GLOBAL = dis.opmap["LOAD_GLOBAL"]


def fingerprint(*things: Any) -> str:
    """The same in every process. Comments, line numbers and file names are no part of it."""
    return hashlib.sha256(" ".join(map(_described, things)).encode()).hexdigest()[:20]


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def _described(thing: Any) -> str:
    thing = getattr(thing, "_defn", thing)  # An intrinsic stands for the function that builds it.
    if isinstance(thing, FunctionType) and not _is_library(thing.__module__):
        return _of_function(thing)
    if isinstance(thing, RecordType | np.dtype):
        return _of_dtype(getattr(thing, "dtype", thing))
    if isinstance(thing, np.ndarray):
        return fingerprint(thing.dtype, thing.shape, thing.tobytes())
    if isinstance(thing, CodeType):
        return fingerprint(thing.co_code, thing.co_consts, thing.co_names, thing.co_exceptiontable)
    if isinstance(thing, tuple | list):
        return f"({fingerprint(*thing)})"
    if isinstance(thing, dict | frozenset):
        return fingerprint(sorted(map(_described, getattr(thing, "items", thing.__iter__)())))
    if hasattr(thing, "__name__"):  # A class, a module or a library's function.
        return f"{thing.__name__}{getattr(thing, '_fields', '')}"
    assert " at 0x" not in repr(thing), f"compiled code uses {thing!r}, which has no fingerprint"
    return repr(thing)


@functools.cache
def _of_dtype(kind: np.dtype[Any]) -> str:
    if kind.subdtype:
        return fingerprint(*kind.subdtype)
    return fingerprint(kind.str, *(kind.fields or {}).items())


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _globals_used(function: FunctionType) -> Iterator[Any]:
    for code in _nested(function.__code__):
        # Read directly, since `dis` would add a tenth of a second to every start.
        assert len(code.co_names) < 128, "the index of a name no longer fits in one byte"
        steps = zip(code.co_code[::2], code.co_code[1::2], strict=True)
        for name in sorted({code.co_names[at >> 1] for step, at in steps if step == _LOAD_GLOBAL}):
            value = function.__globals__.get(name, name)
            if isinstance(value, ModuleType) and not _is_library(value.__name__):
                yield [vars(value)[used] for used in code.co_names if used in vars(value)]
            else:
                yield value


@functools.cache
def _of_function(function: FunctionType) -> str:
    held = [cell.cell_contents for cell in function.__closure__ or ()]
    how = getattr(function, "inlining", None)
    return fingerprint(
        function.__code__, function.__defaults__, held, how, *_globals_used(function)
    )
