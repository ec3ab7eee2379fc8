"""What the network is told of a position: a short list of facts, each one of many thousands."""

from math import prod
from typing import Annotated, NamedTuple

from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Record, UInt16

MAX_FACTS = 64
NO_FACT = 0  # Its weights stay zero.


class Feature(NamedTuple):
    """Up to three small numbers that are told together. Each combination is a fact of its own."""

    first_fact: int
    sizes: tuple[int, int, int]


class Features:
    """A game's features. Trained weights fit only the list that they were trained with."""

    def __init__(self) -> None:
        self.facts = NO_FACT + 1  # How many there are.
        self.declared: list[dict[str, int]] = []

    def of(self, **sizes: int) -> Feature:
        """Each argument names a number, and says how many values it has, counted from 0."""
        first, second, third = *sizes.values(), *[1] * (3 - len(sizes))
        feature = Feature(self.facts, (first, second, third))
        self.facts += prod(feature.sizes)
        self.declared.append(sizes)
        return feature


class Facts(Record):
    """Valuing a position is quickest if most facts are at the same place as in the last one."""

    listed: Annotated[ArrayOf[UInt16], MAX_FACTS]
    count: int
    # Rough log odds of winning, which the network then corrects. Long games need it: without, the
    # news of who won takes very many games to reach their early moves.
    guess: float
    # The list starts as zeros for each decision, and then holds the last position's facts. A game
    # may note here what some of them follow from, and leave those while that stays the same.
    basis: Annotated[ArrayOf[int], 3]


@inlined
def _within(number: int, size: int) -> int:
    return max(0, min(number, size - 1))


@inlined
def _tell(facts: Facts, holds: bool, feature: Feature, first: int, second: int, third: int) -> None:
    sizes = feature.sizes
    fact = (_within(first, sizes[0]) * sizes[1] + _within(second, sizes[1])) * sizes[2]
    fact += _within(third, sizes[2])
    facts.listed[facts.count & (MAX_FACTS - 1)] = (feature.first_fact + fact) * holds
    facts.count += 1


@inlined
def tell(facts: Facts, feature: Feature, first: int, second: int = 0, third: int = 0) -> None:
    """A number outside its range is told as the nearest one inside, so any rules can be played."""
    _tell(facts, True, feature, int64(first), int64(second), int64(third))


@inlined
def tell_if(
    facts: Facts, holds: bool, feature: Feature, first: int, second: int = 0, third: int = 0
) -> None:
    """The place is kept either way."""
    _tell(facts, holds, feature, int64(first), int64(second), int64(third))
