"""How far building piles are from stock cards, in games whose piles run from 1 to 12 and restart.

Numbers come in sets, with a bit for each. All but `steps_to` take vectors too.
"""

import numpy as np

from skipbo_sim.native.bits import either, highest, int64
from skipbo_sim.native.jit import inlined

_TOP_NUMBER = 12
_NUMBERS = (2 << _TOP_NUMBER) - 2
FAR = _TOP_NUMBER  # More steps than any number is away.


_STEPS = np.array(
    [
        (card - start) % _TOP_NUMBER if 1 <= card <= _TOP_NUMBER else FAR
        for card in range(16)
        for start in range(16)
    ],
    np.uint8,
)


@inlined
def is_number(card: int) -> bool:
    return (card > 0) & (card <= _TOP_NUMBER)


@inlined
def number_after(number: int) -> int:
    """On a pile, so 1 after 12."""
    return number % _TOP_NUMBER + 1


@inlined
def steps_to(start: int, card: int) -> int:
    """From what a pile needs to a card's number. FAR for a wild, or a card that isn't known."""
    return int64(_STEPS[np.uint8(16 * card + start)])


@inlined
def _next_of(numbers: int) -> int:
    """The number after each."""
    return (numbers << 1 | numbers >> _TOP_NUMBER - 1 & 2) & _NUMBERS


@inlined
def reach_with(needed: int, held: int) -> int:
    """The numbers that piles can be made to need, by playing the numbers held."""
    needed, held = needed | needed << _TOP_NUMBER, held | held << _TOP_NUMBER
    # An addition carries through a run of held numbers, and sets the bit after its end.
    reach = needed | ((needed & held) + held ^ held)
    return (reach | reach >> _TOP_NUMBER) & _NUMBERS


@inlined
def reach_past(reach: int, gaps: int, held: int) -> int:
    """The same if one of the numbers in `gaps` can be played too, as with a wild."""
    return reach_with(reach | _next_of(reach & gaps), held)


@inlined
def numbers_below(number: int, count: int) -> int:
    """So many of them, from just below the number down, and past 1 to 12."""
    numbers = (1 << count) - 1 << number + _TOP_NUMBER - count
    return (numbers | numbers >> _TOP_NUMBER) & _NUMBERS


@inlined
def way_up_to(needed: int, number: int) -> int:
    """The numbers from the nearest pile up to just below this one. None for a wild, or no card."""
    return numbers_below(number, steps_from_a_pile(needed, number)) * is_number(number)


@inlined
def just_below(numbers: int, number: int, count: int) -> int:
    """Which of the `count` numbers below that one are in the set, as a small number."""
    return (numbers | numbers << _TOP_NUMBER) >> number + _TOP_NUMBER - count & (1 << count) - 1


@inlined
def steps_from_a_pile(needed: int, number: int) -> int:
    """How far the number is above the nearest one that is needed."""
    at = number + _TOP_NUMBER
    return at - highest((needed | needed << _TOP_NUMBER) & (2 << at) - 1)


@inlined
def steps_past_nearest(needed: int, number: int) -> int:
    """The same for the next nearest one."""
    nearest = numbers_below(number + 1, steps_from_a_pile(needed, number) + 1)
    others = needed & ~nearest
    return either(others != 0, steps_from_a_pile(others, number), FAR)


@inlined
def ways_up_to(needed: int, numbers: int) -> int:
    """All that lies between each of the numbers and its nearest pile."""
    # Each number spreads downwards, by one, two, four and eight steps, and stops at a needed one.
    ways, passes = numbers | numbers << _TOP_NUMBER, ~(needed | needed << _TOP_NUMBER)
    open_ways = passes
    for steps in (1, 2, 4, 8):
        ways, open_ways = ways | (ways & open_ways) >> steps, open_ways & open_ways << steps
    ways = (ways & passes) >> 1 & ~1
    return (ways | ways >> _TOP_NUMBER) & _NUMBERS
