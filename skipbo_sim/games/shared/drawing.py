"""Drawing from a pile that is shuffled as it goes, so that cards never drawn cost nothing."""

from typing import Any

import numpy as np

from skipbo_sim.engine.chance import UNSEEN, comes_up
from skipbo_sim.engine.events import NONE
from skipbo_sim.engine.streams import below
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf


@inlined
def draw_from(cards: ArrayOf[int], state: Any, kind: int = UNSEEN, seat: int = NONE) -> int:
    """Any of the first `table.draw_size` cards. The last one fills its place (Fisher-Yates).

    If somebody sees the card, `kind` is that of the event which tells of it.
    """
    last = state.table.draw_size - 1
    place = below(state.card_stream, last + 1)
    card = cards[place]
    comes_up(state, kind, card, seat)
    cards[place] = cards[np.uint16(last)]
    state.table.draw_size = last
    return card
