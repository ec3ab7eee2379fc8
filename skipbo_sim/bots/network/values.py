"""The network in play. It has one hidden layer, and only whole numbers, so every CPU agrees.

Each input has a row of weights. The rows of a position's active inputs are added up, sums below
zero are dropped, and the rest are weighted and added once more. That is the log odds of winning.
A second such sum is scaled by the stakes: the same good hand is worth more near the end.
"""

import numpy as np

from skipbo_sim.bots.network.features import (
    BLOCK,
    NO_INPUT,
    OUTPUTS,
    ActiveFeatures,
    block_of,
    places_used,
)
from skipbo_sim.native.bits import how_many, int64, lowest, without_lowest
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Int16, Layout, Record, layout
from skipbo_sim.native.vectors import differing, dot, load, store, where_positive

SMALL, LARGE = 128, 256  # The units of the networks that `train` makes.
WIDTHS = 16, 32, 64, 128, 256, 512, 1024  # The units that a hidden layer can have.
# A weight is stored as a multiple of one in so many. In 16 bits, sums can then reach 16.
INPUT_SCALE, OUTPUT_SCALE = 2048, 4096
VALUE_SCALE = INPUT_SCALE * OUTPUT_SCALE
CERTAIN = 1 << 40  # The value of a win.
_SQUARINGS = 16


def row_layout(units: int) -> Layout:
    """A network is an array of these: one for each input, and last one for each output."""
    return layout(weights=(Int16, units))


@inlined
def value_of(
    network: ArrayOf[Record], active: ActiveFeatures, last: ActiveFeatures, last_sums: Record
) -> int:
    """Only the rows that differ from the last position's are read. `last` starts as zeros."""
    blocks, saved = len(active.listed) // BLOCK, 0
    for nth in range(blocks):
        now, before = block_of(active.listed, nth), block_of(last.listed, nth)
        changed = differing(load(now), load(before))
        saved += how_many(places_used(now) & ~changed) - how_many(places_used(before) & changed)
    sums = load(last_sums) if saved > 0 else load(network[NO_INPUT])
    for nth in range(blocks):
        now, before = block_of(active.listed, nth), block_of(last.listed, nth)
        come, gone, changed = places_used(now), 0, differing(load(now), load(before))
        if saved > 0:  # Otherwise starting afresh is quicker.
            come, gone = come & changed, places_used(before) & changed
        while come:
            sums += load(network[now.listed[np.uint64(lowest(come))]])
            come = without_lowest(come)
        while gone:
            sums -= load(network[before.listed[np.uint64(lowest(gone))]])
            gone = without_lowest(gone)
        store(before, load(now))
    store(last_sums, sums)
    units = where_positive(sums, sums)
    plain, scaled = (
        dot(units, load(network[len(network) - OUTPUTS])),
        dot(units, load(network[len(network) - 1])),
    )
    return int64(plain) + int(scaled * (active.stakes - 1) + active.guess * VALUE_SCALE)


@inlined
def chance_of(value: int) -> float:
    """Moves are chosen by value and not by this, whose last digit may differ between systems."""
    return 1 / (1 + np.exp(min(-value / VALUE_SCALE, 100.0)))


@inlined
def or_else(chance: float, value: int) -> int:
    """The value of winning with that chance, and else having that value."""
    if not chance:
        return value
    # Squares and roots stand in for exp and log, since they are the same on every system.
    odds = 1 + value / (VALUE_SCALE << _SQUARINGS)
    for _ in range(_SQUARINGS):
        odds *= odds
    odds = (odds + chance) / (1 - chance)
    for _ in range(_SQUARINGS):
        odds = np.sqrt(odds)
    return int((odds - 1) * (VALUE_SCALE << _SQUARINGS))
