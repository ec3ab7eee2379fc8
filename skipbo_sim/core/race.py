"""Who leads, turn by turn, in any game that is a race to empty `table.seats[seat].stock_size`.

A standing is taken when a turn ends. A player leads, or is last, only if nobody is level with them.
"""

from typing import Any

import numpy as np

from skipbo_sim.core.engine import NOBODY
from skipbo_sim.core.jit import inlined
from skipbo_sim.core.records import Record, clear_record, layout

_MAX_STOCK = 255
MAX_BEHIND = 10  # Larger gaps are tallied with this one.


def race_tallies(max_seats: int) -> dict[str, Any]:
    """Fields for a watching engine's tallies. All counts are of finished games."""
    runner = layout(
        stock_size=np.int32,
        most_behind=np.int32,
        was_last=np.bool_,
        played=np.int32,
        played_on_turn=(np.int32, _MAX_STOCK),
    )
    counts = (
        *("races", "lead_changes", "lead_never_changed", "winner_was_last", "first_to_half_won"),
        *("half_way_leaders", "half_way_leader_won", "half_way_lasts", "half_way_last_won"),
    )
    return {
        **dict.fromkeys(counts, np.int64),
        "winner_behind": (np.int64, MAX_BEHIND + 1),  # By the most cards that they were behind.
        # Notes on the game under way. Seats count from 1 here, so that 0 is nobody yet.
        "race": layout(
            runners=(runner, max_seats), leader=np.int32, changes=np.int32, first_to_half=np.int32
        ),
    }


@inlined
def _alone_at(seats: Record, players: int, sign: int) -> int:
    found, least = NOBODY, _MAX_STOCK + 1
    for seat in range(np.int64(players)):
        size = sign * seats[seat].stock_size
        if size <= least:
            found, least = seat if size < least else NOBODY, size
    return found


@inlined
def leader_of(seats: Record, players: int) -> int:
    return _alone_at(seats, players, 1)


@inlined
def last_of(seats: Record, players: int) -> int:
    return _alone_at(seats, players, -1)


@inlined
def _take_standing(table: Record, race: Record, turn: int) -> None:
    leader, last = leader_of(table.seats, table.players), last_of(table.seats, table.players)
    if leader != NOBODY:
        race.changes += race.leader != 0 and race.leader != leader + 1
        race.leader = leader + 1
    if last != NOBODY and turn >= table.players:  # Nobody is last for not having had a turn.
        race.runners[last].was_last = True
    most_played = 0
    for seat in range(table.players):
        most_played = max(most_played, race.runners[seat].played)
    for seat in range(table.players):
        runner = race.runners[seat]
        runner.most_behind = max(runner.most_behind, most_played - runner.played)


@inlined
def follow_race(table: Record, seat: int, turn: int, tallies: Record) -> None:
    """Call after each move, with the seat that made it and the turn that it was in."""
    race = tallies.race
    runner, left = race.runners[seat], table.seats[seat].stock_size
    if runner.played + left < table.rules.stock_size:
        runner.played_on_turn[runner.played] = turn
        runner.played += 1
        if not race.first_to_half and runner.played >= left:
            race.first_to_half = seat + 1
    if table.over or table.turns != turn:
        _take_standing(table, race, turn)


@inlined
def _tally_half_way(table: Record, tallies: Record) -> None:
    runners = tallies.race.runners
    for seat in range(table.players):
        runner = runners[seat]
        runner.stock_size = table.rules.stock_size
        for card in range(runner.played):
            runner.stock_size -= runner.played_on_turn[card] <= table.turns // 2
    leader, last = leader_of(runners, table.players), last_of(runners, table.players)
    tallies.half_way_leaders += leader != NOBODY
    tallies.half_way_leader_won += leader == table.winner
    tallies.half_way_lasts += last != NOBODY
    tallies.half_way_last_won += last == table.winner


@inlined
def finish_race(table: Record, tallies: Record) -> None:
    race = tallies.race
    if table.winner != NOBODY:
        winner = race.runners[table.winner]
        tallies.races += 1
        tallies.lead_changes += race.changes
        tallies.lead_never_changed += race.changes == 0
        tallies.winner_was_last += winner.was_last
        tallies.winner_behind[min(winner.most_behind, MAX_BEHIND)] += 1
        tallies.first_to_half_won += race.first_to_half == table.winner + 1
        _tally_half_way(table, tallies)
    clear_record(race)
