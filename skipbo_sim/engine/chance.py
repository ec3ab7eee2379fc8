"""Chance events: the moments at which something hidden comes to light, such as a card drawn.

The rules call `comes_up` once the outcome is picked, and before it changes anything. The
scorekeeper then asks `Engine.odds` what else might have come. Like `emit`, the call is compiled
only for a state with a log.
"""

from typing import Annotated, Any

from skipbo_sim.native.calls import call_entry
from skipbo_sim.native.intrinsics import only_if_it_has
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import ArrayOf, Record
from skipbo_sim.native.vectors import Lanes

UNSEEN = -1  # In place of a kind, for a card that nobody sees yet, or is part of a WHOLE_HAND.
# The kind for a hand that is about to be dealt. Hands are too many for odds, so the scorekeeper
# holds this one against others that `Engine.sample_hands` draws in the same way.
WHOLE_HAND = -2
OUTCOMES = 128


class Chance(Record):
    kind: int  # That of the event which tells of it.
    seat: int
    place: int
    outcome: int  # Below OUTCOMES: a card, an amount, a seat, or 1 and 0 for yes and no.


class Odds(Record):
    """For somebody who sees the table and every hand, and remembers all that happened."""

    weights: Annotated[ArrayOf[float], OUTCOMES]  # By outcome. They need not add up to 1.
    are_rough: bool  # Whether the past tells more than they take into account.


class SampledHands(Record):
    """Lane 0 has the hand that will be dealt."""

    copies: Annotated[ArrayOf[Lanes], OUTCOMES]  # By card.


def _comes_up(state: Any, kind: int, outcome: int, seat: int = -1, place: int = -1) -> None:
    if state.log.scorekeeper.address and kind != UNSEEN:
        chance = scratch(Chance)
        chance.kind, chance.seat, chance.place, chance.outcome = kind, seat, place, outcome
        call_entry(state.log.scorekeeper.address, (state, chance, state.log))


comes_up = only_if_it_has("log", _comes_up)
