"""Making house rules ready to be called by the compiled game."""

import ctypes
import functools
import hashlib
import threading
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from skipbo_sim.bots.own.plain import record_at
from skipbo_sim.engine.contract import Engine
from skipbo_sim.engine.game import Game, UsersRules
from skipbo_sim.engine.referee import Call, HouseCode, Referee
from skipbo_sim.house.compiled import compiled_rule
from skipbo_sim.house.engine import stepping
from skipbo_sim.house.plain import PlainRule
from skipbo_sim.house.reading import HouseRules
from skipbo_sim.house.signatures import Stage, stage_of
from skipbo_sim.native.calls import call_python
from skipbo_sim.native.jit import Entry, entry
from skipbo_sim.native.records import Layout, blank
from skipbo_sim.native.registry import register
from skipbo_sim.native.user_code.reasons import NotCompiledError
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.messages import say, say_once

_ANSWERS_ON_TRIAL = 300  # So many come from both forms, before the compiled one is trusted.

# Compiled code holds bare addresses of all this, so it is kept for the life of the process.
_loaded: dict[int, list[Any]] = {}
_loading = threading.Lock()


@functools.cache
def _calling_back(engine: Engine) -> Entry:
    def call_back(table: Any, hand: Any, call: Call) -> int:
        return call_python(call.callback, (table, hand, call))

    return entry(call_back, engine.table, engine.hand, Call)


class _LoadedRule:
    """One function. It starts as Python, with its compiled form on trial beside it."""

    def __init__(self, stage: Stage, name: str, function: FunctionType, code: Array) -> None:
        self.plain, self._stage = PlainRule(stage, name, function), stage
        self._record = code["functions"][self.plain.role.number]
        self._left_on_trial, self._callbacks = _ANSWERS_ON_TRIAL, list[object]()
        self.is_plain = False
        self._use(self._both_forms, _calling_back(stage.game.engine))
        try:
            self._compiled = compiled_rule(stage, self.plain.role, function)
        except NotCompiledError as error:
            self._give_up(str(error))

    def _use(self, callback: Callable[[int, int, int], int], code: Entry) -> None:
        """Other threads may be calling the last one, or pair it with the new code."""
        self._callbacks.append(callback)
        self._record["address"], self._record["callback"] = code.address, id(callback)

    def _give_up(self, why: str) -> None:
        self.is_plain = True
        self._use(self.plain.respond, _calling_back(self._stage.game.engine))
        say(
            f"The house rule `{self.plain.name}` runs as plain Python, which plays the same games"
            f" about a thousand times slower. It is not compiled because {why}."
        )

    def _hand_over(self, table_at: int, hand_at: int, call_at: int) -> int:
        self.plain.respond(table_at, hand_at, call_at)
        say_once(
            f"The house rule `{self.plain.name}` sometimes runs as plain Python, which is about a"
            f" thousand times slower, because {self._compiled.why_it_gave_up()}."
        )
        return 0

    def _both_forms(self, table_at: int, hand_at: int, call_at: int) -> int:
        engine, call = self._stage.game.engine, record_at(call_at, Call.dtype)
        out, count, respond = int(call["out"]), int(call["count"]), self.plain.respond
        size = self._stage.listening.itemsize if self.plain.role.is_reaction else 4 * count
        before = ctypes.string_at(out, size)
        call["callback"] = id(respond)
        table, hand = _in_place(table_at, engine.table), _in_place(hand_at, engine.hand)
        self._compiled.entry.call(table, hand, call)
        compiled = ctypes.string_at(out, size)
        ctypes.memmove(out, before, size)
        respond(table_at, hand_at, call_at)
        with _loading:
            if self._left_on_trial > 0 and compiled != ctypes.string_at(out, size):
                self._left_on_trial = 0
                self._give_up("compiled, it gave another result than in Python")
            elif 0 < self._left_on_trial <= count:
                self._use(self._hand_over, self._compiled.entry)
            self._left_on_trial -= count
        return 0


def _in_place(address: int, kind: Layout) -> Array:
    return np.ctypeslib.as_array((ctypes.c_uint8 * kind.itemsize).from_address(address))


def _key_of(game: Game, rules: UsersRules) -> int:
    digest = hashlib.sha256(f"{game.name} {rules.digest}".encode()).digest()
    return int.from_bytes(digest[:7]) + 1


def has_plain_rule(game: Game) -> bool:
    """Whether a house rule of the game has been loaded, and runs as plain Python."""
    kept = game.house_rules and _loaded.get(_key_of(game, game.house_rules))
    return bool(kept and any(rule.is_plain for rule in kept[1].values()))


def load(base: Game, referee: Referee, rules: HouseRules) -> int:
    """Compiles them if need be, and returns their key for `table.house`."""
    key = _key_of(base, rules)
    if key not in _loaded:
        stage, code = stage_of(base, referee), blank(HouseCode)
        functions = stage.cast(rules.functions(), rules.name)
        with _loading:
            if key not in _loaded:
                loaded = {n: _LoadedRule(stage, n, one, code) for n, one in functions.items()}
                dead_end = "allows" in loaded and loaded["allows"].plain.explain_dead_end
                code["step"], code["dead_end"] = (
                    stepping(base.engine, referee).address,
                    id(dead_end),
                )
                heard = {stage.roles[name].about for name in functions}
                code["unheard"] = sum(1 << kind for kind in base.events if kind not in heard)
                register(key, code.ctypes.data)
                _loaded[key] = [code, loaded, dead_end]
    return key
