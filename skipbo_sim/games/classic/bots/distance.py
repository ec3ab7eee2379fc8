"""How far the building piles are from a stock card's number."""

from skipbo_sim.games.classic.cards import TOP_NUMBER
from skipbo_sim.games.classic.rules import PILES
from skipbo_sim.native.bits import how_many
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf

_EVERY_NUMBER = sum(1 << number for number in range(1, TOP_NUMBER + 1))


@inlined
def numbers_on_the_way(need: int, target: int) -> int:
    """What must go on a pile before it needs `target`, past 12 and from 1 again if need be."""
    return (1 << target) - (1 << need) + _EVERY_NUMBER * (target < need)


@inlined
def fewest_missing(needs: ArrayOf[int], target: int, cards: int) -> int:
    """How many numbers `cards` lacks to bring some pile up to `target`."""
    fewest = TOP_NUMBER
    for pile in range(PILES):
        fewest = min(fewest, how_many(numbers_on_the_way(needs[pile], target) & ~cards))
    return fewest


@inlined
def nearest_pile(needs: ArrayOf[int], target: int) -> int:
    nearest = TOP_NUMBER * PILES
    for pile in range(PILES):
        nearest = min(nearest, how_many(numbers_on_the_way(needs[pile], target)) * PILES + pile)
    return nearest & (PILES - 1)
