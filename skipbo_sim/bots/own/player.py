"""A user's function as a Player."""

import functools
import inspect
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from types import FunctionType
from typing import Any

import cloudpickle
import numpy as np

from skipbo_sim.bots.own.callback import Callback, calling_back
from skipbo_sim.bots.own.compiled import CompiledBot
from skipbo_sim.bots.own.plain import PlainBot
from skipbo_sim.bots.own.trial import first_difference
from skipbo_sim.engine.agents import LoadedBot
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import MEMORY_SIZE
from skipbo_sim.native.records import blank, layout
from skipbo_sim.native.user_code.digest import UnrepeatableError, digest_of
from skipbo_sim.native.user_code.reasons import NotCompiledError, located
from skipbo_sim.native.user_code.snapshot import Snapshot, pickled, without_numba
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, known_name, shown
from skipbo_sim.support.messages import say
from skipbo_sim.support.options import Option, Settings, spelled

MAX_PARAMETERS = LoadedBot.dtype["parameters"].itemsize // 8
_LARGEST = 10**15
_FIELDS = {bool: np.bool_, int: np.int64, float: np.float64}

# Records hold bare addresses, so what they point to is kept for the life of the process.
_compiled: dict[tuple[Game, str], CompiledBot | None] = {}
_records: dict[tuple[Game, str], Array] = {}
_callbacks: list[Callback] = []
_snapshots: dict[str, FunctionType] = {}
_compiling = threading.Lock()

# Every bot that this process has read, by digest.
KNOWN: dict[str, "OwnBot"] = {}


@dataclass(frozen=True)
class OwnBot:
    function_name: str
    digest: str
    pickled: bytes = field(repr=False, compare=False)  # The function, with all that it uses.
    defaults: Settings
    parameters: Settings = field(default_factory=dict)  # Those that differ from their defaults.
    source: str | None = field(default=None, compare=False)  # As in "mybot.py:name".

    @property
    def name(self) -> str:
        return self.function_name + self._in_brackets

    @property
    def identity(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "function": self.function_name,
            "digest": self.digest,
            "parameters": self.defaults | self.parameters,
        }

    @property
    def spec(self) -> str | None:
        return self.source and self.source + self._in_brackets

    @property
    def options(self) -> tuple[Option, ...]:
        """The parameters that are numbers or switches."""
        numbers = {n: v for n, v in self.defaults.items() if not isinstance(v, str)}
        return tuple(_option(name, default) for name, default in numbers.items())

    @property
    def _in_brackets(self) -> str:
        changed = [
            f"{name}={value if isinstance(value, str) else spelled(value)}"
            for name, value in self.parameters.items()
        ]
        return f"({','.join(changed)})" if changed else ""

    def with_parameters(self, given: Mapping[str, object]) -> "OwnBot":
        """The same code with other parameters. Other numbers need no new compile."""
        values = self.defaults | self.parameters
        for typed, value in given.items():
            kind = f"{self.function_name} parameter"
            name = typed if typed in values else known_name(kind, typed, values)
            values[name] = _read_parameter(name, self.defaults[name], value)
        changed = {name: value for name, value in values.items() if value != self.defaults[name]}
        return replace(self, parameters=changed)

    def record(self, game: Game) -> Array:
        key = game, f"{self.digest} {self.defaults | self.parameters}"
        with _compiling:
            if key not in _records:
                _records[key] = self._load(game)
        return _records[key].copy()

    def _load(self, game: Game) -> Array:
        values = self.defaults | self.parameters
        texts = {name: value for name, value in values.items() if isinstance(value, str)}
        fields = {name: _FIELDS[type(v)] for name, v in values.items() if name not in texts}
        numbers = np.array(tuple(values[name] for name in fields), layout(**fields))
        plain = functools.partial(PlainBot(self._function(), game).choose, values)
        record = blank(LoadedBot)
        record["memory_words"] = MEMORY_SIZE
        words = record["parameters"]["words"]
        if compiled := self._compiled(game, numbers.dtype, texts):
            record["address"] = compiled.entry.address
            words.view("u1")[: numbers.nbytes] = list(numbers.tobytes())
            with compiled.on_trial():
                difference = first_difference(game, record, compiled.entry, plain)
            if difference is None:
                return record
            code = self._function().__code__
            where = code.co_filename, code.co_firstlineno
            self._say_it_is_plain(located(f"in a trial game, {difference}", *where))
        _callbacks.append(plain)
        record["address"], words[0] = calling_back(game.engine).address, id(plain)
        return record

    def _function(self) -> FunctionType:
        # Unpickling at home would overwrite the methods of the user's classes with copies.
        return _snapshots.get(self.digest) or cloudpickle.loads(self.pickled)

    def _compiled(self, game: Game, numbers: Any, texts: dict[str, str]) -> CompiledBot | None:
        key = game, f"{self.digest} {texts}"
        if key not in _compiled:
            try:
                _compiled[key] = CompiledBot(self._function(), numbers, texts, game)
            except NotCompiledError as error:
                _compiled[key] = None
                self._say_it_is_plain(str(error))
        return _compiled[key]

    def _say_it_is_plain(self, why: str) -> None:
        say(
            f"{self.function_name} runs as plain Python, which plays the same games about a"
            f" thousand times slower and is fastest with one job. It is not compiled because {why}."
        )


