"""What a game tells the scorekeeper of a chance event.

Its functions get the table and every hand. They never get the state, so they can't see a covered
card, and they are not told which outcome came up. They work on vectors, so that one call tells of
all seats, or of all outcomes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from skipbo_sim.bots.network.features import Feature, Features, input_for
from skipbo_sim.engine.chance import SampledHands
from skipbo_sim.engine.contract import Engine
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Record, UInt16
from skipbo_sim.native.vectors import FloatLanes, Lanes, Vector, store

MOVED_SIDES = 3  # An outcome moves the odds of its own side, and of the next two.


class Standings(Record):
    """A lane for each seat, counted from the one that the event happens to."""

    listed: Annotated[ArrayOf[Lanes], 6]
    guess: FloatLanes  # Rough log odds of winning, which the features then correct.
    count: int
    stakes: float  # How much a card more or less matters now. It scales all that is learnt.


class Setting(Record):
    """It is told with `tell`, as master's ActiveFeatures are."""

    listed: Annotated[ArrayOf[UInt16], 64]
    count: int


class Outcomes(Record):
    """A lane for each value of a part."""

    listed: Annotated[ArrayOf[Lanes], 20]
    count: int


class Moment(Record):
    """A Chance without its outcome."""

    kind: int
    seat: int  # Whom it happens to, or else the seat to move.
    place: int
    move: int  # The one that brought it about, or IN_THE_DEAL.
    outcomes: int  # For `tell_standings` to set: all that can come up is below this number.


@inlined
def tell_each(
    told: Standings | Outcomes, feature: Feature, first: Vector, second: Vector = 0,
    third: Vector = 0,
) -> None:  # fmt: skip
    """Like `tell`, for all lanes at once."""
    # Adding 0 makes a number of a bool, which the oldest numba can't clip.
    store(told.listed[told.count], input_for(feature, first + 0, second + 0, third + 0))
    told.count += 1


@inlined
def places_on(seat: int, first: int, count: int) -> int:
    """How far the seat is after the first, round a table of so many. It serves for sides too."""
    places = seat - first
    places -= count * (places >= count)
    return places + count * (places < 0)


def scorecard_features() -> Features:
    return Features(outputs=MOVED_SIDES)


@dataclass(frozen=True, eq=False)
class Scorecard:
    """Every function is `@compiled` or `@inlined`. Poor features cost precision, never truth."""

    engine: Engine
    features: Features
    weights: Path  # The shipped ones.
    notes: type[Record]  # What the functions below work out once, and hand on to each other.
    # (table, hands, moment, notes, standings): tell how each seat stands. Each feature adds one
    # weight to its side's log odds. Returns how far such an event usually moves those at stakes of
    # 1, or 0 to count nothing.
    tell_standings: Callable[[Any, Any, Moment, Any, Standings], float]
    # (table, hands, moment, notes, setting): tell what all outcomes have in common.
    tell_setting: Callable[[Any, Any, Moment, Any, Any], None]
    # (moment, outcome): two parts, each below LANES, such as a card's number and whether it is a
    # Jackpot card. Each is an event of its own, so few values are weighed in place of all pairs.
    parts_of: Callable[[Moment, int], tuple[int, int]]
    # (notes, outcomes): tell of each first part.
    tell_firsts: Callable[[Any, Outcomes], None]
    # (notes, the first part, outcomes): the same for the second. What the first told still holds.
    tell_seconds: Callable[[Any, int, Outcomes], None] | None = None
    # (notes, SampledHands, outcomes): for a game that deals WHOLE_HAND. It treats all lanes alike.
    tell_hands: Callable[[Any, SampledHands, Outcomes], None] | None = None
