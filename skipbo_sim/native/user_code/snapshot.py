"""A copy of a user's function with all that it uses, which later edits don't reach."""

import builtins
import copy
import functools
import importlib.util
import io
import marshal
import site
import sys
import sysconfig
from contextlib import ExitStack
from pathlib import Path
from types import CellType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import cloudpickle
from numba.extending import is_jitted

from skipbo_sim.native.user_code.bytecode import attributes_used, globals_used, nested

CACHED: Any = type(functools.cache(len))  # A function behind functools.cache.
_NOT_IMPORTABLE = "<bot>"  # So that cloudpickle sends the code itself, and not its name.


@functools.cache
def _is_users_file(file: str) -> bool:
    libraries = [
        *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
        *(folder for folder in site.getsitepackages() if folder != sys.prefix),
        site.getusersitepackages(),
        str(Path(__file__).parents[2]),
    ]
    path = Path(file).resolve()
    in_library = any(path.is_relative_to(Path(folder).resolve()) for folder in libraries)
    # Libraries also come from other environments, by a .pth file or PYTHONPATH.
    in_library |= not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return not in_library and not file.startswith("<frozen ")


def is_users(value: object) -> bool:
    """Whether this function, class or module is the user's, and not an installed library's."""
    if isinstance(value, FunctionType):
        is_copy = value.__module__ == _NOT_IMPORTABLE
        return is_copy or _is_users_file(value.__code__.co_filename)
    if isinstance(value, type):
        home = sys.modules.get(value.__module__)
        # Under `python -m cProfile` and the like, the module __main__ is the tool's.
        return value.__module__ == "__main__" or home is None or is_users(home)
    if isinstance(value, ModuleType):
        file = vars(value).get("__file__")
        return _is_users_file(file) if file else value.__name__ in ("__main__", _NOT_IMPORTABLE)
    return False


def is_in_a_copy(frame: FrameType) -> bool:
    """Whether the frame runs a function that a Snapshot made."""
    return frame.f_globals.get("__name__") == _NOT_IMPORTABLE


def is_library(module: str) -> bool:
    """Whether the name is an installed module's. It is not imported to find out."""
    package = module.partition(".")[0]
    spec = importlib.util.find_spec(package) if package not in ("", "__main__") else None
    return spec is not None and not (spec.has_location and _is_users_file(spec.origin))


def without_numba(value: Any) -> Any:
    """The function behind a user's `numba.njit`. We compile it afresh, with today's globals."""
    return value.py_func if is_jitted(value) else value


def settings_on(function: FunctionType) -> dict[str, Any]:
    """What was set on the function, as in `bot.careful = True`."""
    return {name: value for name, value in vars(function).items() if not name.startswith("__")}


def _cached(function: FunctionType, settings: dict[str, Any]) -> Any:
    return functools.lru_cache(**settings)(function)


class _Pickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO, undo: ExitStack) -> None:
        super().__init__(file)
        self._undo = undo

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle drops the file name, which tracebacks need.
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, CACHED) and is_users(value.__wrapped__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, type | FunctionType) and is_users(value):
            home = sys.modules.get(value.__module__)
            if (
                is_users(home)
                and value.__module__ not in cloudpickle.list_registry_pickle_by_value()
            ):
                cloudpickle.register_pickle_by_value(home)
                self._undo.callback(cloudpickle.unregister_pickle_by_value, home)
        return super().reducer_override(value)


def pickled(function: FunctionType) -> bytes:
    """All the user's code is in it, since a worker has none of their files."""
    with io.BytesIO() as file, ExitStack() as undo:
        _Pickler(file, undo).dump(function)
        return file.getvalue()


class Snapshot:
    """Copies a function. Its helpers and the user's own modules are followed and copied too."""

    def __init__(self) -> None:
        self._functions: dict[FunctionType, Any] = {}
        self.texts: set[str] = set()  # Those among the globals and defaults that were copied.

    @property
    def codes(self) -> list[CodeType]:
        """Those of the functions that were copied."""
        return [function.__code__ for function in self._functions]

    def copy_of(self, original: FunctionType) -> Any:
        """Of the settings on functions, it keeps those that some code names."""
        main = self.function(original)
        while True:
            parts = [part for code in self.codes for part in nested(code)]
            named = {word for part in parts for word in (*part.co_names, *part.co_consts)}
            missing = [
                (own, name, value)
                for function, own in self._functions.items()
                for name, value in settings_on(function).items()
                if name in named and name not in vars(own)
            ]
            if not missing:
                return main
            for own, name, value in missing:
                setattr(own, name, self.value(value, [n for n in named if isinstance(n, str)]))

    def function(self, original: FunctionType) -> Any:
        if original in self._functions:
            return self._functions[original]
        # C code that imports, as numpy's `sum` method does, looks for its caller's builtins.
        space: dict[str, Any] = {"__name__": _NOT_IMPORTABLE, "__builtins__": builtins}
        cells = tuple(CellType() for _ in original.__closure__ or ())
        own = FunctionType(original.__code__, space, original.__name__, None, cells)
        self._functions[original] = own  # First, since helpers may call each other.
        attributes = attributes_used(original)
        for name, value in globals_used(original).items():
            space[name] = self.value(value, attributes)
        for cell, held in zip(cells, original.__closure__ or (), strict=True):
            cell.cell_contents = self.value(held.cell_contents, attributes)
        own.__defaults__ = self.value(original.__defaults__, attributes)
        own.__kwdefaults__ = self.value(original.__kwdefaults__, attributes)
        self._functions[original] = self.finish(own)
        return self._functions[original]

    def finish(self, function: FunctionType) -> Any:
        return function

    def value(self, value: Any, attributes: list[str], inside: tuple[ModuleType, ...] = ()) -> Any:
        value = without_numba(value)
        if isinstance(value, str):
            self.texts.add(value)
        if isinstance(value, FunctionType) and is_users(value):
            return self.function(value)
        if isinstance(value, CACHED) and is_users(value.__wrapped__):
            return _cached(self.function(value.__wrapped__), value.cache_parameters())
        if isinstance(value, ModuleType) and is_users(value):
            part, whole = ModuleType(_NOT_IMPORTABLE), vars(value)
            for name in attributes:
                if name in whole and not any(whole[name] is outer for outer in inside):
                    setattr(part, name, self.value(whole[name], attributes, (*inside, value)))
            return part
        if isinstance(value, ModuleType):
            return value
        if type(value) in (list, tuple):
            return type(value)(self.value(item, attributes) for item in value)
        if type(value) is dict:
            return {key: self.value(item, attributes) for key, item in value.items()}
        if type(value) is functools.partial:
            parts = self.value((value.func, value.args, value.keywords), attributes)
            return functools.partial(parts[0], *parts[1], **parts[2])
        return copy.deepcopy(value)
