"""A user's bot as machine code."""

from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from skipbo_sim.bots.own.compiled_view import NOT_LISTED, compiled_types
from skipbo_sim.bots.own.plain import not_a_move
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import ViewData
from skipbo_sim.native.jit import Entry
from skipbo_sim.native.memory import read_as, scratch
from skipbo_sim.native.records import Layout
from skipbo_sim.native.user_code.compiling import compile_user_function
from skipbo_sim.native.user_code.opaque import unwrap, wrap


def compile_bot(
    function: FunctionType, numbers: Layout, texts: dict[str, str], game: Game
) -> Entry:
    """The bot, which reads the parameters in `numbers` from its record."""
    kinds, listing = compiled_types(game), game.schema.listing
    view_type, gave_none = kinds.view, not_a_move("None")

    def make_entry(call: Any) -> Callable[..., int]:
        def choose(table: Any, hand: Any, agent: Agent) -> int:
            legal = scratch(listing)
            legal.count = NOT_LISTED
            seat: Any = np.int64(table.seat)
            view = wrap(view_type, (ViewData(table, hand, agent, seat), legal))
            move = call((view,), read_as(agent.bot.parameters, numbers))
            if move is None:
                raise TypeError(gave_none)
            return unwrap(move)

        return choose

    takes = game.engine.table, game.engine.hand, Agent
    return compile_user_function(function, numbers, texts, kinds.move, make_entry, *takes)
