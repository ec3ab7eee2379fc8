"""The kinds of event in Skip-Buno-10. A `place` is numbered as in moves.py."""

from typing import Any

import numpy as np

from skipbo_sim.engine import events
from skipbo_sim.engine.events import NONE, PASSED, PILE_CLOSED, SHUFFLED, emit
from skipbo_sim.engine.referee import HOUSE_KINDS
from skipbo_sim.native.intrinsics import only_if_it_has
from skipbo_sim.native.jit import inlined

(
    TOOK,  # `card` from `place`, face up.
    SWAPPED,  # `card` for a wild in `place`.
    ANNOUNCED,  # A phase, whose cards are laid next.
    LAID,  # `card`, in its phase.
    RUN_SPLIT,
    REVERSED,
    TURN_LOST,
    FORGOT_UNO,
    HESITATED,
    SUGGESTED,
    SCORED,  # `amount` points, which makes `detail` in all.
) = range(events.OWN_KINDS, events.OWN_KINDS + 11)

CARD_SWAPPED = HOUSE_KINDS  # By a house rule, unseen by the others.

EVENTS = events.kinds_named(
    *(events.TURN_BEGAN, events.DREW, events.PLAYED, PASSED, PILE_CLOSED, SHUFFLED),
    *(events.GAME_ENDED, events.ROUND_BEGAN, events.ROUND_ENDED),
    took=TOOK,
    swapped=SWAPPED,
    announced=ANNOUNCED,
    laid=LAID,
    run_split=RUN_SPLIT,
    reversed=REVERSED,
    turn_lost=TURN_LOST,
    forgot_uno=FORGOT_UNO,
    hesitated=HESITATED,
    suggested=SUGGESTED,
    scored=SCORED,
)

# The kinds that every run counts, listening or not, in the order of the stored tally.
TALLIED = {
    RUN_SPLIT: "run split",
    TURN_LOST: "turn lost",
    REVERSED: "direction reversed",
    PILE_CLOSED: "pile dead",
    SHUFFLED: "draw pile remade",
    PASSED: "pass",
    FORGOT_UNO: "Uno forgotten",
    HESITATED: "hesitation",
    SUGGESTED: "suggestion",
}
_PLACE_IN_TALLY = np.zeros(max(TALLIED) + 1, np.int64)
_PLACE_IN_TALLY[list(TALLIED)] = range(len(TALLIED))


def _tally(state: Any, kind: int, happened: int) -> None:
    state.counts.events[_PLACE_IN_TALLY[kind]] += happened


_tally_if_real = only_if_it_has("counts", _tally)


@inlined
def count_event(
    state: Any, kind: int, happened: bool, seat: int, place: int = NONE, amount: int = 0
) -> None:
    """For a kind in TALLIED: count it and emit it, if it happened."""
    _tally_if_real(state, kind, happened)
    if happened:
        emit(state, kind, seat, NONE, place, amount)
