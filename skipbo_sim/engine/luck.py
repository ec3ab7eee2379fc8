"""A game's luck so far, as a scorekeeper counts it. The counting itself is in `scorekeeping`."""

from typing import Annotated, Any

from skipbo_sim.engine.contract import MOST_SEATS
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import clear_record, copy_record
from skipbo_sim.native.records import ArrayOf, Int32, Record

LUCK_STEPS = 1 << 16  # Luck is kept as a whole number of these in a win.
MOST_LUCK = 1.5  # In wins, either way. A game stops counting once its next event could pass this.


class LoadedScorekeeper(Record):
    """Addresses hold in this process only. All zeros counts nothing."""

    address: int  # Of its compiled (state, a Chance, the state's log).
    weights: int
    sheets: int  # In training, the address of the buffer in which it notes each event.


class Luck(Record):
    steps: Annotated[ArrayOf[Int32], MOST_SEATS]  # By seat: its side's sum, rounded.
    sums: Annotated[ArrayOf[float], MOST_SEATS]  # By side, in wins.
    has_stopped: bool


@inlined
def start_luck(state: Any, scorekeeper: LoadedScorekeeper) -> None:
    """Count from now on, in a state that has a log."""
    copy_record(state.log.scorekeeper, scorekeeper)
    clear_record(state.log.luck)


@inlined
def luck_of(state: Any, seat: int) -> float:
    return state.log.luck.steps[seat] / LUCK_STEPS
