"""The one move loop: ask a bot, check its move, make it.

Runs, `search`, `advise`, replays and `State.apply` all play through it. They differ only in what
they do after each move.
"""

from collections.abc import Callable
from typing import Any

from skipbo_sim.engine.agents import Agent, ask
from skipbo_sim.engine.contract import LEGAL, BaseState, Engine
from skipbo_sim.engine.events import GAME_ENDED, call_observer, emit, note_move
from skipbo_sim.native.intrinsics import only_if_it_has
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import records_at
from skipbo_sim.native.records import ArrayOf, Record, UInt16

STOPPED = -2  # What the loop returns when told to stop.


class Control(Record):
    """Shared with other threads while the loop runs."""

    games: int  # How many are finished.
    move: int  # The illegal move, if the loop ended on one.
    stop: bool  # Read before each move, since Python can't interrupt compiled code.


class KeptMove(Record):
    code: UInt16


class KeepingControl(Control):
    """With a tape, which lists the moves of one game after another."""

    tape: int  # The address of so many KeptMove as there is `room` for: none, to keep none.
    room: int
    kept: int  # Past `room`, moves are counted and lost, and the caller must start over.


def _keep_move(control: Any, move: int) -> None:
    if control.room:
        if control.kept < control.room:
            records_at(control.tape, control.room, KeptMove)[control.kept].code = move
        control.kept += 1


keep_move = only_if_it_has("tape", _keep_move)


@inlined
def to_the_end(state: Any, context: Any) -> bool:
    return True


def move_loop(engine: Engine, goes_on: Callable[[Any, Any], bool]) -> Callable[..., int]:
    """A compiled `play_on`. After each move it calls `goes_on(state, context)`, and ends on False.

    `play_on` returns LEGAL, STOPPED, or the fault of the move in `control`. If `is_given`, its
    first move is `move`; all others are the agents'.
    """
    fault, step = engine.fault, engine.step

    @inlined
    def play_on(
        state: BaseState, agents: ArrayOf[Agent], tallies: Any, control: Control, context: Any,
        is_given: bool, move: int,
    ) -> int:  # fmt: skip
        table, outcome = state.table, LEGAL
        while not table.over:
            hand = state.hands[table.seat]
            if not is_given:
                move = ask(table, hand, agents[table.seat])
            broken = fault(table, hand, move)
            if broken != LEGAL or control.stop:
                control.move, outcome = move, STOPPED if control.stop else broken
                break
            table.moves += 1
            keep_move(control, move)
            note_move(state, move)
            step(state, move, tallies)
            if table.over:
                emit(state, GAME_ENDED, table.winner)
            call_observer(state)
            if not goes_on(state, context):
                break
            is_given = False
        return outcome

    return play_on
