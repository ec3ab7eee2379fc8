"""What must go on each building pile before a stock card, or a whole stock, can be played.

Here `needs` holds the numbers that the piles need, a byte for each. reach.py has them as one set,
which is quicker where it doesn't matter which pile is the nearest.
"""

from typing import Annotated

from skipbo_sim.native.bits import has, int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Int16, Record

_TOP_NUMBER, _PILES = 12, 4
_EVERY_NUMBER = (2 << _TOP_NUMBER) - 2
WIDEST = 6  # Of the numbers in a row that the worst stock is made of.


class Counts(Record):
    of: Annotated[ArrayOf[Int16], 16]  # By number, and then wilds.


@inlined
def byte_for(pile: int, each: int) -> int:
    return each >> 8 * pile & 0xFF


@inlined
def steps_between(need: int, target: int) -> int:
    """The cards that a pile takes before it needs `target`, past 12 and from 1 again if need be."""
    steps = int64(target) - int64(need)
    return steps + _TOP_NUMBER * (steps < 0)


@inlined
def numbers_on_the_way(need: int, target: int) -> int:
    """The numbers of those cards, as a set."""
    return (1 << target) - (1 << need) + _EVERY_NUMBER * (target < need)


@inlined
def number_below(number: int, steps: int) -> int:
    """By up to 12 steps. Below 1 comes 12."""
    return number - steps + _TOP_NUMBER * (number <= steps)


@inlined
def hardest_number(needs: int) -> int:
    """The one that is farthest from all the piles together. Some pile has just passed it."""
    hardest, most = 0, -1
    for pile in range(_PILES):
        number, steps = number_below(byte_for(pile, needs), 1), 0
        for other in range(_PILES):
            steps += steps_between(byte_for(other, needs), number)
        hardest, most = (number, steps) if steps > most else (hardest, most)
    return hardest


@inlined
def count_steps(needs: int, highest: int, width: int, cards: int, wanted: Counts) -> None:
    """What else must be played for so many stock cards, which fall from `highest` through `width`
    numbers. A pile that takes one must go all the way round before it can take another.

    A pile's way holds the way of every nearer one, so the nearest piles are the best.
    """
    lowest, laps = number_below(highest, width - 1), max(0, cards - _PILES)
    others = (1 << lowest) - (2 << highest) + _EVERY_NUMBER * (lowest <= highest) & _EVERY_NUMBER
    for number in range(len(wanted.of)):
        wanted.of[number] = laps * has(others, number)
    for pile in range(_PILES):
        need, nearer = byte_for(pile, needs), 0
        for other in range(_PILES):
            lead = steps_between(need, highest) - steps_between(byte_for(other, needs), highest)
            nearer += lead + (other < pile) > 0
        way = numbers_on_the_way(need, highest) & others
        for number in range(len(wanted.of)):
            wanted.of[number] += has(way, int64(number)) & (nearer < cards)
