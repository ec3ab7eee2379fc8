"""A game's view and moves as a compiled bot holds them, built from the game's schema.

The view is opaque and all that it gives is a copy, so a bot has no way to write to the game.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic, overload_attribute, overload_method

from skipbo_sim.bots.own.opaque import (
    GLUE,
    MovesType,
    MoveType,
    is_move,
    new_opaque,
    unwrap,
    wrap,
)
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import MEMORY_SIZE, Gives, Member, ViewData
from skipbo_sim.native.calls import call_at
from skipbo_sim.native.memory import scratch
from skipbo_sim.support.options import Option

NOT_LISTED = -1  # The count of the legal moves until the bot first asks for them.

_CASTS = {int: np.int64, bool: np.bool_, float: np.float64}

# What each kind of member does with its `data`, `legal` and `numbers`. Numba needs a function with
# the member's own argument names and defaults, which only source text can give.
_BODIES = {
    Gives.VALUE: "return cast(function(data, *numbers))",
    Gives.LIST: """out = scratch(listing)
    return [np.int64(out.values[n]) for n in range(call(data, out, numbers))]""",
    Gives.MOVE: """code = call(data, legal, numbers)
    return None if code == no_move else wrap(move_type, code)""",
    Gives.MOVES: """if legal.count == NOT_LISTED:
        call(data, legal, numbers)
    return wrap(moves_type, legal)""",
}


class CompiledTypes:
    def __init__(self, game: Game) -> None:
        self._schema = schema = game.schema
        table, listing = from_dtype(game.engine.table), from_dtype(schema.listing)
        data = types.NamedTuple(
            [table, from_dtype(game.engine.hand), from_dtype(Agent.dtype), types.int64], ViewData
        )
        self.view = new_opaque(f"{game.name} view", types.Tuple([data, listing]))
        self.move = new_opaque(f"{game.name} move", types.int64, MoveType)
        self._moves = MovesType(self.move, listing)
        rules = new_opaque(f"{game.name} rules", table)

        _attribute(self.view, "rules", lambda view: wrap(rules, unwrap(view)[0].table))
        _attribute(self.view, "memory", _memory)
        for option in game.options:
            _attribute(rules, option.name, _rule_reader(option))
        for member in schema.of_move.values():
            _attribute(self.move, member.name, _move_reader(member))
        for member in schema.of_view.values():
            declare = overload_attribute if member.is_attribute else overload_method
            declare(type(self.view), member.name, jit_options=GLUE)(self._typer(member))

    def _typer(self, member: Member) -> Callable[..., Any]:
        schema, names = self._schema, list(member.signature.parameters)
        arguments = ", ".join(["view", *map(str, member.signature.parameters.values())])
        numbers = "".join("unwrap(move), " if n == "move" else f"np.int64({n}), " for n in names)
        space = {
            **{"np": np, "scratch": scratch, "wrap": wrap, "unwrap": unwrap, "fits": _fits},
            **{"move_type": self.move, "moves_type": self._moves, "NOT_LISTED": NOT_LISTED},
            **{"listing": schema.listing, "no_move": schema.no_move},
            **{"function": member.function, "cast": _CASTS.get(member.kind)},
            "call": _call_by_address(self._schema, member),
            "__name__": __name__,
        }
        source = f"""
def read({arguments}):
    data, legal = unwrap(view)
    numbers = ({numbers})
    {_BODIES[member.gives]}
def typer({arguments}):
    return read if fits(dict({", ".join(f"{name}={name}" for name in names)})) else None"""
        exec(source, space)
        return space["typer"]


@functools.cache
def compiled_types(game: Game) -> CompiledTypes:
    return CompiledTypes(game)


def _fits(arguments: dict[str, Any]) -> bool:
    whole = types.Integer, types.Boolean, types.Omitted, int
    return all(
        is_move(kind) if name == "move" else isinstance(kind, whole)
        for name, kind in arguments.items()
    )


def _call_by_address(schema: Any, member: Member) -> Any:
    """Large members run the machine code that is kept on disk, so a bot compiles in a moment."""

    @intrinsic
    def call(_: Any, data: Any, out: Any, numbers: Any) -> Any:
        address, takes = schema.entry(member).address, (*data, out, numbers)

        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            values = [*cgutils.unpack_tuple(builder, args[0]), *args[1:]]
            return call_at(context, builder, cgutils.intp_t(address), takes, values)

        return types.int64(data, out, numbers), build

    return call


def _attribute(owner: Any, name: str, read: Callable[[Any], Any]) -> None:
    overload_attribute(type(owner), name, jit_options=GLUE, strict=False)(lambda thing: read)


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
