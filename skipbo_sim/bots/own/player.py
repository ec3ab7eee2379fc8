"""A user's function as a Player."""

import functools
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from types import FunctionType
from typing import Any

import cloudpickle

from skipbo_sim.bots.own.compiled import CompiledBot
from skipbo_sim.bots.own.defaults import Defaults, defaults_of, shortened, with_the_rest_fixed
from skipbo_sim.bots.own.plain import Callback, PlainBot, calling_back
from skipbo_sim.bots.own.trial import first_difference
from skipbo_sim.engine.agents import LoadedBot
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import MEMORY_SIZE
from skipbo_sim.native.records import blank
from skipbo_sim.native.user_code.digest import UnrepeatableError, digest_of, wording_of
from skipbo_sim.native.user_code.reasons import NotCompiledError, declined
from skipbo_sim.native.user_code.snapshot import Snapshot, pickled, without_numba
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError, shown
from skipbo_sim.support.messages import say
from skipbo_sim.support.options import Settings, spelled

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
    defaults: Defaults = field(compare=False)
    wording: tuple[set[str], set[str]] = field(repr=False, compare=False)  # Names and texts.
    # Those that differ from their defaults. A table's are its cells, such as "weights[2]".
    parameters: Settings = field(default_factory=dict)
    source: str | None = field(default=None, compare=False)  # As in "mybot.py:name".

    @property
    def name(self) -> str:
        return self.function_name + _in_brackets(shortened(self.parameters))

    @property
    def identity(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "function": self.function_name,
            "digest": self.digest,
            "parameters": self.defaults.single | self.parameters,
        }

    @property
    def spec(self) -> str | None:
        return self.source and self.source + _in_brackets(self.parameters)

    @property
    def arguments(self) -> dict[str, Any]:
        """Every parameter as the function takes it."""
        return self.defaults.arguments(self.parameters)

    def with_parameters(self, given: Mapping[str, object]) -> "OwnBot":
        """The same code with other parameters. Other numbers need no new compile."""
        values = self.parameters | self.defaults.read(given, self.function_name)
        return replace(self, parameters=self.defaults.changed(values))

    def record(self, game: Game) -> Array:
        key = game, f"{self.digest} {self.parameters}"
        with _compiling:
            if key not in _records:
                _records[key] = self._load(game)
        return game.held_to_its_rules(_records[key].copy(), is_built_in=False)

    def is_plain(self, game: Game) -> bool:
        """Whether it has been loaded, and could not be compiled."""
        return _compiled.get(self._key_of_code(game), True) is None

    def _key_of_code(self, game: Game) -> tuple[Game, str]:
        texts = [one for one in self.arguments.values() if isinstance(one, str)]
        return game, f"{self.digest} {texts}"

    def _load(self, game: Game) -> Array:
        function, arguments = self._function(), self.arguments
        plain = PlainBot(function, arguments, game).choose
        key = self._key_of_code(game)
        if key not in _compiled:
            try:
                _compiled[key] = _compiled_and_tried(function, arguments, game, plain)
            except NotCompiledError as error:
                _compiled[key] = None
                self._say_it_is_plain(str(error))
        if compiled := _compiled[key]:
            return compiled.record(arguments, plain)
        _callbacks.append(plain)
        record = blank(LoadedBot)
        record["address"], record["memory_words"] = calling_back(game.engine).address, MEMORY_SIZE
        record["parameters"]["words"][0] = id(plain)
        record["reads_log"] = True  # It costs next to nothing at Python's speed.
        return record

    def _function(self) -> FunctionType:
        # In the process that pickled it, unpickling would overwrite the user's classes' methods.
        return _snapshots.get(self.digest) or cloudpickle.loads(self.pickled)

    def _say_it_is_plain(self, why: str) -> None:
        say(
            f"{self.function_name} runs as plain Python, which plays the same games a few"
            f" hundred times slower. It is not compiled because {why}."
        )


def _compiled_and_tried(
    function: FunctionType, arguments: dict[str, Any], game: Game, plain: Callback
) -> CompiledBot:
    compiled, code = CompiledBot(function, arguments, game), function.__code__
    with compiled.on_trial():
        record = compiled.record(arguments, plain)
        difference = first_difference(game, record, compiled.entry, plain)
    if difference:
        raise declined(f"in a trial game, {difference}", code.co_filename, code.co_firstlineno)
    return compiled


def _in_brackets(parameters: Settings) -> str:
    changed = [
        f"{name}={value if isinstance(value, str) else spelled(value)}"
        for name, value in parameters.items()
    ]
    return f"({','.join(changed)})" if changed else ""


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
    function, parameters = with_the_rest_fixed(function, parameters)
    defaults = defaults_of(function, name)
    try:
        snapshot = Snapshot().copy_of(function)
        bot = OwnBot(name, digest_of(snapshot), pickled(snapshot), defaults, wording_of(snapshot))
    except UnrepeatableError as error:
        raise InputError(f"{name} can't be a bot: {error}") from None
    except Exception as error:  # Copying runs the hooks of whatever objects the bot uses.
        raise InputError(
            f"{name} can't be a bot: it uses something that can't be copied ({error})."
            " Let it use only numbers, text, lists, arrays and other functions from outside."
        ) from error
    KNOWN[bot.digest], _snapshots[bot.digest] = bot, snapshot
    return bot.with_parameters(parameters)
