"""What else a move could have brought, in games that no player could have told from this one."""

import functools
from collections.abc import Callable

import numpy as np

from skipbo_sim.engine.contract import BaseState, Engine, start_streams
from skipbo_sim.engine.events import Event, listening_layout
from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.native.calls import call_entry
from skipbo_sim.native.jit import ArrayType, entry
from skipbo_sim.native.memory import clear_record, copy_record, read_as, scratch
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State
from skipbo_sim.positions.steps import steps_of
from skipbo_sim.support.arrays import Array

BATCHES = 4  # The samples come in so many independent batches, whose spread tells the error.
_CANDIDATES = 8  # For each sample. Making one costs far less than judging it.
_MOST_EVENTS = 4096
_TELLING_EVENTS = 8


@functools.cache
def _sampling(engine: Engine) -> Callable[..., int]:
    imagine, state_layout, listening = engine.imagine, engine.state, listening_layout(engine)

    def sample(
        state: BaseState, kept: int, move: int, seed: int, applying: int, events: Array,
        before: Array, after: Array, shown: Array,
    ) -> int:  # fmt: skip
        trial = scratch(listening)
        for nth in range(len(before)):
            copy_record(before[nth], state)
            start_streams(before[nth], seed, nth)
            imagine(before[nth], kept, events[:0])
            clear_record(trial.log)
            copy_record(read_as(trial, state_layout), before[nth])
            call_entry(applying, (trial, events, move))
            copy_record(after[nth], read_as(trial, state_layout))
            for place in range(min(trial.log.count, _TELLING_EVENTS)):
                shown[place, nth] = events[place].amount << 8 | events[place].card & 255
        return 0

    states, numbers = ArrayType(state_layout), (int,) * 4
    takes = state_layout, *numbers, ArrayType(Event), states, states, ArrayType(np.int64, 2)
    return entry(sample, *takes).call


def other_outcomes(
    state: State, move: Move, kept: int, samples: int, random: np.random.Generator
) -> tuple[Array, Array]:
    """Records of states before and after the move. The set of seats `kept` keep their hands.

    Each batch is picked evenly from candidates that are sorted by what came up in them, so that an
    average needs far fewer samples.
    """
    engine, count = state._game.engine, samples * _CANDIDATES
    records = np.empty((2, count), (np.void, engine.state.itemsize))  # Copied with their padding.
    shown, events = (
        np.zeros((_TELLING_EVENTS, count), np.int64),
        np.empty(_MOST_EVENTS, Event.dtype),
    )
    seed, applying = int(random.integers(MAX_SEED)), steps_of(engine).applying.address
    given = np.frombuffer(state._data, np.uint8), kept, move._code, seed, applying, events
    _sampling(engine)(*given, *records.view(engine.state), shown)
    in_order = np.lexsort([*shown[::-1], np.arange(count) % BATCHES]).reshape(BATCHES, -1)
    picked = np.concatenate(
        [batch[random.integers(_CANDIDATES) :: _CANDIDATES] for batch in in_order]
    )
    before, after = records.take(picked, axis=1).view(engine.state)
    return before, after
