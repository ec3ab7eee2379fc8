"""A bot whose moves come from a Python function, for the compiled loop to call like any other."""

import functools
from collections.abc import Callable
from typing import Any

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import Engine
from skipbo_sim.native.calls import call_python
from skipbo_sim.native.jit import Entry, entry

# Given the addresses of the table, the hand and the agent, it returns the move.
Callback = Callable[[int, int, int], int]


@functools.cache
def calling_back(engine: Engine) -> Entry:
    """The bot. Its first parameter is the `id` of a Callback, which must be kept alive."""

    def call_back(table: Any, hand: Any, agent: Agent) -> int:
        return call_python(agent.bot.parameters.words[0], (table, hand, agent))

    return entry(call_back, engine.table, engine.hand, Agent)
