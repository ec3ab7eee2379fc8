"""A real table, as a position file or the browser's editor describes it."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.games import DEFAULT_GAME, find_game
from skipbo_sim.positions.state import State, View, sampled_world
from skipbo_sim.support.errors import InputError, plain_name, shown
from skipbo_sim.support.files import read_toml
from skipbo_sim.support.options import whole_number


def _view_in(fields: Mapping[str, Any], house_rules: object) -> View:
    if not isinstance(fields, Mapping):
        raise InputError(f"A position is a table of fields, not {shown(fields)}.")
    fields = dict(fields)
    named = next((name for name in fields if plain_name(name) == "game"), "game")
    if "house_rules" in map(plain_name, fields):
        raise InputError(
            "A position never names code to run. Take house_rules out of it, and give the file to"
            " the command: --house-rules myrules.py."
        )
    game = find_game(fields.pop(named, DEFAULT_GAME), house_rules)
    return State(game, game.read_position(fields).tobytes()).view(1)


def position_of(fields: Mapping[str, Any], house_rules: object = None) -> State:
    """Seat 1 is to move. All that it can't see is dealt at random, the same way each time."""
    return _view_in(fields, house_rules).imagine()


def read_position(position: Any, seed: int = 0, *, house_rules: Any = None) -> State:
    """A whole game that fits a position file, or a dict of its fields. Seat 1 is to move.

    All that it can't see is dealt at random, by the `seed`.
    """
    seed = whole_number("seed", seed, 0, MAX_SEED)
    is_path = isinstance(position, str | PathLike)
    fields = read_toml(position, "position file") if is_path else position
    return sampled_world(_view_in(fields, house_rules), seed)
