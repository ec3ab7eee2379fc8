"""Keys for positions, so that a search values each one once, in whatever order moves reach it."""

from typing import Annotated

import numpy as np

from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import address_of_first, records_at
from skipbo_sim.native.records import ArrayOf, Int32, Record, UInt64

_PLACES = 256
_ODD = np.uint64(0x9E3779B97F4A7C15)


class Reached(Record):
    """The positions that a search has met. An older one may be forgotten."""

    checks: Annotated[ArrayOf[Int32], _PLACES]  # More bits of each one's key.


class _Word(Record):
    word: UInt64


@inlined
def mixed(key: int, number: int) -> int:
    """A hash of the key and the number."""
    product = np.uint64(key ^ int64(number)) * _ODD
    return int64(product ^ product >> np.uint64(32))


@inlined
def mixed_bytes(key: int, numbers: ArrayOf[int]) -> int:
    """For an array of bytes, whose length is a multiple of 8."""
    for word in records_at(address_of_first(numbers), len(numbers) >> 3, _Word):
        key = mixed(key, word.word)
    return key


@inlined
def is_new(reached: Reached, key: int) -> bool:
    """Whether the search meets this key for the first time. It is noted as met."""
    place, check = np.uint8(key), np.int32(key >> 8 | 1)
    was, reached.checks[place] = reached.checks[place], int64(check)
    return was != int64(check)
