"""Machine code kept on disk, a file for each entry. A file that is damaged counts as missing."""

import functools
import hashlib
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from platformdirs import user_cache_path

from skipbo_sim.support.files import write_whole
from skipbo_sim.support.messages import say_once

_CHECKSUM_BYTES = 32


def _folders() -> list[Path]:
    """In the order in which they are tried."""
    if numba.config.CACHE_DIR:
        return [Path(numba.config.CACHE_DIR, "skipbo-sim")]
    beside_sources = Path(__file__).with_name("__pycache__") / "compiled"
    return [beside_sources, user_cache_path("skipbo-sim", appauthor=False) / "compiled"]


@functools.cache
def toolchain() -> tuple[object, ...]:
    """All else that decides the machine code, the kind of CPU included."""
    versions = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, np.__version__
    cpu = cpu_target.target_context.codegen().magic_tuple()
    return *versions, cpu, bool(numba.config.BOUNDSCHECK), int(numba.config.OPT)


def _checksum(name: str, data: bytes) -> bytes:
    return hashlib.sha256(name.encode() + data).digest()


def load(name: str) -> Any:
    """Numba's result of compiling, or None."""
    for folder in _folders():
        try:
            stored = (folder / f"{name}.nbc").read_bytes()
        except OSError:
            continue
        checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == _checksum(name, data):  # LLVM aborts the process on damaged code.
            with suppress(ImportError, AttributeError):  # It may name a module that has moved.
                return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(data))
    return None


def save(name: str, result: Any) -> None:
    assert not result.library.has_dynamic_globals, f"{name} holds an address of this process"
    data = serialize.dumps(result._reduce())
    for folder in _folders():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            return write_whole(folder / f"{name}.nbc", _checksum(name, data) + data)
        except OSError:
            continue
    say_once(
        "The compiled code can't be saved, so the next run will compile again."
        " Set NUMBA_CACHE_DIR to a folder that is writable and has room."
    )
