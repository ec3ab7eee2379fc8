"""A user's bot as machine code."""

import dis
import re
import warnings
from types import FunctionType, ModuleType
from typing import Any

import numba
from numba import types
from numba.core.errors import NumbaWarning

from skipbo_sim.bots.own.compiled_view import NOT_LISTED, compiled_types
from skipbo_sim.bots.own.opaque import GLUE, is_move, unwrap, wrap
from skipbo_sim.bots.own.pipeline import MISSING_BUILTINS, BotCompiler
from skipbo_sim.bots.own.plain import not_a_move
from skipbo_sim.bots.own.snapshot import CACHED, Snapshot, instructions
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import ViewData
from skipbo_sim.native.jit import Entry
from skipbo_sim.native.memory import read_as, scratch
from skipbo_sim.native.records import Layout
from skipbo_sim.support.arrays import Array

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_PLACE = re.compile(r'(?:File "|Raised from )(.+?)(?:", line | \((?=\d+\)$))(\d+)', re.MULTILINE)
# Numba's words for the usual reasons, and ours. The first that fits is used.
_REASONS = {
    r"yield in a closure": "it has a generator expression; write a list comprehension or a loop",
    r"Untyped global name '(\w+)'.*<class '(dict|set)'": (
        r"the global \1 is a \2; use numbers, lists or tuples"
    ),
    r"Untyped global name '(\w+)'": r"it uses \1, which compiled code can't",
    r"opcode \(IMPORT_NAME\)": "it imports inside a function; move the import to the top",
    r"opcode \(STORE_GLOBAL\)": "it changes a global",
    r"Dict(Type|\.\w+_type).* move": "it keeps moves in a dict; use a list, or max(moves, key=...)",
}
_PREAMBLE = ("Failed in ", "During:", "No implementation of function")


def _makes_text(step: dis.Instruction) -> bool:
    by_name = step.opname == "LOAD_GLOBAL" and step.argval in ("str", "repr")
    return by_name or step.opname.startswith("FORMAT_")


class _Compiling(Snapshot):
    def __init__(self) -> None:
        super().__init__()
        self._callers: list[FunctionType] = []

    def function(self, original: FunctionType) -> Any:
        if original in self._callers:
            raise TypeError(
                f"{original.__name__} calls itself, and compiled code can't stop that from"
                " crashing Python; write it as a loop"
            )
        if any(map(_makes_text, instructions(original.__code__))):
            # Numba would compile it, and turn a move or a float into "<object type:...>".
            raise TypeError(f"{original.__name__} makes text with str, repr or an f-string")
        self._callers.append(original)
        dispatcher = super().function(original)
        self._callers.pop()
        return dispatcher

    def finish(self, function: FunctionType) -> Any:
        function.__globals__.update(MISSING_BUILTINS)
        return numba.njit(boundscheck=True, pipeline_class=BotCompiler, **GLUE)(function)

    def value(self, value: Any, attributes: list[str], inside: tuple[ModuleType, ...] = ()) -> Any:
        if isinstance(value, CACHED):
            value = value.__wrapped__
        # Numba refuses a global list, but takes a tuple, and indexes it if its items are alike.
        if type(value) is list:
            value = tuple(map(float, value) if set(map(type, value)) == {int, float} else value)
        return super().value(value, attributes, inside)


def compile_bot(
    function: FunctionType, numbers: Layout, texts: dict[str, str], game: Game
) -> Entry:
    """The bot, which reads the parameters in `numbers` from its record. Raises if numba fails."""
    kinds, listing = compiled_types(game), game.schema.listing
    view_type, gave_none = kinds.view, not_a_move("None")
    bot = _Compiling().function(function)
    space = {"bot": bot, "__name__": __name__}
    keywords = "".join(f", {name}=given['{name}']" for name in numbers.names or ())
    keywords += "".join(f", {name}={text!r}" for name, text in texts.items())
    exec(f"def call(view, given): return bot(view{keywords})", space)
    call = numba.njit(inline="always")(space["call"])

    def choose(table: Array, hand: Array, agent: Agent) -> int:
        legal = scratch(listing)
        legal.count = NOT_LISTED
        view = wrap(view_type, (ViewData(table, hand, agent, numba.int64(table.seat)), legal))
        move = call(view, read_as(agent.bot.parameters, numbers))
        if move is None:
            raise TypeError(gave_none)
        return unwrap(move)

    records = tuple(map(numba.from_dtype, (game.engine.table, game.engine.hand, Agent.dtype)))
    try:
        with warnings.catch_warnings(action="ignore", category=NumbaWarning):
            dispatcher = numba.njit(types.int64(*records), no_cfunc_wrapper=True)(choose)
    finally:
        for signature in bot.nopython_signatures:
            if not is_move(signature.return_type):
                raise TypeError("it returns something other than a move from its view")
    return Entry(dispatcher.overloads[records])


def why_not_compiled(error: Exception) -> str:
    """The gist of one of numba's long messages, and the user's line that it is about."""
    text = _COLOURS.sub("", str(error))
    lines = [line.strip(" >") for line in text.splitlines()]
    gist = next((line for line in lines if line and not line.startswith(_PREAMBLE)), repr(error))
    if "No implementation of function" in text.partition(gist)[0]:
        gist = f"it does not support {gist}"
    usual = (
        found.expand(ours) for its, ours in _REASONS.items() if (found := re.search(its, text))
    )
    gist = next(usual, gist)
    place = _PLACE.search(text)
    where = f" ({place[1]}, line {place[2]})" if place and place[1] != "<string>" else ""
    return f"{gist[:200].rstrip('.:')}{where}"
