"""In the scorekeeper's place, counts chance events by kind and outcome, beside their odds."""

from typing import Annotated

from skipbo_sim.engine.chance import OUTCOMES, WHOLE_HAND, Chance, Odds
from skipbo_sim.engine.events import EventLog
from skipbo_sim.engine.luck import LoadedScorekeeper
from skipbo_sim.native.jit import entry, inlined
from skipbo_sim.native.memory import clear_record, records_at, scratch
from skipbo_sim.native.records import ArrayOf, Record, blank

KINDS = 32


class Tallies(Record):
    impossible: int
    came: Annotated[ArrayOf[float], KINDS, OUTCOMES]
    expected: Annotated[ArrayOf[float], KINDS, OUTCOMES]
    variance: Annotated[ArrayOf[float], KINDS, OUTCOMES]


@inlined
def count(chance, odds, tallies):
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


def odds_counter(engine):
    """A LoadedScorekeeper, and the tallies that it fills."""
    tell_odds = engine.odds

    def count_odds(state, chance, log):
        odds = scratch(Odds)
        clear_record(odds)
        if chance.kind != WHOLE_HAND:
            tell_odds(state, chance, odds)
            count(chance, odds, records_at(log.scorekeeper.weights, 1, Tallies)[0])
        return 0

    counter, tallies = blank(LoadedScorekeeper), blank(Tallies)
    counter["address"] = entry(count_odds, engine.state, Chance, EventLog).address
    counter["weights"] = tallies.ctypes.data
    return counter, tallies
