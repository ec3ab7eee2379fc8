"""The values that a bot has worked out in this turn, so that it values each position once.

Looking ahead reaches a position by moves in several orders, and again after the next move.
"""

from typing import Annotated

import numpy as np

from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import address_of_first, records_at
from skipbo_sim.native.records import ArrayOf, Int32, Record, UInt64

_PLACES = 256
_ODD = np.uint64(0x9E3779B97F4A7C15)


class Transposition(Record):
    check: Int32  # More bits of the position's key.
    value: Int32


class TranspositionTable(Record):
    """It lies in the bot's memory, so it starts each game as zeros."""

    places: Annotated[ArrayOf[Transposition], _PLACES]


class _Word(Record):
    word: UInt64


@inlined
def mixed(key: int, number: int) -> int:
    """A key that stands for both."""
    product = np.uint64(key ^ int64(number)) * _ODD
    return int64(product ^ product >> np.uint64(32))


@inlined
def mixed_bytes(key: int, numbers: ArrayOf[int]) -> int:
    """For an array of bytes, whose length is a multiple of 8."""
    for word in records_at(address_of_first(numbers), len(numbers) >> 3, _Word):
        key = mixed(key, word.word)
    return key


@inlined
def place_of(table: TranspositionTable, key: int) -> Transposition:
    return table.places[np.uint8(key)]


@inlined
def check_of(key: int) -> int:
    return int64(np.int32(key >> 8 | 1))
