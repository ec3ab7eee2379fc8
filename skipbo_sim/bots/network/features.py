"""What the network is told of a position: the value of each of a game's features.

Each value of each feature is an input of its own, so of thousands of inputs a few dozen are active.
"""

from math import prod
from typing import Annotated, NamedTuple

from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import address_of_first, records_at
from skipbo_sim.native.records import ArrayOf, Record, UInt16, layout
from skipbo_sim.native.vectors import differing, load

NO_INPUT = 0  # Its weights stay zero.
OUTPUTS = 2  # Of master's network: see values.py.
BLOCK = 64  # So many places of a list are compared at once.


class Feature(NamedTuple):
    """Up to three small numbers that are told together. Each combination is an input."""

    first_input: int
    sizes: tuple[int, int, int]


class ActiveFeatures(Record):
    """Valuing a position is quickest if most inputs are at the same place as in the last one."""

    listed: Annotated[ArrayOf[UInt16], 0]  # The real record, `Features.active`, has room.
    count: int
    # Rough log odds of winning, which the network then corrects. Long games need it: without, the
    # news of who won takes very many games to reach their early moves.
    guess: float
    stakes: float  # How much a card more or less matters now, where 1 is usual.
    # The list starts as zeros for each decision, and then holds the last position's. A game may
    # note what its first `kept` places follow from, and leave those while that stays the same.
    basis: Annotated[ArrayOf[int], 4]  # So many that the record fills whole cache lines.
    kept: int


class Features:
    """A game's features, of which it tells at most `most_active` for one position."""

    def __init__(self, most_active: int = BLOCK, outputs: int = OUTPUTS) -> None:
        self.outputs = outputs  # Of the network that is told them.
        self.inputs = NO_INPUT + 1  # How many there are.
        self.declared: dict[str, dict[str, int]] = {}
        self.of_the_past: list[int] = []  # Inputs that a position without its history lacks.
        self.places = max(BLOCK, 1 << (most_active - 1).bit_length())
        self.active = layout(**ActiveFeatures._fields() | {"listed": (UInt16, self.places)})

    def of(self, name: str, /, **sizes: int) -> Feature:
        """Each keyword names a number, and says how many values it has, counted from 0.

        Trained networks know a feature by its name, so one that changes needs a new name.
        """
        assert name not in self.declared
        first, second, third = *sizes.values(), *[1] * (3 - len(sizes))
        feature = Feature(self.inputs, (first, second, third))
        self.inputs += prod(feature.sizes)
        self.declared[name] = sizes
        return feature

    def remembered(self, name: str, /, **sizes: int) -> Feature:
        """The same for one that is told only where the last turns are known."""
        feature = self.of(name, **sizes)
        self.of_the_past += range(feature.first_input, self.inputs)
        return feature


class _Block(Record):
    listed: Annotated[ArrayOf[UInt16], BLOCK]


@inlined
def block_of(listed: ArrayOf[int], nth: int) -> _Block:
    return records_at(address_of_first(listed), len(listed) // BLOCK, _Block)[nth]


@inlined
def places_used(block: _Block) -> int:
    """As a set."""
    return differing(load(block), load(block) * 0)


@inlined
def _within(number: int, size: int) -> int:
    return max(0, min(number, size - 1))


@inlined
def input_for(feature: Feature, first: int, second: int, third: int) -> int:
    sizes = feature.sizes
    value = (_within(first, sizes[0]) * sizes[1] + _within(second, sizes[1])) * sizes[2]
    return feature.first_input + value + _within(third, sizes[2])


@inlined
def _tell(
    active: ActiveFeatures, holds: bool, feature: Feature, first: int, second: int, third: int
) -> None:
    told = input_for(feature, first, second, third) * holds
    active.listed[active.count & (len(active.listed) - 1)] = told
    active.count += 1


@inlined
def tell(
    active: ActiveFeatures, feature: Feature, first: int, second: int = 0, third: int = 0
) -> None:
    """A number outside its range is told as the nearest one inside, so any rules can be played."""
    _tell(active, True, feature, int64(first), int64(second), int64(third))


@inlined
def tell_if(
    active: ActiveFeatures,
    holds: bool,
    feature: Feature,
    first: int,
    second: int = 0,
    third: int = 0,
) -> None:
    """The place is kept either way."""
    _tell(active, holds, feature, int64(first), int64(second), int64(third))
