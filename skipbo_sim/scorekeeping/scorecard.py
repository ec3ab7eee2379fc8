"""What a game tells the scorekeeper of a chance event.

Its functions get the table and every hand. They never get the state, so they can't see a covered
card, and they are not told which outcome came up.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from skipbo_sim.bots.network.features import ActiveFeatures, Features
from skipbo_sim.engine.contract import MOST_SEATS, Engine
from skipbo_sim.native.records import ArrayOf, Float32, Int32, Record, UInt16, layout

# An outcome is told in two parts, such as a card's number and then its colour. Each part is an
# event of its own, so a few outcomes are valued in place of all their combinations.
PARTS = 16  # The values that a part can have.
NOT_YET = 0  # The second part, while the first is valued. Also that of an outcome without one.
MOVED_SIDES = 3  # An outcome moves the odds of its own side, and of the next two.

# These are told with `tell`, as master's ActiveFeatures are.
Standing = layout(listed=(UInt16, 8), count=Int32, guess=Float32)
Setting = layout(listed=(UInt16, 32), count=Int32, stakes=Float32)
Outcome = layout(listed=(UInt16, 16), count=Int32)


class Moment(Record):
    """A Chance without its outcome."""

    kind: int
    seat: int  # Whom it happens to, or else the seat to move.
    place: int
    move: int  # The one that brought it about, or IN_THE_DEAL.


class Standings(Record):
    seats: Annotated[ArrayOf[ActiveFeatures], MOST_SEATS]

    @classmethod
    def _fields(cls) -> dict[str, Any]:
        return {"seats": (Standing, MOST_SEATS)}


def scorecard_features() -> Features:
    return Features(outputs=MOVED_SIDES)


@dataclass(frozen=True, eq=False)
class Scorecard:
    """Every function is `@compiled` or `@inlined`. Poor features cost precision, never truth."""

    engine: Engine
    features: Features
    weights: Path  # The shipped ones.
    notes: type[Record]  # What the functions below work out once, and hand on to each other.
    # (table, hands, moment, notes, Standings): tell how each seat stands. Each feature adds one
    # weight to its side's log odds of winning, as does its `guess`. False if no luck is at stake.
    tell_standings: Callable[[Any, Any, Moment, Any, Standings], bool]
    # (table, hands, moment, notes, a Setting): tell what all outcomes have in common, and set its
    # `stakes`, by which the outcome's effect on the log odds is multiplied.
    tell_setting: Callable[[Any, Any, Moment, Any, ActiveFeatures], None]
    # (moment, outcome): its two parts.
    parts_of: Callable[[Moment, int], tuple[int, int]]
    # (moment): all its outcomes are below this number.
    outcomes_of: Callable[[Moment], int]
    # (notes, first part, second part, an Outcome)
    tell_outcome: Callable[[Any, int, int, ActiveFeatures], None]
