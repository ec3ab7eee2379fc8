"""Random streams (splitmix64). Each use of chance in a deal has its own, so none moves another."""

from typing import Any

import numpy as np

from skipbo_sim.native.bits import high_product
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import Record, UInt64


class Stream(Record):
    position: UInt64
    word: UInt64  # The next one, worked out a step ahead so that the CPU never waits for it.


# What a stream is for. The bot in seat s has the purpose FIRST_BOT + s.
CARDS, CHANCE, SEATING, FIRST_BOT = range(4)
MAX_SEED = 2**63 - 1

_STRIDE = np.uint64(0x9E3779B97F4A7C15)


def fresh_seed(seed: int) -> int:
    """For confirming, on deals not seen yet, what was picked for doing best on those of `seed`."""
    return (seed + 1) % (MAX_SEED + 1)


@inlined
def _scramble(word: Any) -> Any:
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))


@inlined
def stream_start(seed: Any, deal: Any, purpose: Any) -> Any:
    """Where a stream begins. Scrambling between the steps keeps neighbouring seeds unrelated.

    Python can call this too, with arrays of uint64.
    """
    start = _scramble(np.uint64(seed) * _STRIDE + _STRIDE)
    start = _scramble(start + np.uint64(deal) * _STRIDE)
    return _scramble(start + (np.uint64(purpose) + np.uint64(1)) * _STRIDE)


@inlined
def random_word(stream: Stream) -> Any:
    """64 random bits, unsigned."""
    word = stream.word
    stream.position += _STRIDE
    stream.word = _scramble(stream.position)
    return word


@inlined
def start_at(stream: Stream, position: Any) -> None:
    stream.position = position
    random_word(stream)


@inlined
def below(stream: Stream, bound: int) -> int:
    """A whole number from 0 to `bound` - 1, each as likely to within one part in 2**64 / bound."""
    # The mask changes nothing, but shows the compiler that the result is never a negative index.
    return high_product(random_word(stream), bound) & 0x7FFFFFFFFFFFFFFF


@inlined
def fraction(stream: Stream) -> float:
    """A number from 0 up to, but not, 1."""
    return (random_word(stream) >> np.uint64(11)) * 2.0**-53
