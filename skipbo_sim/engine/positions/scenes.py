"""The scene of a position: with every hand for a State, and with one for a View."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from skipbo_sim.engine.events import Event
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.picture import picture
from skipbo_sim.engine.scene import Scene
from skipbo_sim.engine.words import status_line
from skipbo_sim.native.records import plain, unpack

if TYPE_CHECKING:
    from skipbo_sim.engine.positions.state import State
    from skipbo_sim.engine.positions.view import View


def _what_shows(position: "State | View") -> tuple[Game, Any, Mapping[int, Any]]:
    from skipbo_sim.engine.positions.view import View  # Which imports this module.

    game = position._game
    if isinstance(position, View):
        hand = unpack(game.engine.hand, position._hand)
        return game, unpack(game.engine.table, position._table), {position.seat - 1: hand}
    hands = plain(position._fields["hands"][: position.players])
    return game, plain(position._fields["table"]), dict(enumerate(hands))


def scene_of(position: "State | View") -> tuple[Scene, Any]:
    """The scene, and the unpacked table that it was made from."""
    game, table, hands = _what_shows(position)
    events = np.frombuffer(position._events or b"", Event.dtype)
    return game.scenery.scene(table, hands, events), table


def picture_of(position: "State | View") -> str:
    scene, table = scene_of(position)
    return picture(scene, status_line(table), table.winner if table.over else table.seat)