def _option(name: str, default: Any) -> Option:
    return Option(name, default, "", -_LARGEST, _LARGEST)


def _read_parameter(name: str, default: Any, given: object) -> Any:
    if not isinstance(default, str):
        return _option(name, default).read(given, 0)
    if not isinstance(given, str):
        raise InputError(f"{name} must be text, as its default is, not {shown(given)}.")
    return given.strip("'\"")


def _defaults(function: FunctionType, name: str) -> Settings:
    signature = inspect.signature(function)
    try:
        signature.bind("view")
    except TypeError:
        raise InputError(
            f"{name}{signature} can't be a bot. A bot takes the view, and any other argument has a"
            f" default: def {name}(view, patience=3)."
        ) from None
    defaults = {}
    for one in list(signature.parameters.values())[1:]:
        default = one.default.item() if isinstance(one.default, np.generic) else one.default
        if type(default) in (*_FIELDS, str) and one.kind is not one.POSITIONAL_ONLY:
            defaults[one.name] = default
    if len(defaults) > MAX_PARAMETERS:
        raise InputError(
            f"{name} has {len(defaults)} parameters, and a bot may have {MAX_PARAMETERS}."
            " Keep the others in a global."
        )
    return defaults


def own_bot(given: Callable[..., Any], parameters: Mapping[str, object]) -> OwnBot:
    """The function as it stands now. `functools.partial` gives it parameters."""
    if isinstance(given, functools.partial) and not given.args:
        return own_bot(given.func, given.keywords).with_parameters(parameters)
    function = without_numba(given)
    if not isinstance(function, FunctionType):
        raise InputError(
            f"{shown(given)} is not a plain function. Write a bot as def my_bot(view), and give it"
            " parameters by name: functools.partial(my_bot, patience=3)."
        )
    name = function.__name__.strip("<>")
    defaults = _defaults(function, name)
    try:
        snapshot = Snapshot().copy_of(function)
        bot = OwnBot(name, digest_of(snapshot), pickled(snapshot), defaults)
    except UnrepeatableError as error:
        raise InputError(f"{name} can't be a bot: {error}") from None
    except Exception as error:  # Copying runs the hooks of whatever objects the bot uses.
        raise InputError(
            f"{name} can't be a bot: it uses something that can't be copied ({error})."
            " Let it use only numbers, text, lists, arrays and other functions from outside."
        ) from error
    KNOWN[bot.digest], _snapshots[bot.digest] = bot, snapshot
    return bot.with_parameters(parameters)
