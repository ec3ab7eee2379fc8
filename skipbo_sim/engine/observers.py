"""Observers: compiled functions that follow the games of a batch, and count what they see.

They are called by address, so all of them share one listening loop for each game.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from skipbo_sim.engine.contract import Engine
from skipbo_sim.engine.events import Event, EventLog, ListeningState, listening_layout
from skipbo_sim.native.jit import Entry, entry, inlined
from skipbo_sim.native.memory import copy_record, records_at
from skipbo_sim.native.records import Record

# Deal d is tallied in block d % TALLY_BLOCKS. The spread between blocks gives a tally's interval.
TALLY_BLOCKS = 32


@dataclass(frozen=True)
class Observer:
    # (state, events, notes, tallies), compiled. It is called after each deal, before each decision
    # and at the end, with the events since its last call. Only an experiment may change the state.
    observe: Callable[[Any, Any, Any, Any], None]
    notes: type[Record]  # On the game under way; reset as each game begins, by default to 0.
    tallies: type[Record]  # Summed over games by block: 64-bit numbers and arrays.
    needs: str  # The name of a kind of event. It can follow any game that emits those.


@functools.cache
def compiled_observer(observer: Observer, engine: Engine) -> Entry:
    """For `EventLog.observer`."""
    observe, notes_record, tallies_record = observer.observe, observer.notes, observer.tallies

    @inlined
    def notes_of(log: EventLog) -> Any:
        both = records_at(log.notes, 2, notes_record)
        if not log.has_notes:
            copy_record(both[0], both[1])
            log.has_notes = True
        return both[0]

    @inlined
    def tallies_of(log: EventLog) -> Any:
        return records_at(log.tallies, TALLY_BLOCKS, tallies_record)[log.block]

    def show_events(state: ListeningState) -> int:
        log = state.log
        events = records_at(log.address, log.count, Event)[log.shown :]
        observe(state, events, notes_of(log), tallies_of(log))
        return 0

    return entry(show_events, listening_layout(engine))
