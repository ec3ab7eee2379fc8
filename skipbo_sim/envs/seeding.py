"""Which deal a reset plays.

Gymnasium wants that to follow from `env.np_random`, which users may set, save and restore. We want
`reset(seed=7)` and the resets after it to play the deals of `simulate(seed=7)`. So each reset draws
one number, and a generator that has drawn n numbers since it was seeded stands for deal n.
"""

from numbers import Integral
from typing import Any

import numpy as np

from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.support.options import whole_number

SET_BY_THE_USER = -1  # Gymnasium's `np_random_seed`, once `np_random` has been set.
_BITS_OF_A_COUNT = 40


def checked_seed(seed: Any) -> int | None:
    """Gymnasium's own seeds have 128 bits, so a seed may be of any size."""
    if seed is None:
        return None
    if isinstance(seed, Integral) and int(seed) > MAX_SEED:
        return int(seed)
    return whole_number("seed", seed, 0, MAX_SEED)


def next_deal(generator: np.random.Generator, seed: Any) -> tuple[int, int]:
    """A seed for our streams, and a deal's number. `seed` is Gymnasium's `np_random_seed`."""
    bits = generator.bit_generator
    if seed == SET_BY_THE_USER:
        seed = getattr(bits.seed_seq, "entropy", None)
    is_usual = isinstance(seed, int) and isinstance(bits, np.random.PCG64)
    draws = _draws_since(seed, bits.state["state"]["state"]) if is_usual else None
    drawn = int(generator.integers(MAX_SEED + 1))
    return (drawn, 0) if draws is None else (seed % (MAX_SEED + 1), draws)


def _draws_since(seed: int, state: int) -> int | None:
    """None if that seed doesn't lead there. 2**k draws flip bit k of a state, and none below it."""
    probe, draws = np.random.PCG64(seed), 0
    for _ in range(_BITS_OF_A_COUNT + 1):
        different = probe.state["state"]["state"] ^ state
        if not different:
            return draws if draws < 1 << _BITS_OF_A_COUNT else None
        lowest = different & -different
        probe.advance(lowest)
        draws += lowest
    return None
