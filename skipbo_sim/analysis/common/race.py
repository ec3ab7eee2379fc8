"""Who leads, turn by turn, in any game that is a race to empty a stock. Made from events alone.

A standing is taken when a turn ends. A player leads, or is last, only if nobody is level with them.
"""

from typing import Annotated, Protocol, TypeVar

from skipbo_sim.engine.contract import NOBODY, BaseState, BaseTable, has_won
from skipbo_sim.engine.events import GAME_ENDED, IN_THE_DEAL, TURN_BEGAN, TURNED_UP, Event
from skipbo_sim.engine.observers import Observer
from skipbo_sim.native.bits import int64
from skipbo_sim.native.jit import inlined
from skipbo_sim.native.records import ArrayOf, Int32, Record

_MAX_SEATS, _MAX_STOCK = 10, 255
MAX_BEHIND = 10  # Larger gaps are tallied with this one.


class _Runner(Record):
    stock_size: Int32
    most_behind: Int32
    was_last: bool
    played: Int32
    played_on_turn: Annotated[ArrayOf[Int32], _MAX_STOCK]


class _Notes(Record):
    runners: Annotated[ArrayOf[_Runner], _MAX_SEATS]
    leader: Int32  # This seat and the next count from 1, so that 0 is nobody yet.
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
    found, least = NOBODY, _MAX_STOCK + 1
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
def _take_standing(notes: _Notes, players: int, turn: int) -> None:
    leader, last = leader_of(notes.runners, players), last_of(notes.runners, players)
    if leader != NOBODY:
        notes.lead_changes += notes.leader != 0 and notes.leader != leader + 1
        notes.leader = leader + 1
    if last != NOBODY and turn >= players:  # Nobody is last for not having had a turn.
        notes.runners[last].was_last = True
    shortest = _MAX_STOCK
    for runner in notes.runners[:players]:
        shortest = min(shortest, runner.stock_size)
    for runner in notes.runners[:players]:
        runner.most_behind = max(runner.most_behind, runner.stock_size - shortest)


@inlined
def _see_stock_card(notes: _Notes, event: Event) -> None:
    runner = notes.runners[event.seat]
    runner.stock_size = event.amount
    if event.move != IN_THE_DEAL:
        runner.played_on_turn[runner.played] = event.turn
        runner.played += 1
        if not notes.first_to_half and runner.played >= runner.stock_size:
            notes.first_to_half = event.seat + 1


@inlined
def _tally_half_way(notes: _Notes, table: BaseTable, end: Event, tallies: _Tallies) -> None:
    """Puts back the stock cards that were played in the second half of the turns."""
    players = int64(table.players)
    for runner in notes.runners[:players]:
        for turn in runner.played_on_turn[: runner.played]:
            runner.stock_size += turn > end.turn // 2
    leader, last = leader_of(notes.runners, players), last_of(notes.runners, players)
    tallies.half_way_leaders += leader != NOBODY
    tallies.half_way_leader_won += leader != NOBODY and has_won(table, leader)
    tallies.half_way_lasts += last != NOBODY
    tallies.half_way_last_won += last != NOBODY and has_won(table, last)


@inlined
def _tally_race(notes: _Notes, table: BaseTable, end: Event, tallies: _Tallies) -> None:
    _take_standing(notes, int64(table.players), end.turn)
    winner = notes.runners[end.seat]
    tallies.races += 1
    tallies.lead_changes += notes.lead_changes
    tallies.lead_never_changed += notes.lead_changes == 0
    tallies.winner_was_last += winner.was_last
    tallies.winner_behind[min(winner.most_behind, MAX_BEHIND)] += 1
    tallies.first_to_half_won += notes.first_to_half != 0 and has_won(
        table, notes.first_to_half - 1
    )
    _tally_half_way(notes, table, end, tallies)


@inlined
def _follow(state: BaseState, events: ArrayOf[Event], notes: _Notes, tallies: _Tallies) -> None:
    players = int64(state.table.players)
    for event in events:
        if event.kind == TURNED_UP:
            _see_stock_card(notes, event)
        elif event.kind == TURN_BEGAN and event.turn > 1:
            _take_standing(notes, players, event.turn - 1)
        elif event.kind == GAME_ENDED and event.seat != NOBODY:
            _tally_race(notes, state.table, event, tallies)


RACE = Observer(_follow, _Notes, _Tallies, needs="turned_up")
