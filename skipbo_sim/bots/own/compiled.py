"""A user's bot as machine code, which hands to Python any move that it can't make exactly."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from skipbo_sim.bots.own.compiled_view import Askable, judges_of, start_workspace, workspace_of
from skipbo_sim.bots.own.compiled_world import compiled_types
from skipbo_sim.bots.own.plain import Callback, record_at
from skipbo_sim.engine.agents import Agent, LoadedBot
from skipbo_sim.engine.asking import following, reads_log
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import MEMORY_SIZE, ViewData
from skipbo_sim.engine.streams import Stream
from skipbo_sim.native.calls import call_python
from skipbo_sim.native.memory import copy_record, read_as, records_at, scratch
from skipbo_sim.native.records import blank, layout
from skipbo_sim.native.user_code.bytecode import constant_index, instructions, nested, texts_in
from skipbo_sim.native.user_code.compiling import CompiledFunction
from skipbo_sim.native.user_code.opaque import entry_caller, text_key, unwrap, wrap
from skipbo_sim.native.user_code.parameters import packed
from skipbo_sim.native.user_code.snapshot import Snapshot
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import InputError
from skipbo_sim.support.messages import say


class CompiledBot:
    """It serves for any other numbers in `parameters` too. Raises NotCompiledError."""

    def __init__(self, function: FunctionType, parameters: Mapping[str, Any], game: Game) -> None:
        self._game, self._name, self._is_quiet = game, function.__name__.strip("<>"), False
        parts = Snapshot()
        parts.copy_of(function)
        parts.value(list(parameters.values()), [])  # For the texts among them.
        names = {name for code in parts.codes for part in nested(code) for name in part.co_names}
        texts = parts.texts.union(*map(texts_in, parts.codes)) if "ask" in names else set()
        texts |= set(judges_of(game)) if "win_chance" in names else set()
        self._numbers, self._saved_words = packed(parameters).dtype, _memory_in_reach(parts.codes)

        # Compiled code holds bare addresses into these three.
        self._askable = _askable(game, texts)
        self._versions: dict[int, tuple[Array, Callback]] = {}
        self._hand_over = self._move_in_python

        imagines_by_log = "imagine" in names and game.engine.imagines_by_history
        asks_by_log = any(reads_log(int(one["address"])) for one in self._askable[:-1])
        self._reads_log = "history" in names or imagines_by_log or asks_by_log

        takes, move = (game.engine.table, game.engine.hand, Agent), compiled_types(game).move
        self._compiled = CompiledFunction(function, parameters, move, self._entry, takes)
        self.entry = self._compiled.entry

    def record(self, parameters: Mapping[str, Any], plain: Callback) -> Array:
        """Its LoadedBot with these parameters. `plain` is its Python form with the same ones."""
        numbers, record = packed(parameters), blank(LoadedBot)
        self._versions[numbers.ctypes.data] = numbers, plain
        record["address"], record["memory_words"] = self.entry.address, MEMORY_SIZE
        record["reads_log"], record["parameters"]["words"][0] = self._reads_log, numbers.ctypes.data
        return record

    @contextmanager
    def on_trial(self) -> Iterator[None]:
        """Keep the note on moves in Python for real games, since a trial prints nothing."""
        was_quiet, self._is_quiet = self._is_quiet, True
        try:
            yield
        finally:
            self._is_quiet = was_quiet

    def _entry(self, call: Any) -> Callable[..., int]:
        view_type, workspace_layout = compiled_types(self._game).view, workspace_of(self._game)
        numbers, hand_over = self._numbers, id(self._hand_over)
        askable, asks = self._askable.ctypes.data, len(self._askable) > 1
        in_reach, follow = layout(words=(np.int64, self._saved_words)), entry_caller(following)

        def choose(table: Any, hand: Any, agent: Agent) -> int:
            workspace, stream = scratch(workspace_layout), scratch(Stream)
            memory = scratch(in_reach)
            start_workspace(workspace, askable)
            copy_record(stream, agent.stream)
            copy_record(memory, read_as(agent.memory, in_reach))
            seat: Any = np.int64(table.seat)
            view = wrap(view_type, (ViewData(table, hand, agent, seat), workspace, ()))
            try:
                move = call(records_at(agent.bot.parameters.words[0], 1, numbers)[0], view)
                if move is not None:
                    code = unwrap(move)
                    return follow((agent, workspace.answers), (code,)) if asks else code
            except Exception:
                pass
            copy_record(agent.stream, stream)
            copy_record(read_as(agent.memory, in_reach), memory)
            return call_python(hand_over, (table, hand, agent))

        return choose

    def _move_in_python(self, table_at: int, hand_at: int, agent_at: int) -> int:
        _, plain = self._versions[record_at(agent_at, Agent.dtype)["bot"]["parameters"]["words"][0]]
        move = plain(table_at, hand_at, agent_at)
        if not self._is_quiet:
            self._is_quiet = True
            say(
                f"{self._name} makes some moves as plain Python, which is a few hundred times"
                f" slower, because {self._compiled.why_it_gave_up()}."
            )
        return move


def _askable(game: Game, texts: set[str]) -> Array:
    """Compiled code makes no texts, so the bot can ask only for those that it has."""
    bots = []
    for text in sorted(texts):
        with suppress(InputError):
            bots.append((text_key(text), game.load_bot(game, text)))
    return np.array([*bots, (0, 0)], Askable.dtype)


def _memory_in_reach(codes: list[CodeType]) -> int:
    """How many words of view.memory a move may change. They are saved before each one."""
    reach = 1
    for steps in map(instructions, codes):
        for n, step in enumerate(steps):
            if step.opname == "LOAD_ATTR" and step.argval == "memory":
                index = constant_index(steps[n + 1 : n + 3])
                reach = max(reach, MEMORY_SIZE if index is None or index < 0 else index + 1)
    return min(reach, MEMORY_SIZE)
