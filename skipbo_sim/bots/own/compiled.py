"""A user's bot as machine code, which hands to Python any move that it can't make exactly."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

import numpy as np

from skipbo_sim.bots.own.compiled_view import NOT_LISTED, compiled_types
from skipbo_sim.bots.own.plain import PlainBot, record_at
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import MEMORY_SIZE, ViewData
from skipbo_sim.engine.streams import Stream
from skipbo_sim.native.calls import call_python
from skipbo_sim.native.memory import copy_record, read_as, scratch
from skipbo_sim.native.records import Layout, layout
from skipbo_sim.native.user_code.bytecode import constant_index, instructions
from skipbo_sim.native.user_code.compiling import CompiledFunction
from skipbo_sim.native.user_code.opaque import unwrap, wrap
from skipbo_sim.native.user_code.snapshot import Snapshot
from skipbo_sim.support.messages import say


class CompiledBot:
    """It reads the parameters in `numbers` from its record. Raises NotCompiledError."""

    def __init__(
        self, function: FunctionType, numbers: Layout, texts: dict[str, str], game: Game
    ) -> None:
        self._game, self._numbers, self._texts = game, numbers, texts
        self._name, self._plain = function.__name__.strip("<>"), PlainBot(function, game)
        self._saved_words = _memory_in_reach(function)
        self._hand_over = self._move_in_python  # Compiled code holds its address.
        self._is_quiet = False
        takes = game.engine.table, game.engine.hand, Agent
        move = compiled_types(game).move
        self._compiled = CompiledFunction(function, 1, numbers, texts, move, self._entry, takes)
        self.entry = self._compiled.entry

    @contextmanager
    def on_trial(self) -> Iterator[None]:
        """Keep the note on moves in Python for real games, since a trial prints nothing."""
        was_quiet, self._is_quiet = self._is_quiet, True
        try:
            yield
        finally:
            self._is_quiet = was_quiet

    def _entry(self, call: Any) -> Callable[..., int]:
        view_type, listing = compiled_types(self._game).view, self._game.schema.listing
        numbers, hand_over = self._numbers, id(self._hand_over)
        in_reach = layout(words=(np.int64, max(1, self._saved_words)))

        def choose(table: Any, hand: Any, agent: Agent) -> int:
            legal, stream, memory = scratch(listing), scratch(Stream), scratch(in_reach)
            legal.count = NOT_LISTED
            copy_record(stream, agent.stream)
            copy_record(memory, read_as(agent.memory, in_reach))
            seat: Any = np.int64(table.seat)
            view = wrap(view_type, (ViewData(table, hand, agent, seat), legal))
            try:
                move = call(read_as(agent.bot.parameters, numbers), view)
                if move is not None:
                    return unwrap(move)
            except Exception:
                pass
            copy_record(agent.stream, stream)
            copy_record(read_as(agent.memory, in_reach), memory)
            return call_python(hand_over, (table, hand, agent))

        return choose

    def _move_in_python(self, table_at: int, hand_at: int, agent_at: int) -> int:
        words = record_at(agent_at, Agent.dtype)["bot"]["parameters"]["words"]
        given = np.ndarray((), self._numbers, words.tobytes()).item()
        parameters = dict(zip(self._numbers.names or (), given, strict=True)) | self._texts
        move = self._plain.choose(parameters, table_at, hand_at, agent_at)
        if not self._is_quiet:
            self._is_quiet = True
            say(
                f"{self._name} makes some moves as plain Python, which is about a thousand times"
                f" slower, because {self._compiled.why_it_gave_up()}."
            )
        return move


def _memory_in_reach(function: FunctionType) -> int:
    """How many words of view.memory a move may change. They are saved before each one."""
    copier, reach = Snapshot(), 0
    copier.copy_of(function)
    for code in copier.codes:
        steps = instructions(code)
        for n, step in enumerate(steps):
            if step.opname == "LOAD_ATTR" and step.argval == "memory":
                index = constant_index(steps[n + 1 : n + 3])
                reach = max(reach, MEMORY_SIZE if index is None or index < 0 else index + 1)
    return min(reach, MEMORY_SIZE)
