"""An observer that counts chance events by kind and outcome, beside what their odds expect."""

from typing import Annotated

from skipbo_sim.engine.chance import OUTCOMES
from skipbo_sim.engine.observers import Observer
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Record

KINDS = 32


class Notes(Record):
    unused: int


class Tallies(Record):
    impossible: int
    came: Annotated[ArrayOf[float], KINDS, OUTCOMES]
    expected: Annotated[ArrayOf[float], KINDS, OUTCOMES]
    variance: Annotated[ArrayOf[float], KINDS, OUTCOMES]


@inlined
def ignore(state, events, notes, tallies):
    pass


@inlined
def count(state, chance, odds, notes, tallies):
    tallies.impossible += odds.weights[chance.outcome] == 0
    total = 0.0
    for weight in odds.weights:
        total += weight
    if not odds.are_rough:
        tallies.came[chance.kind, chance.outcome] += 1
        for outcome in range(OUTCOMES):
            likely = odds.weights[outcome] / total
            tallies.expected[chance.kind, outcome] += likely
            tallies.variance[chance.kind, outcome] += likely * (1 - likely)


ODDS = Observer(ignore, Notes, Tallies, "drew", count)
