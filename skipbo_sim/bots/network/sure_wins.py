"""An exact search for a line that wins in this turn, whatever hidden cards and chips come up.

Every line is played by the game's own rules, so what it finds is right. The game rules out what
can't win, which is nearly every position, and says what may come to light after a move.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from skipbo_sim.bots.network.transpositions import mixed
from skipbo_sim.engine.contract import DRAWS, TURN_ENDS, WINS, WINS_ROUND, BaseTable, Engine
from skipbo_sim.engine.events import EventLog
from skipbo_sim.engine.referee import ALLOWS, REACTIONS, code_of
from skipbo_sim.native.bits import int64
from skipbo_sim.native.calls import call_entry
from skipbo_sim.native.jit import Entry, compiled, entry, inlined
from skipbo_sim.native.memory import clear_record, copy_record, scratch
from skipbo_sim.native.records import ArrayOf, Int32, Record, layout
from skipbo_sim.native.stubs import never

ANY_MOVE = 0
LOSES = -1  # In place of WINS or WINS_ROUND, where going out is sure to lose the game.
FIRST, NEXT, LATER, NEEDLESS = range(4)  # When a move is tried. The last, only under house rules.

_LONGEST = 160  # Moves in a line.
_STEPS = 1_000_000  # A search gives up after about so many, a fraction of a second.
_STEPS_OF_A_GUESS = 50  # For each way that chance may go, where there are several.
_STEPS_OF_A_RULE = 50  # To ask a house rule, which may be plain Python.
_REMEMBERED = 1 << 12


class Prospect(Record):
    """The table and the mover's hand after some moves, and one way that chance may have gone."""

    table: BaseTable
    hand: Any
    log: EventLog  # It only counts the events that house rules react to.
    is_in_order: bool  # Whether the search chose the last move, and was free to choose any.
    only_on: int  # For a game's own use: where the next move must be made, or 0 for anywhere.
    may_be_stopped: bool  # By something that can't be foreseen.


class Effort(Record):
    steps_left: int


class FoundWin(Record):
    """A winning line, up to the first move after which it depends on what comes to light."""

    length: int  # 0 if there is none.
    is_sure: bool  # Otherwise only a house rule or a lapse could stop it.
    moves: Annotated[ArrayOf[Int32], _LONGEST]


class SearchCode(Record):
    """The addresses of what `searching` compiles."""

    find: int
    go_on: int


@inlined
def find_win(code: SearchCode, table: Any, hand: Any, first: int, found: FoundWin) -> bool:
    """Whether a line wins that starts with that legal move, or with ANY_MOVE."""
    return call_entry(code.find, (table, hand, first, found, code.go_on)) != 0


class _Known(Record):
    keys: Annotated[ArrayOf[int], _REMEMBERED]  # Of positions. The lowest bit says if it wins.


class _Search(Record):
    address: int  # Of `go_on`, since a compiled function can call itself only by address.
    effort: Effort
    is_strict: bool  # Whether a line that may be stopped counts as lost.
    was_doubted: bool
    found: FoundWin
    known: _Known


@inlined
def _same_move(table: Any, hand: Any, move: int) -> int:
    return move


@dataclass(frozen=True, eq=False)
class SureWins:
    """What a game provides. Every function is `@compiled` or `@inlined`."""

    engine: Engine  # Without house rules.
    # (table, hand, effort): False only if no line is sure to win. It runs before every move.
    may_win: Callable[[Any, Any, Effort], bool]
    # (prospect, move): FIRST, NEXT, LATER, or NEEDLESS if another move does at least as well.
    rank: Callable[[Any, int], int]
    # (prospect, move, what `Engine.open_part` returned): a bound on the ways that chance can go.
    count_ways: Callable[[Any, int, int], int]
    # (prospect, move, outcome, nth): let it go that way and `emit` what happens, or return False
    # if it can't. A way may be left out if another is at least as bad for the mover.
    go_way: Callable[[Any, int, int, int], bool]
    # (table, hand): `mixed` of all that a turn can change and that matters to the rest of it.
    key_of: Callable[[Any, Any], int]
    # (table): what the mover gets by going out in this turn: WINS, WINS_ROUND or LOSES.
    prize_of: Callable[[Any], int]
    # (a position of master's): make it the one to value for a round that is won, by whatever line.
    as_won: Callable[[Any], None]
    # (table, hand, move): another move if this one goes out, for when that LOSES.
    staying_in: Callable[[Any, Any, int], int] = _same_move
    # House rules' own `Engine.fault` and `Referee.prepare`.
    fault: Callable[[Any, Any, int], int] | None = None
    prepare: Callable[[Any, Any], bool] = never


@inlined
def _is_asked_about_moves(table: BaseTable) -> bool:
    """Whether a house rule has a say in moves or prices, so that any change may matter."""
    if table.house.key:
        for function in code_of(table).functions[ALLOWS:REACTIONS]:
            if function.address:
                return True
    return False


