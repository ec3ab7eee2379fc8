"""A real table, as a position file or the browser's editor describes it."""

from collections.abc import Mapping
from typing import Any

from skipbo_sim.engine.positions.state import State
from skipbo_sim.games import DEFAULT_GAME, find_game
from skipbo_sim.support.errors import InputError, plain_name, shown


def position_of(fields: Mapping[str, Any]) -> State:
    """Seat 1 is to move. Only its view is given, so all that it can't see is made up."""
    if not isinstance(fields, Mapping):
        raise InputError(f"A position is a table of fields, not {shown(fields)}.")
    fields = dict(fields)
    named = next((name for name in fields if plain_name(name) == "game"), "game")
    game = find_game(fields.pop(named, DEFAULT_GAME))
    return State(game, game.read_position(fields).tobytes()).view(1).imagine()
