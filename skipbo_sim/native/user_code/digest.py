"""What identifies a user's function: a digest of its code and of everything that it uses."""

import dis
import hashlib
from collections import Counter
from itertools import pairwise
from types import CodeType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any

import numpy as np

from skipbo_sim.native.user_code.bytecode import (
    ATTRIBUTE_READS,
    arguments_of,
    globals_used,
    instructions,
    line_of,
    local_accesses,
    names_used,
    nested,
)
from skipbo_sim.native.user_code.reasons import located
from skipbo_sim.native.user_code.snapshot import is_library, is_users, settings_on
from skipbo_sim.support.errors import InputError

_ATOMS = (type(None), type(...), bool, int, float, complex, str, bytes)
_UNSEEDED = ("random", "_random", "numpy.random", "secrets")


class UnrepeatableError(InputError):
    """The function uses something that no digest can pin down."""


def digest_of(function: FunctionType, *more: object) -> str:
    """The same in every process. Comments, line numbers and file names are no part of it."""
    return _Digest().of((function, *more) if more else function).hex()[:16]


def wording_of(function: FunctionType) -> tuple[set[str], set[str]]:
    """The names and the texts in the function and in all that it uses, without docstrings."""
    digest = _Digest()
    digest.of(function)
    return set(digest.names), set(digest.strings - digest.names)


def _refuse_unseeded(module: object) -> None:
    if any(f"{module}.".startswith(f"{name}.") for name in _UNSEEDED):
        raise UnrepeatableError(
            "it uses random or np.random, so its games could not be played again."
            " Use view.random() or view.random_below(count), which are seeded for each game."
            " For random.choice(moves), write moves[view.random_below(len(moves))]."
        )


class _Digest:
    def __init__(self) -> None:
        self._open: list[int] = []  # What is being digested now, to stop at a cycle.
        self.strings, self.names = Counter[str](), Counter[str]()  # All met, and the non-texts.

    def of(self, value: Any) -> bytes:
        self._note_wording(value)
        if type(value) in _ATOMS:
            return hashlib.sha256(ascii(value).encode()).digest()
        if id(value) in self._open:
            return self.of(("cycle", self._open.index(id(value))))
        self._open.append(id(value))
        parts = [self.of(part) for part in [type(value).__name__, *self._parts(value)]]
        self._open.pop()
        return hashlib.sha256(b"".join(parts)).digest()

    def _note_wording(self, value: Any) -> None:
        if isinstance(value, str):
            self.strings[value] += 1
        elif isinstance(value, CodeType):
            self.names.update((*value.co_names, *value.co_varnames, *value.co_freevars))
        elif isinstance(value, FunctionType) and is_users(value) and id(value) not in self._open:
            self.names.update((*globals_used(value), value.__doc__ or ""))

    def _parts(self, value: Any) -> list[Any]:
        if type(value) in (list, tuple):
            return list(value)
        if type(value) is dict:
            return list(value.items())
        if isinstance(value, set | frozenset):
            return sorted(map(self.of, value))
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return [str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest()]
        if isinstance(value, CodeType):
            names = value.co_names, value.co_varnames, value.co_freevars, value.co_argcount
            return [value.co_code, value.co_consts, value.co_exceptiontable, *names]
        if isinstance(value, ModuleType | FunctionType | type):
            return _users_parts(value) if is_users(value) else _library_parts(value)
        if isinstance(value, property):
            return [value.fget, value.fset]
        if hasattr(value, "__wrapped__"):  # A static method, or a helper behind functools.cache.
            return [value.__wrapped__]
        _refuse_unseeded(type(value).__module__)
        if isinstance(value, np.ufunc):
            return [value.__name__]
        recipe = value.__reduce_ex__(4)
        if isinstance(recipe, str):
            return [getattr(value, "__module__", None), recipe]
        return [*recipe[:3], *(list(items or ()) for items in recipe[3:5])]


