"""How the rules get compiled, and kept on disk once they are.

A `@compiled` or `@inlined` function is for other compiled code to call. Python gets in through
`entry`. None of them can allocate, which keeps reference counting out of the loop: use
`records.scratch` for working space.
"""

import functools
import hashlib
import types
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

from skipbo_sim.core.notices import say_once

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PACKAGE = Path(__file__).parent.parent


def compiled(function: F) -> F:
    """Let compiled code call `function`."""
    # Left unsaid, forceinline is inherited from the caller, and the function compiles twice.
    return register_jitable(forceinline=False, **_OPTIONS)(function)


def inlined(function: F) -> F:
    """Like `compiled`, with the body pasted into each caller: for small or hot functions.

    Any function that serves several games must be inlined. Numba names machine code by counters
    that differ between processes, so two games' cached versions could be taken for each other.
    """
    return register_jitable(forceinline=True, **_OPTIONS)(function)


class _Cache(FunctionCache):
    def _index_key(self, sig: Any, codegen: Any) -> Any:
        # The function's name already carries a digest of its sources.
        return codegen.magic_tuple()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # The base class first imports all of numba's compiler, which finished code doesn't need.
        found = None
        with self._guard_against_spurious_io_errors():
            found = self._load_overload(sig, target_context)
        if found is None:
            say_once("Compiling the rules and bots. Later runs start from the compiled code.")
        return found

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # A full disk costs another compile next time, no more.
            super().save_overload(sig, data)


@functools.cache
def _folder_digest(folder: Path) -> bytes:
    sources = sorted(folder.glob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()


def _digest(home: str, described: str) -> str:
    """Changes with any source that code of the module `home` can call; numba sees one file only."""
    folders = [_PACKAGE / "core", *(_PACKAGE.parent / home.replace(".", "/")).parents]
    sources = [_folder_digest(folder) for folder in folders if _PACKAGE in folder.parents]
    setting = f"{home} {described} {numba.config.BOUNDSCHECK}"
    return hashlib.sha256(b"".join(sources) + setting.encode()).hexdigest()[:16]


def _described(thing: Any) -> str:
    """Closures share their code, so what they close over has to tell them apart."""
    if not isinstance(thing, types.FunctionType):
        return repr(thing)
    held = [_described(cell.cell_contents) for cell in thing.__closure__ or ()]
    return f"{thing.__module__}.{thing.__qualname__}{held}"


def _numba_type(kind: Any) -> Any:
    return numba.from_dtype(kind) if isinstance(kind, np.dtype) else kind


class Entry:
    """A compiled function that Python can call. It releases the GIL while it runs.

    Arguments are not checked. A record is any numpy array that holds its bytes.
    """

    def __init__(self, result: Any) -> None:
        self._result = result  # Owns the machine code.
        self.call: Callable[..., Any] = result.entry_point
        self.address: int = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)


def entry(function: Callable[..., Any], *takes: Any, home: str | None = None) -> Entry:
    """Compile `function`, or load it from disk. It returns a whole number.

    `takes` has a record's dtype or a numba type per argument. For a closure made in `core`, `home`
    is a module beside the deepest of the game's code that it calls.
    """
    digest = _digest(home or function.__module__, f"{_described(function)} {takes}")
    own = types.FunctionType(
        function.__code__, function.__globals__, function.__name__, None, function.__closure__
    )
    own.__qualname__ = f"{function.__name__}_{digest}"
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(own)
    try:
        dispatcher._cache = _Cache(own)
    except RuntimeError:
        say_once(
            "Compiling the rules and bots. No folder is writable, so every run has to:"
            " set NUMBA_CACHE_DIR to one that is."
        )
    signature = numba.int64(*map(_numba_type, takes))
    dispatcher.compile(signature)
    return Entry(dispatcher.overloads[signature.args])
