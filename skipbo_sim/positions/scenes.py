"""The scene of a position: with every hand for a State, and with one for a View."""

from typing import Any

import numpy as np

from skipbo_sim.engine.events import Event
from skipbo_sim.engine.game import status_line
from skipbo_sim.scenes.picture import picture
from skipbo_sim.scenes.scene import Scene


def scene_of(position: Any) -> tuple[Scene, Any]:
    """The scene, and the unpacked table that it was made from."""
    table, hands = position._what_shows()
    events = np.frombuffer(position._events or b"", Event.dtype)
    return position._game.scenery.scene(table, hands, events), table


def picture_of(position: Any) -> str:
    scene, table = scene_of(position)
    return picture(scene, status_line(table), table.winner if table.over else table.seat)
