"""What makes a bot the bot that it is: a digest of its code and of everything that it uses."""

import hashlib
from itertools import pairwise
from types import CodeType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any

import numpy as np

from skipbo_sim.native.user_code.snapshot import (
    ATTRIBUTE_READS,
    globals_used,
    instructions,
    is_library,
    is_users,
    names_used,
)
from skipbo_sim.support.errors import InputError

_ATOMS = (type(None), type(...), bool, int, float, complex, str, bytes)
_UNSEEDED = ("random", "_random", "numpy.random", "secrets")


class UnrepeatableError(InputError):
    """The bot uses something that no digest can pin down."""


def digest_of(function: FunctionType) -> str:
    """The same in every process. Comments, line numbers and file names are no part of it."""
    return _Digest().of(function).hex()[:16]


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

    def of(self, value: Any) -> bytes:
        if type(value) in _ATOMS:
            return hashlib.sha256(ascii(value).encode()).digest()
        if id(value) in self._open:
            return self.of(("cycle", self._open.index(id(value))))
        self._open.append(id(value))
        parts = [self.of(part) for part in [type(value).__name__, *self._parts(value)]]
        self._open.pop()
        return hashlib.sha256(b"".join(parts)).digest()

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
    if _reaches_numpy_random(
        value, used | dict(zip(value.__code__.co_freevars, held, strict=True))
    ):
        _refuse_unseeded("numpy.random")
    return [value.__code__, used, held, value.__defaults__, value.__kwdefaults__]


def _shapes_play(item: tuple[str, Any]) -> bool:
    """Whether an entry of a class is more than what Python and dataclasses note about it."""
    name, value = item
    if name.startswith("__") and not isinstance(value, FunctionType):
        return False
    return name != "_abc_impl" and not isinstance(value, MemberDescriptorType)


def _reaches_numpy_random(function: FunctionType, outside: dict[str, Any]) -> bool:
    """Whether the code says `np.random`, by any name for numpy; `view.random` is welcome."""
    steps = [step for step in instructions(function.__code__) if step.opname != "EXTENDED_ARG"]
    numpy = {name for name, value in outside.items() if value is np}
    for step, after in pairwise(steps):
        if step.opname == "IMPORT_NAME" and step.argval == "numpy":
            numpy.add(after.argval)
        reads_random = after.argval == "random" and after.opname in ATTRIBUTE_READS
        if reads_random and (step.opname == "IMPORT_NAME" or str(step.argval) in numpy):
            return True
    return False
