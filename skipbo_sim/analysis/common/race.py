"""Who leads, turn by turn, in any game that is a race to empty a stock. Made from events alone.

A standing is taken when a turn ends. A player leads, or is last, only if nobody is level with them.
Partners race as one, with both their stocks. In a match, the race is for points.
"""

from typing import Annotated, Protocol, TypeVar

from skipbo_sim.engine.contract import MOST_SEATS, NOBODY, has_won
from skipbo_sim.engine.events import (
    GAME_ENDED,
    IN_THE_DEAL,
    ROUND_BEGAN,
    ROUND_ENDED,
    TURN_BEGAN,
    TURNED_UP,
    Event,
    ListeningState,
)
from skipbo_sim.engine.observers import Observer
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.memory import clear_record, records_at, scratch
from skipbo_sim.native.records import ArrayOf, Int32, Record

_FAR_BEHIND = 1 << 30
MAX_BEHIND = 10  # Larger gaps are tallied with this one.


class _Runner(Record):
    """A side."""

    stock_size: Int32  # In a match, minus its points.
    most_behind: Int32
    was_last: bool
    played: Int32


class _Notes(Record):
    runners: Annotated[ArrayOf[_Runner], MOST_SEATS]
    stocks: Annotated[ArrayOf[Int32], MOST_SEATS]  # By seat.
    is_match: bool
    leader: Int32  # This side and the next count from 1, so that 0 is nobody yet.
    first_to_half: Int32
    lead_changes: Int32


class _Tallies(Record):
    """All of finished games."""

    races: int
    lead_changes: int
    lead_never_changed: int
    winner_was_last: int
    first_to_half_won: int
    half_way_leaders: int
    half_way_leader_won: int
    half_way_lasts: int
    half_way_last_won: int
    winner_behind: Annotated[ArrayOf[int], MAX_BEHIND + 1]  # By the most cards that they trailed.


class _HasStock(Protocol):
    @property
    def stock_size(self) -> int: ...


_Seat = TypeVar("_Seat", bound=_HasStock)


@inlined
def _alone_at(seats: ArrayOf[_Seat], players: int, sign: int) -> int:
    found, least = NOBODY, _FAR_BEHIND
    for seat in range(int64(players)):
        size = sign * seats[seat].stock_size
        if size <= least:
            found, least = seat if size < least else NOBODY, size
    return found


@inlined
def leader_of(seats: ArrayOf[_Seat], players: int) -> int:
    return _alone_at(seats, players, 1)


@inlined
def last_of(seats: ArrayOf[_Seat], players: int) -> int:
    return _alone_at(seats, players, -1)


@inlined
def _take_standing(notes: _Notes, sides: int, have_all_played: bool) -> None:
    leader, last = leader_of(notes.runners, sides), last_of(notes.runners, sides)
    if leader != NOBODY:
        notes.lead_changes += notes.leader != 0 and notes.leader != leader + 1
        notes.leader = leader + 1
    if last != NOBODY and have_all_played:  # Nobody is last for not having had a turn.
        notes.runners[last].was_last = True
    shortest = _FAR_BEHIND
    for runner in notes.runners[:sides]:
        shortest = min(shortest, runner.stock_size)
    for runner in notes.runners[:sides]:
        runner.most_behind = max(runner.most_behind, runner.stock_size - shortest)


@inlined
def _see(notes: _Notes, event: Event, sides: int) -> None:
    notes.is_match |= event.kind == ROUND_BEGAN
    if event.kind == ROUND_ENDED and event.seat != NOBODY:
        notes.runners[event.seat % sides].stock_size -= event.detail
    elif event.kind == TURNED_UP and not notes.is_match:
        runner = notes.runners[event.seat % sides]
        runner.stock_size += event.amount - notes.stocks[event.seat]
        notes.stocks[event.seat] = event.amount
        runner.played += event.move != IN_THE_DEAL
        if not notes.first_to_half and runner.played >= runner.stock_size:
            notes.first_to_half = event.seat + 1


@inlined
def _tally_half_way(state: ListeningState, end: Event, tallies: _Tallies) -> None:
    table, sides, then = state.table, int64(state.table.sides), scratch(_Notes)
    clear_record(then)
    for event in records_at(state.log.address, state.log.count, Event):
        if event.turn > end.turn // 2:
            break
        _see(then, event, sides)
    leader, last = leader_of(then.runners, sides), last_of(then.runners, sides)
    tallies.half_way_leaders += leader != NOBODY
    tallies.half_way_leader_won += leader != NOBODY and has_won(table, leader)
    tallies.half_way_lasts += last != NOBODY
    tallies.half_way_last_won += last != NOBODY and has_won(table, last)


@inlined
def _tally_race(state: ListeningState, notes: _Notes, end: Event, tallies: _Tallies) -> None:
    table = state.table
    _take_standing(notes, int64(table.sides), end.turn >= table.players)
    winner, first_to_half = notes.runners[end.seat % table.sides], notes.first_to_half - 1
    tallies.races += 1
    tallies.lead_changes += notes.lead_changes
    tallies.lead_never_changed += notes.lead_changes == 0
    tallies.winner_was_last += winner.was_last
    tallies.winner_behind[min(winner.most_behind, MAX_BEHIND)] += 1
    tallies.first_to_half_won += first_to_half != NOBODY and has_won(table, first_to_half)
    _tally_half_way(state, end, tallies)


@inlined
def _follow(
    state: ListeningState, events: ArrayOf[Event], notes: _Notes, tallies: _Tallies
) -> None:
    sides = int64(state.table.sides)
    for event in events:
        _see(notes, event, sides)
        if event.kind == TURN_BEGAN and event.turn > 1:
            _take_standing(notes, sides, event.turn > state.table.players)
        elif event.kind == GAME_ENDED and event.seat != NOBODY:
            _tally_race(state, notes, event, tallies)


RACE = Observer(_follow, _Notes, _Tallies, needs="turned_up")
