"""Bots that know nothing of house rules: a forbidden move is replaced, and that is counted."""

import functools
from typing import Any

import numpy as np

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import LEGAL, Engine
from skipbo_sim.engine.house import FORBIDDEN, Referee
from skipbo_sim.native.bits import int64
from skipbo_sim.native.calls import call_entry
from skipbo_sim.native.jit import Entry, compiled, entry
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import layout


@functools.cache
def obeying(engine: Engine, referee: Referee, is_built_in: bool) -> Entry:
    """A bot that asks the one at its `own_address`. The engine is that under house rules."""
    fault, list_moves, preference = engine.fault, engine.list_moves, referee.preference
    listing = layout(moves=(np.int32, engine.max_moves))

    @compiled
    def preferred_move(table: Any, hand: Any) -> int:
        moves, best = scratch(listing).moves, 0
        for place in range(list_moves(table, hand, moves)):
            if preference(int64(moves[place])) > preference(int64(moves[best])):
                best = place
        return int64(moves[best])

    def obey(table: Any, hand: Any, agent: Agent) -> int:
        # A built-in bot may be following a plan that the rules have since overtaken.
        for _ in range(2 if is_built_in and agent.bot.memory_words else 1):
            move = call_entry(agent.bot.own_address, (table, hand, agent))
            broken = fault(table, hand, move)
            if broken == LEGAL or not (is_built_in or broken == FORBIDDEN):
                return move
            for word in range(agent.bot.memory_words * is_built_in):
                agent.memory.words[word] = 0
        agent.fallbacks += 1
        agent.followed.size = 0
        return preferred_move(table, hand)

    return entry(obey, engine.table, engine.hand, Agent)
