"""Bots that know nothing of house rules: a forbidden move is replaced, and that is counted."""

import functools
from typing import Any

import numpy as np

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import LEGAL, Engine
from skipbo_sim.engine.referee import FORBIDDEN, Referee
from skipbo_sim.house.engine import is_allowed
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
    def fall_back(table: Any, hand: Any, agent: Agent) -> int:
        agent.fallbacks += 1
        agent.followed.size = 0
        moves, best = scratch(listing).moves, 0
        for place in range(list_moves(table, hand, moves)):
            if preference(int64(moves[place])) > preference(int64(moves[best])):
                best = place
        return int64(moves[best])

    def obey(table: Any, hand: Any, agent: Agent) -> int:
        move = call_entry(agent.bot.own_address, (table, hand, agent))
        if not is_built_in:  # Any other fault is the bot's own, and stops the run.
            return fall_back(table, hand, agent) if fault(table, hand, move) == FORBIDDEN else move
        if not agent.bot.memory_words:
            return move if is_allowed(table, hand, move) else fall_back(table, hand, agent)
        # It follows a plan, which a reaction or a new price may have overtaken.
        for is_new_plan in (False, True):
            if is_new_plan:
                move = call_entry(agent.bot.own_address, (table, hand, agent))
            if fault(table, hand, move) == LEGAL:
                return move
            for word in range(agent.bot.memory_words):
                agent.memory.words[word] = 0
        return fall_back(table, hand, agent)

    return entry(obey, engine.table, engine.hand, Agent)
