"""Observers: compiled functions that follow the games of a batch, and count what they see.

They are called by address, so all of them share one listening loop for each game.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from skipbo_sim.engine.contract import Engine
from skipbo_sim.engine.events import Event, ListeningState, listening_layout
from skipbo_sim.native.calls import call_entry
from skipbo_sim.native.jit import Entry, entry, inlined
from skipbo_sim.native.memory import clear_record, records_at
from skipbo_sim.native.records import Record

# Deal d is tallied in block d % TALLY_BLOCKS. The spread between blocks gives a tally's interval.
TALLY_BLOCKS = 32


@dataclass(frozen=True)
class Observer:
    # (state, events, notes, tallies), compiled. It is called after the deal and after each move,
    # with the events since its last call. It must not change the state.
    observe: Callable[[Any, Any, Any, Any], None]
    notes: type[Record]  # On the game under way; zeros as each game begins.
    tallies: type[Record]  # Summed over games by block: 64-bit numbers and arrays.
    needs: str  # The name of a kind of event. It can follow any game that emits those.


class Listener(Record):
    """An observer as the loop holds it. Its notes and tallies lie in arrays that Python owns."""

    address: int  # Of its code; 0 if the log is kept for a bot alone.
    notes: int
    tallies: int
    deal: int
    heard: int  # How many of this game's events it has been given.
    log_is_full: bool


@functools.cache
def compiled_observer(observer: Observer, engine: Engine) -> Entry:
    observe, notes_record, tallies_record = observer.observe, observer.notes, observer.tallies

    def hand_over(state: ListeningState, listener: Listener) -> int:
        notes = records_at(listener.notes, 1, notes_record)[0]
        tallies = records_at(listener.tallies, TALLY_BLOCKS, tallies_record)
        if listener.heard == 0:
            clear_record(notes)
        events = records_at(state.log.address, state.log.count, Event)[listener.heard :]
        observe(state, events, notes, tallies[listener.deal % TALLY_BLOCKS])
        return 0

    return entry(hand_over, listening_layout(engine), Listener)


@inlined
def tell_listener(state: ListeningState, listener: Listener) -> bool:
    """Returns False if the log has run out of room."""
    if state.log.count > state.log.room:
        listener.log_is_full = True
        return False
    if listener.address:
        call_entry(listener.address, (state, listener))
    listener.heard = state.log.count
    return True
