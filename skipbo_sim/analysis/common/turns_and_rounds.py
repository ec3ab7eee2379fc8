"""Follows a replay of any game: which turns offer a play, and who has the fewest points."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from skipbo_sim.engine.contract import MOST_SEATS, NOBODY, BaseState, BaseTable, has_won
from skipbo_sim.engine.events import GAME_ENDED, ROUND_ENDED, TURN_BEGAN, Event
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.observers import Observer
from skipbo_sim.native.bits import has, how_many, int64
from skipbo_sim.native.jit import compiled, inlined
from skipbo_sim.native.memory import scratch
from skipbo_sim.native.records import ArrayOf, Int8, Int32, Record, layout
from skipbo_sim.runs.observed import replay_with
from skipbo_sim.runs.stored import StoredRun
from skipbo_sim.support.arrays import Array

_MAX_STANDINGS = 128
_NO_KIND = -1


class _Notes(Record):
    """Seats count from 1, so that 0 is nobody."""

    mover: Int32
    could_play: bool
    has_played: bool
    starter: Int32
    had_a_real_turn: int  # A set of seats, in this round.
    points: Annotated[ArrayOf[Int32], MOST_SEATS]  # Fewer are better.
    last_leader: Int32
    lead_changes: Int32
    standings: Int32
    leaders: Annotated[ArrayOf[Int8], _MAX_STANDINGS]  # Nobody leads who is level with another.


class _Tallies(Record):
    """A game without rounds counts as one."""

    turns: int
    dead_turns: int
    idle_turns: int
    hands: int  # Players times rounds.
    shut_out: int
    rounds: int
    won_rounds: int
    starter_won: int
    # Of finished games that score each round against the players, and named as in race.py.
    races: int
    lead_changes: int
    half_way_leaders: int
    half_way_leader_won: int


@inlined
def _end_turn(notes: _Notes, tallies: _Tallies) -> None:
    if notes.mover:
        tallies.turns += 1
        tallies.dead_turns += not notes.could_play
        tallies.idle_turns += not notes.has_played
        notes.had_a_real_turn |= int64(notes.could_play) << notes.mover
    notes.mover, notes.could_play, notes.has_played = 0, False, False


@compiled
def _end_round(table: BaseTable, winner: int, notes: _Notes, tallies: _Tallies) -> None:
    _end_turn(notes, tallies)
    if notes.starter:
        tallies.rounds += 1
        tallies.hands += table.players
        tallies.shut_out += table.players - how_many(notes.had_a_real_turn)
        if winner != NOBODY:
            tallies.won_rounds += 1
            tallies.starter_won += (winner - notes.starter + 1) % table.sides == 0
    notes.starter = notes.had_a_real_turn = 0


@compiled
def _take_standing(table: BaseTable, notes: _Notes) -> None:
    leader, least = 1, notes.points[0]
    for seat in range(1, table.players):
        if notes.points[seat] <= least:
            leader, least = (seat + 1) * (notes.points[seat] < least), notes.points[seat]
    if leader:
        notes.lead_changes += notes.last_leader != 0 and notes.last_leader != leader
        notes.last_leader = leader
    notes.standings = min(notes.standings + 1, _MAX_STANDINGS - 1)
    notes.leaders[notes.standings] = leader


@inlined
def _end_game(table: BaseTable, notes: _Notes, tallies: _Tallies) -> None:
    leader = int64(notes.leaders[notes.standings // 2])
    tallies.races += 1
    tallies.lead_changes += notes.lead_changes
    tallies.half_way_leaders += leader != 0
    tallies.half_way_leader_won += leader != 0 and has_won(table, leader - 1)


@inlined
def _never(move: int) -> bool:
    return False


def _play_finder(game: Game) -> Callable[[Any, Any], bool]:
    """(table, hand): whether the mover may put a card down. A phase begins by being announced."""
    list_moves, listing = game.engine.list_moves, layout(moves=(np.int32, game.engine.max_moves))
    is_play, is_swap, is_announce = (
        game.schema.of_move[name].function if name in game.schema.of_move else _never
        for name in ("is_play", "is_swap", "is_announce")
    )

    @compiled
    def can_play(table: Any, hand: Any) -> bool:
        moves, found = scratch(listing).moves, False
        for move in moves[: list_moves(table, hand, moves)]:
            found |= is_play(int64(move)) or is_swap(int64(move)) or is_announce(int64(move))
        return found

    return can_play


@dataclass(frozen=True, kw_only=True)
class _OfOneGame(Observer):
    game: Game

    def __reduce__(self) -> tuple[Any, ...]:
        return _observer_of, (self.game,)


@functools.cache
def _observer_of(game: Game) -> Observer:
    can_play, kinds = _play_finder(game), {name: kind for kind, name in game.events.items()}
    puts_down = sum(1 << kinds[name] for name in ("played", "laid", "swapped") if name in kinds)
    scored = kinds.get("scored", _NO_KIND)  # Penalty points, as each seat counts its hand.

    @inlined
    def follow(state: BaseState, events: ArrayOf[Event], notes: _Notes, tallies: _Tallies) -> None:
        table = state.table
        for event in events:
            if event.kind == TURN_BEGAN:
                _end_turn(notes, tallies)
                notes.mover = event.seat + 1
                notes.starter = notes.starter or notes.mover
            elif has(puts_down, event.kind) and notes.mover:
                notes.could_play = notes.has_played = True
            elif event.kind == ROUND_ENDED:
                _end_round(table, int64(event.seat), notes, tallies)
            elif event.kind == scored:
                notes.points[event.seat] = event.detail
                if event.seat == table.players - 1:
                    _take_standing(table, notes)
            elif event.kind == GAME_ENDED:
                _end_round(table, int64(event.seat), notes, tallies)
                if event.seat != NOBODY and notes.standings:
                    _end_game(table, notes, tallies)
        if notes.mover and not (notes.could_play or table.over):
            notes.could_play = can_play(table, state.hands[table.seat])

    return _OfOneGame(follow, _Notes, _Tallies, needs="turn_began", game=game)


def turns_and_rounds(run: StoredRun) -> dict[str, Array]:
    """Each tally, by block."""
    return replay_with(_observer_of(run.plan.game), run).tallies
