"""The network in play. It has one hidden layer, and only whole numbers, so every CPU agrees.

Each fact has a row of weights. The rows of a position's facts are added up, sums below zero are
dropped, and the rest are weighted and added once more. That value is the log odds of winning.
"""

from typing import Annotated

import numpy as np

from skipbo_sim.bots.network.features import NO_FACT, Facts
from skipbo_sim.native.bits import how_many, int64, lowest, without_lowest
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Int16, Record
from skipbo_sim.native.vectors import differing, dot, load, minus, plus, store, where_positive

UNITS = 128
# A weight is stored as a multiple of one in so many. In 16 bits, sums can then reach 16.
FACT_SCALE, OUTPUT_SCALE = 2048, 4096
VALUE_SCALE = FACT_SCALE * OUTPUT_SCALE
CERTAIN = 1 << 40  # The value of a win.


class Row(Record):
    """A network is an array of these: one for each fact, and last the weights of the output."""

    weights: Annotated[ArrayOf[Int16], UNITS]


class LastSeen(Record):
    """The facts last valued and the sum of their rows. It starts as zeros."""

    sums: Row
    facts: Facts


@inlined
def value_of(network: ArrayOf[Row], facts: Facts, last: LastSeen) -> int:
    """Only the rows of the facts that differ from the last position's are read."""
    now, before, nothing = load(facts), load(last.facts), minus(load(facts), load(facts))
    sums, changed, told = load(last.sums), differing(now, before), differing(now, nothing)
    come, gone = changed & told, changed & differing(before, nothing)
    if how_many(come) + how_many(gone) > how_many(told):  # Starting afresh is quicker.
        sums, come, gone = load(network[NO_FACT]), told, 0
    while come:
        sums = plus(sums, load(network[facts.listed[np.uint64(lowest(come))]]))
        come = without_lowest(come)
    while gone:
        sums = minus(sums, load(network[last.facts.listed[np.uint64(lowest(gone))]]))
        gone = without_lowest(gone)
    store(last.sums, sums)
    store(last.facts, now)
    output = dot(where_positive(sums, sums), load(network[len(network) - 1]))
    return int64(output) + int(facts.guess * VALUE_SCALE)


@inlined
def chance_of(value: int) -> float:
    """Moves are chosen by value and not by this, whose last digit may differ between systems."""
    return 1 / (1 + np.exp(min(-value / VALUE_SCALE, 100.0)))