def _library_parts(value: Any) -> list[Any]:
    home = value.__name__ if isinstance(value, ModuleType) else value.__module__
    _refuse_unseeded(home)
    # A library's decorator may wrap a helper of the user's.
    wrapped = vars(value).get("__wrapped__") if isinstance(value, FunctionType) else None
    return [home.partition(".")[0], value.__name__, wrapped]


def _users_parts(value: Any) -> list[Any]:
    if isinstance(value, ModuleType):
        return sorted(item for item in vars(value).items() if not item[0].startswith("__"))
    if isinstance(value, type):
        return [value.__bases__, *sorted(filter(_shapes_play, vars(value).items()))]
    used, imported = globals_used(value), names_used(value, "IMPORT_NAME")
    held = [cell.cell_contents for cell in value.__closure__ or ()]
    for module in imported:
        _refuse_unseeded(module)
        if not is_library(module):
            raise UnrepeatableError(
                f"{value.__name__} imports {module or 'a module'} as it plays, so an edit there"
                " would go unnoticed. Import it at the top of the file or cell."
            )
    parts = [value.__code__, used, held, value.__defaults__, value.__kwdefaults__]
    outside = used | dict(zip(value.__code__.co_freevars, held, strict=True))
    _refuse_state_on_functions(value, outside)
    if _reaches_random(value, _has_numpy(parts) or any(m.startswith("numpy") for m in imported)):
        _refuse_unseeded("random")
    # Left out when empty, so that the digests in stored runs still hold.
    return [*parts, sorted(settings_on(value).items())] if settings_on(value) else parts


def _shapes_play(item: tuple[str, Any]) -> bool:
    """Whether an entry of a class is more than what Python and dataclasses note about it."""
    name, value = item
    if name.startswith("__") and not isinstance(value, FunctionType):
        return False
    is_note = name in ("_abc_impl", "__annotate__", "__annotate_func__")
    return not is_note and not isinstance(value, MemberDescriptorType)


def _has_numpy(value: Any) -> bool:
    if isinstance(value, ModuleType) and is_users(value):
        return any(item is np for item in vars(value).values())
    if type(value) in (list, tuple, dict):
        return any(map(_has_numpy, value.values() if type(value) is dict else value))
    return value is np


def _reaches_random(function: FunctionType, has_numpy: bool) -> bool:
    """Whether the code gets at `np.random`, by any name for numpy. `view.random` is welcome."""
    code = function.__code__
    arguments = {name for part in nested(code) for name in arguments_of(part)}
    steps = instructions(code)
    for before, step, after in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname in ATTRIBUTE_READS and step.argval == "random" and not _is_called(step):
            is_of_argument = any(name in arguments for _, name in local_accesses(before)[-1:])
            is_module = after.opname in ATTRIBUTE_READS and hasattr(np.random, after.argval)
            if is_module or (has_numpy and not is_of_argument):
                return True
    return "urandom" in code.co_names


def _is_called(attribute: dis.Instruction) -> bool:
    return attribute.opname == "LOAD_METHOD" or "NULL" in attribute.argrepr


def _refuse_state_on_functions(function: FunctionType, outside: dict[str, Any]) -> None:
    """As in `bot.count += 1`. Other ways to keep state show in the digest, once they happen."""
    steps = instructions(function.__code__)
    for before, step in pairwise(steps):
        owner = (
            outside.get(before.argval) if before.opname in ("LOAD_GLOBAL", "LOAD_DEREF") else None
        )
        is_updated = (
            step.opname == "COPY"
            and step.arg == 1
            and any(
                later.opname == "STORE_ATTR" and line_of(later) == line_of(step) for later in steps
            )
        )
        if isinstance(owner, FunctionType) and (step.opname == "STORE_ATTR" or is_updated):
            what = f"it keeps state between games on the function {owner.__name__}"
            raise UnrepeatableError(
                f"{located(what, function.__code__.co_filename, line_of(step))}, so one game could"
                " sway the next. Keep what it must remember in view.memory."
            )
