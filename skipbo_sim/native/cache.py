"""Machine code kept on disk, a file for each entry. A file that is damaged counts as missing."""

import functools
import hashlib
import pickle
import sys
import time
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

from skipbo_sim.support.messages import say_once
from skipbo_sim.support.writing import write_whole

_CHECKSUM_BYTES = 32
_BESIDE_SOURCES = Path(__file__).with_name("__pycache__") / "compiled"
# The modules that make machine code of a function, and that its fingerprint doesn't reach.
_COMPILER = (
    "cache",
    "fingerprint",
    "intrinsics",
    "jit",
    "linking",
    "passes",
    "records",
    "vector_type",
)
_KEPT_UNUSED_SECONDS = 30 * 24 * 3600
_MOST_BYTES = 500_000_000  # All games and bots take about a fiftieth of that.


def _folders() -> list[Path]:
    """In the order in which they are tried."""
    if numba.config.CACHE_DIR:
        return [Path(numba.config.CACHE_DIR, "skipbo-sim")]
    return [_BESIDE_SOURCES, user_cache_path("skipbo-sim", appauthor=False) / "compiled"]


@functools.cache
def _compiler() -> str:
    sources = (Path(__file__).with_name(f"{name}.py").read_bytes() for name in _COMPILER)
    return hashlib.sha256(b"".join(sources)).hexdigest()[:8]


@functools.cache
def toolchain() -> tuple[object, ...]:
    """All else that decides the machine code, the kind of CPU included."""
    versions = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, np.__version__
    cpu = cpu_target.target_context.codegen().magic_tuple()
    config = numba.config
    settings = config.BOUNDSCHECK, config.OPT, config.LOOP_VECTORIZE, config.SLP_VECTORIZE
    return _compiler(), *versions, cpu, *(int(setting or 0) for setting in settings)


def _file(folder: Path, name: str) -> Path:
    return folder / f"{name}.{_compiler()}.nbc"


def _checksum(name: str, data: bytes) -> bytes:
    return hashlib.sha256(name.encode() + data).digest()


def load(name: str) -> Any:
    """Numba's result of compiling, or None."""
    for folder in _folders():
        try:
            stored = _file(folder, name).read_bytes()
        except OSError:
            continue
        checksum, data = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == _checksum(name, data):  # LLVM aborts the process on damaged code.
            with suppress(OSError):
                _file(folder, name).touch()  # Marks it as in use.
            with suppress(ImportError, AttributeError):  # It may name a module that has moved.
                return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(data))
    return None


def _prune(folder: Path) -> None:
    """Remove what has long been unused, and the least recently used if there is too much."""
    files, room = [], _MOST_BYTES
    for file in folder.glob("*.nbc"):
        with suppress(OSError):  # Another process may be pruning too.
            files.append((file.stat(), file))
    for status, file in sorted(files, key=lambda found: -found[0].st_mtime):
        room -= status.st_size
        is_old = time.time() - status.st_mtime > _KEPT_UNUSED_SECONDS
        # The other folders may also serve other installs, each with its own compiler.
        is_dead = folder == _BESIDE_SOURCES and not file.name.endswith(f".{_compiler()}.nbc")
        if room < 0 or is_old or is_dead:
            with suppress(OSError):
                file.unlink()


def save(name: str, result: Any) -> None:
    assert not result.library.has_dynamic_globals, f"{name} holds an address of this process"
    data = serialize.dumps(result._reduce())
    for folder in _folders():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(_file(folder, name), _checksum(name, data) + data, durable=False)
            return _prune(folder)
        except OSError:
            continue
    say_once(
        "The compiled code can't be saved, so the next run will compile again."
        " Set NUMBA_CACHE_DIR to a folder that is writable and has room."
    )
