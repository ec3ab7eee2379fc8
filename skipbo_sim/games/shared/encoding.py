"""What a game declares, in its `encoding.py`, to be a learning environment.

Users' trained policies depend on the order of the parts and the actions: never change them. An
observation is the game's main parts, then those that all games share, then the game's details.
docs/environments.md says what each one means.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from skipbo_sim.engine.contract import BaseTable
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Float32, Layout
from skipbo_sim.native.stubs import never
from skipbo_sim.support.options import Settings

Number: TypeAlias = Float32
Numbers: TypeAlias = ArrayOf[Number]


@dataclass(frozen=True, eq=False)
class Encoding:
    observation: Layout  # The main parts: a record of Number and Numbers.
    # (table, hand, seat, observation), compiled: write what the seat sees into a record of zeros.
    # It is handed no more than a bot is, so it can't show what is hidden.
    observe: Callable[[Any, Any, int, Any], None]
    # The same for the rest of what lies open, so that no two positions look alike.
    details: Layout
    observe_details: Callable[[Any, Any, int, Any], None]
    actions: tuple[str, ...]
    # (move): the actions that make it, in order. Of two moves that are legal at once, neither's
    # actions may be the start of the other's, or the same.
    actions_of: Callable[[int], tuple[str, ...]]
    # (table), compiled: whether the game's own rules have ended it because nobody can play on.
    is_dead: Callable[[Any], bool] = never
    # (rules): a longer encoding, if these rules have more to show or to choose from than fits here.
    wider: Callable[[Settings], "Encoding | None"] = lambda rules: None


@inlined
def seat_from(table: BaseTable, seat: int, places: int) -> int:
    """The seat that many places clockwise from `seat`, for fewer places than there are players."""
    further = int64(seat) + places
    return further - int64(table.players) * (further >= table.players)
