"""The one scheme of blocks: deal d is in block d % 4096.

Fewer blocks come from folding, so their number is a power of two, and of n blocks deal d is in
block d % n. Sums over the deals of one seed can therefore always be paired, block by block.
"""

import numpy as np

from skipbo_sim.support.arrays import Array

MAX_BLOCKS = 4096  # With so many, an interval's width is good to 1%.


def blocks_for(deals: int) -> int:
    """Enough to give each deal a block of its own, as far as there are blocks."""
    return min(1 << (deals - 1).bit_length(), MAX_BLOCKS)


def folded(values: Array, blocks: int, first: int = 0) -> Array:
    """Sums by block, from values by deal (starting at deal `first`) or by finer block."""
    whole = len(values) // blocks
    sums = values[: whole * blocks].reshape(whole, blocks, *values.shape[1:])
    sums = sums.sum(axis=0, dtype=np.result_type(values, np.int64))
    sums[: len(values) % blocks] += values[whole * blocks :]
    return np.roll(sums, first % blocks, axis=0)
