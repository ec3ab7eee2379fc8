"""Follows a replay to see who leads after half the rounds, and whether they win."""

from skipbo_sim.engine.contract import NOBODY
from skipbo_sim.engine.events import GAME_ENDED, ROUND_ENDED, Event
from skipbo_sim.engine.observers import Observer
from skipbo_sim.games.skipbuno.events import SCORED
from skipbo_sim.games.skipbuno.state import RawState
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Int32, Record


class _Notes(Record):
    is_half_way: bool
    has_leader: bool  # Nobody leads who is level with another.
    leader: Int32
    lowest: Int32


class _Tallies(Record):
    leaders: int
    leaders_beaten: int


@inlined
def _follow(state: RawState, events: ArrayOf[Event], notes: _Notes, tallies: _Tallies) -> None:
    for event in events:
        if event.kind == ROUND_ENDED:
            notes.is_half_way = event.amount == state.table.rules.rounds // 2
        elif event.kind == SCORED and notes.is_half_way:
            if event.seat == 0 or event.detail < notes.lowest:
                notes.has_leader, notes.leader, notes.lowest = True, event.seat, event.detail
            elif event.detail == notes.lowest:
                notes.has_leader = False
        elif event.kind == GAME_ENDED and event.seat != NOBODY and notes.has_leader:
            tallies.leaders += 1
            tallies.leaders_beaten += event.seat != notes.leader


LEADERS = Observer(_follow, _Notes, _Tallies, needs="scored")