@functools.cache
def searching(rules: SureWins) -> tuple[Entry, Entry]:
    """`find` and `go_on`. The first takes (table, hand, a legal first move or ANY_MOVE, a FoundWin
    to fill in, the address of the second), and returns the length of the line."""
    engine, may_win, rank, key_of = rules.engine, rules.may_win, rules.rank, rules.key_of
    open_part, list_moves, prepare = engine.open_part, engine.list_moves, rules.prepare
    count_ways, go_way, fault = rules.count_ways, rules.go_way, rules.fault or engine.fault
    prospect = layout(**Prospect._fields() | {"table": engine.table, "hand": engine.hand})
    listing = layout(moves=(np.int32, engine.max_moves), ranks=(np.uint8, engine.max_moves))

    @inlined
    def may_count_on(search: _Search, position: Prospect) -> bool:
        is_doubted = position.may_be_stopped or position.log.count > 0
        search.was_doubted |= is_doubted
        return not (is_doubted and search.is_strict)

    @compiled
    def wins_with(search: _Search, before: Prospect, move: int, depth: int) -> bool:
        made, after, found = scratch(prospect), scratch(prospect), search.found
        copy_record(made, before)
        made.table.moves += 1
        outcome = open_part(made, made.hand, move, 0)
        is_asked = _is_asked_about_moves(before.table)
        search.effort.steps_left -= _STEPS_OF_A_RULE if is_asked else 1
        if outcome == TURN_ENDS or (is_asked and fault(before.table, before.hand, move)):
            return False
        made.may_be_stopped |= is_asked and outcome == DRAWS
        has_won, most = outcome in (WINS, WINS_ROUND), count_ways(made, move, outcome)
        ways = 0
        for is_thorough in range(most == 1, 2):  # First see if any way is hopeless at a glance.
            ways = 0
            for nth in range(most):
                copy_record(after, made)
                if not go_way(after, move, outcome, int64(nth)):
                    continue
                ways += 1
                search.effort.steps_left -= _STEPS_OF_A_GUESS * (ways > 1)
                if not may_count_on(search, after) or search.effort.steps_left < 0:
                    return False
                if has_won:
                    continue
                prepare(after.table, after.hand)
                if not may_win(after.table, after.hand, search.effort):
                    return False
                if is_thorough and not call_entry(search.address, (search, after, depth + 1)):
                    return False
        found.moves[depth] = move
        found.length = depth + 1 if has_won or ways > 1 else found.length
        return ways > 0

    def go_on(search: _Search, position: Prospect, depth: int) -> int:
        table, hand, listed = position.table, position.hand, scratch(listing)
        key, is_asked = (
            mixed(key_of(table, hand), position.only_on) & ~1,
            _is_asked_about_moves(table),
        )
        place = np.uint64(key >> 1 & _REMEMBERED - 1)
        if search.known.keys[place] & ~1 == key or depth == _LONGEST:
            return int64(search.known.keys[place] == key | 1)
        count, position.is_in_order = list_moves(table, hand, listed.moves), not table.house.key
        for nth in range(count):
            listed.ranks[nth] = rank(position, int64(listed.moves[nth]))
        steps = _STEPS
        for turn in range(NEEDLESS + (table.house.key != 0)):
            for nth in range(count):
                if listed.ranks[nth] != turn:
                    continue
                if depth == 0:
                    search.effort.steps_left = steps
                if wins_with(search, position, int64(listed.moves[nth]), depth):
                    search.known.keys[place] = (key | 1) * (not is_asked)
                    return 1
                if search.effort.steps_left < 0:
                    if depth:
                        return 0
                    steps //= 2  # The other first moves still get a try.
        search.known.keys[place] = key
        return 0

    def find(table: Any, hand: Any, first: int, found: FoundWin, address: int) -> int:
        search, start = scratch(_Search), scratch(prospect)
        search.effort.steps_left, found.length, found.is_sure = _STEPS, 0, False
        if first == ANY_MOVE and not may_win(table, hand, search.effort):
            return 0
        copy_record(start.table, table)
        copy_record(start.hand, hand)
        clear_record(start.log)
        start.log.muted = code_of(table).unheard if table.house.key else -1
        start.is_in_order = start.may_be_stopped = search.was_doubted = False
        search.address, start.only_on = address, 0
        for is_strict in (False, True):
            search.is_strict, search.effort.steps_left = is_strict, _STEPS
            clear_record(search.known)
            if first == ANY_MOVE:
                wins = call_entry(address, (search, start, int64(0))) != 0
            else:
                wins = wins_with(search, start, first, int64(0))
            if wins:
                copy_record(found, search.found)
                found.is_sure = is_strict or not search.was_doubted
            if found.is_sure or not wins:
                break
        return found.length

    return (
        entry(find, engine.table, engine.hand, int, FoundWin, int),
        entry(go_on, _Search, prospect, int),
    )
