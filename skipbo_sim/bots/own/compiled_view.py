"""A game's view and moves as a compiled bot holds them, built from the game's schema.

The view is opaque and all that it gives is a copy, so a bot has no way to write to the game.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import MEMORY_SIZE, Gives, Member, ViewData
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.user_code.opaque import Opaque, entry_caller, glue, unwrap, wrap
from skipbo_sim.native.user_code.tokens import Token, Tokens
from skipbo_sim.support.options import Option

NOT_LISTED = -1  # The count of the legal moves until the bot first asks for them.

_CASTS = {int: np.int64, bool: np.bool_, float: np.float64}


class CompiledTypes:
    """A view holds a ViewData, and a listing for the legal moves."""

    def __init__(self, game: Game) -> None:
        self._schema = schema = game.schema
        fields: Any = game.engine.table, game.engine.hand, Agent, int
        self.view = Opaque.holding(f"{game.name} view", (ViewData(*fields), schema.listing))
        self.move = Token.holding(f"{game.name} move", int)
        self._moves = Tokens.listed_in(schema.listing, self.move)
        rules = Opaque.holding(f"{game.name} rules", game.engine.table)

        self.view.add_attribute("rules", lambda view: wrap(rules, unwrap(view)[0].table))
        self.view.add_attribute("memory", _memory, is_array=True)
        for option in game.options:
            rules.add_attribute(option.name, _rule_reader(option))
        for member in schema.of_move.values():
            self.move.add_attribute(member.name, _move_reader(member))
        for member in schema.of_view.values():
            read = self._view_reader(member)
            if member.is_attribute:
                self.view.add_attribute(member.name, _without_arguments(read))
            else:
                self.view.add_method(member.name, member.signature, read, {"move": self.move})

    def _view_reader(self, member: Member) -> Callable[[Any, Any], Any]:
        function, cast = member.function, _CASTS.get(member.kind, np.int64)
        listing, no_move = self._schema.listing, self._schema.no_move
        move_type, moves_type = self.move, self._moves
        call = entry_caller(lambda: self._schema.entry(member))

        def read_value(view: Any, numbers: Any) -> Any:
            return cast(function(unwrap(view)[0], *numbers))

        def read_list(view: Any, numbers: Any) -> Any:
            out = scratch(listing)
            return [np.int64(out.values[n]) for n in range(call(unwrap(view)[0], (out, numbers)))]

        def read_move(view: Any, numbers: Any) -> Any:
            data, legal = unwrap(view)
            code = call(data, (legal, numbers))
            return None if code == no_move else wrap(move_type, code)

        def read_moves(view: Any, numbers: Any) -> Any:
            data, legal = unwrap(view)
            if legal.count == NOT_LISTED:
                call(data, (legal, numbers))
            return wrap(moves_type, (legal, 0, 1, legal.count))

        return {
            Gives.VALUE: read_value,
            Gives.LIST: read_list,
            Gives.MOVE: read_move,
            Gives.MOVES: read_moves,
        }[member.gives]


@functools.cache
def compiled_types(game: Game) -> CompiledTypes:
    return CompiledTypes(game)


def _without_arguments(read: Callable[[Any, Any], Any]) -> Callable[[Any], Any]:
    compiled = glue(read)
    return lambda view: compiled(view, ())


def _memory(view: Any) -> Any:
    return unwrap(view)[0].agent.memory.words[:MEMORY_SIZE]


def _move_reader(member: Member) -> Callable[[Any], Any]:
    function, cast = member.function, _CASTS[member.kind]
    return lambda move: cast(function(unwrap(move)))


def _rule_reader(option: Option) -> Callable[[Any], Any]:
    name, choices = option.name, option.choices
    if choices:
        return lambda rules: choices[getattr(unwrap(rules).rules, name)]
    cast = _CASTS[type(option.default)]
    if option.per_seat:
        return lambda rules: [
            cast(value) for value in getattr(unwrap(rules).rules, name)[: unwrap(rules).players]
        ]
    return lambda rules: cast(getattr(unwrap(rules).rules, name))
