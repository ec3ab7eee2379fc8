"""The least that must go on the building piles before a stock can be played out."""

from typing import Annotated

from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Int16, Record

_TOP_NUMBER, _PILES = 12, 4


class Counts(Record):
    of: Annotated[ArrayOf[Int16], 16]  # By number, and then wilds.


@inlined
def steps_between(need: int, target: int) -> int:
    """The cards that a pile takes before it needs `target`, past 12 and from 1 again if need be."""
    return target - need + _TOP_NUMBER * (target < need)


@inlined
def count_steps(needs: int, target: int, times: int, wanted: Counts) -> None:
    """What must be played so that `target` can be, so many times. `needs` has a byte for each pile.

    A pile's way to a number holds the way of every nearer one, so the nearest piles are the best.
    """
    for number in range(len(wanted.of)):
        wanted.of[number] = 0
    for _ in range(times):
        nearest, fewest = 0, _TOP_NUMBER
        for pile in range(_PILES):
            steps = steps_between(needs >> 8 * pile & 0xFF, target)
            nearest, fewest = (pile, steps) if steps < fewest else (nearest, fewest)
        for number in range(len(wanted.of)):
            back = steps_between(int64(number), target)
            wanted.of[number] += (back > 0) & (back <= fewest) & (0 < number <= _TOP_NUMBER)
        needs = needs & ~(0xFF << 8 * nearest) | target % _TOP_NUMBER + 1 << 8 * nearest
