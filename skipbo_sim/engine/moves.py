"""A move is a whole number, made of a few small fields that its game declares."""

from collections.abc import Callable
from itertools import accumulate

from skipbo_sim.native.jit import inlined


class MoveFields:
    """Each argument names a field and says how many bits it has, from the lowest bits up."""

    def __init__(self, **bits: int) -> None:
        self._bits = bits
        self._shifts = dict(zip(bits, accumulate(bits.values(), initial=0), strict=False))

    def shifts(self, *names: str) -> list[int]:
        """How far to the left each field lies."""
        return [self._shifts[name] for name in names]

    def reader(self, name: str) -> Callable[[int], int]:
        """A function that gives the field's value in a move, in Python and in compiled code."""
        shift, mask = self._shifts[name], (1 << self._bits[name]) - 1

        @inlined
        def read(move: int) -> int:
            return move >> shift & mask

        return read
