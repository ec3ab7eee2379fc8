"""A game's engine under house rules. It calls them by address, so it is compiled once for all."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

import numpy as np

from skipbo_sim.engine.contract import LEGAL, BaseTable, Engine
from skipbo_sim.engine.events import GAME_ENDED, NONE, Event, EventLog, emit, listening_layout
from skipbo_sim.engine.referee import (
    ALLOWS,
    FORBIDDEN,
    FUNCTIONS,
    OWN_QUESTIONS,
    REACTIONS,
    Number,
    Referee,
    answer_to,
    call_rule,
    code_of,
    note_act,
)
from skipbo_sim.native.bits import int64
from skipbo_sim.native.calls import call_entry, call_python
from skipbo_sim.native.jit import Entry, compiled, entry, inlined
from skipbo_sim.native.memory import address_of, address_of_first, records_at, scratch
from skipbo_sim.native.records import ArrayOf, Int32, Layout, Record, layout
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.errors import HouseRuleError

LONGEST_TURN = 10_000  # In moves.
_MOST_EVENTS = 4096  # Of one move. A deal of Skip-Buno-10 has at most 400.
_ENDLESS_TURN = (
    f"let a turn go on for {LONGEST_TURN:,} moves. Do they hand out a card for every one that is"
    " played, or forbid every move that ends a turn?"
)


class _Events(Record):
    listed: Annotated[ArrayOf[Event], _MOST_EVENTS]


class _Refereed(Record):
    turn: Int32
    moves_in_turn: Int32
    named_the_winner: bool
    # What each function has done in this game. Only `finish` tallies it, so no look-ahead counts.
    acts: Annotated[ArrayOf[Int32], FUNCTIONS]
    notes: Annotated[ArrayOf[Int32], FUNCTIONS]  # Reactions that changed only the memory.
    has_acted: bool  # The reaction under way.
    has_noted: bool
    # Asking `allows` of every move is slow, so only a dealt game does, until one is forbidden.
    awaits_a_ban: bool


@inlined
def _open_log(state: Any, spare: _Events) -> int:
    """Returns where the new events start. If nobody listens, they go to `spare`."""
    log = state.log
    if not log.room:
        log.address, log.room, log.count = address_of(spare), _MOST_EVENTS, 0
        log.muted = code_of(state.table).unheard
    return log.count


@inlined
def _close_log(log: EventLog, spare: _Events) -> None:
    if log.address == address_of(spare):
        log.address = log.room = log.count = log.muted = 0


@inlined
def _count_move(state: Any) -> None:
    notes = state.refereed
    notes.moves_in_turn = notes.moves_in_turn * (notes.turn == state.table.turns) + 1
    notes.turn = state.table.turns
    if notes.moves_in_turn > LONGEST_TURN:
        raise HouseRuleError(_ENDLESS_TURN)


@inlined
def _react(state: Any, events: ArrayOf[Event]) -> None:
    functions, refereed = code_of(state.table).functions, state.refereed
    for place in range(len(events)):
        event = events[place]
        reaction = functions[REACTIONS + event.kind]
        if reaction.address:
            seat = int64(state.table.seat) if event.seat == NONE else int64(event.seat)
            hand = state.hands[seat]
            call_rule(reaction, state.table, hand, seat, address_of(event), 1, address_of(state))
            note_act(state, REACTIONS + event.kind, refereed.has_acted)
            refereed.notes[REACTIONS + event.kind] += refereed.has_noted and not refereed.has_acted
            refereed.has_acted = refereed.has_noted = False


@functools.cache
def _follow_up(referee: Referee) -> Callable[[Any, int, Any], None]:
    review, prepare = referee.review, referee.prepare

    @inlined
    def follow_up(state: Any, first: int, tallies: Any) -> None:
        """The rules see the game's own events and not those that they cause, so this ends."""
        table, log = state.table, state.log
        if log.count > log.room:
            if log.room == _MOST_EVENTS and not first:
                raise HouseRuleError("can't follow a move that brings about thousands of events.")
            return  # Whoever listens starts over with more room.
        if log.count > first:
            events = records_at(log.address, log.count, Event)[first:]
            review(state, events, tallies)
            _react(state, events)
        if not table.over:
            note_act(state, OWN_QUESTIONS, prepare(table, state.hands[table.seat]))

    return follow_up


def _looking_for_a_ban(base: Engine) -> Callable[[Any], None]:
    list_moves = base.list_moves
    space_layout = layout(moves=(np.int32, base.max_moves), verdicts=(Number, base.max_moves))

    @compiled
    def look_for_a_ban(state: Any) -> None:
        table, space = state.table, scratch(space_layout)
        allows, seat = code_of(table).functions[ALLOWS], int64(table.seat)
        count = int64(list_moves(table, state.hands[seat], space.moves))
        given, out = address_of_first(space.moves), address_of(space.verdicts[0])
        call_rule(allows, table, state.hands[seat], seat, given, count, out, True)
        allowed = 0
        for place in range(count):
            allowed += space.verdicts[place].value
        if allowed < count:
            state.refereed.acts[ALLOWS], state.refereed.awaits_a_ban = 1, False

    return look_for_a_ban


@inlined
def _tally_acts(state: Any, tallies: Any) -> None:
    functions = code_of(state.table).functions
    for number in range(FUNCTIONS):
        tallies.rule_games[number] += functions[number].address != 0
        tallies.rule_acts[number] += state.refereed.acts[number]
        tallies.rule_notes[number] += state.refereed.notes[number]


def _tallies_layout(base: Engine) -> Layout:
    """By function: the games that were played under it, and the sums of `acts` and `notes`."""
    own = {name: base.tallies[name] for name in base.tallies.names or ()}
    counts = dict.fromkeys(("rule_games", "rule_acts", "rule_notes"), (np.int64, FUNCTIONS))
    return layout(**own, **counts)


def _state_layout(base: Engine, referee: Referee) -> Layout:
    own = {name: base.state[name] for name in base.state.names or ()}
    counts = dict.fromkeys(("fallbacks", *referee.columns), (np.int32, base.max_seats))
    return layout(**own, house_row=layout(**counts), refereed=_Refereed)


@functools.cache
def stepping(base: Engine, referee: Referee) -> Entry:
    """The code for `HouseCode.step`."""
    step, follow_up, look_for_a_ban = base.step, _follow_up(referee), _looking_for_a_ban(base)

    def step_and_react(state: Any, move: int, tallies: Any) -> int:
        spare = scratch(_Events)
        first = _open_log(state, spare)
        _count_move(state)
        if state.refereed.awaits_a_ban:
            look_for_a_ban(state)
        step(state, move, tallies)
        follow_up(state, first, tallies)
        _close_log(state.log, spare)
        return 0

    housed = housed_engine(base, referee)
    return entry(step_and_react, listening_layout(housed), int, housed.tallies)


@functools.cache
def preparing(base: Engine, referee: Referee) -> Entry:
    """(state): for a position that no move led to."""
    prepare = referee.prepare

    def prepare_position(state: Any) -> int:
        prepare(state.table, state.hands[state.table.seat])
        return 0

    return entry(prepare_position, housed_engine(base, referee).state)


@inlined
def is_allowed(table: BaseTable, hand: Any, move: int) -> bool:
    """For a move that the game's own rules allow."""
    allows = code_of(table).functions[ALLOWS]
    return not allows.address or answer_to(allows, table, hand, int64(table.seat), move) != 0


@inlined
def _step(state: Any, move: int, tallies: Any) -> None:
    call_entry(code_of(state.table).step, (state, int64(move), tallies))


@functools.cache
def housed_engine(base: Engine, referee: Referee) -> Engine:
    base_set_up, base_fault, base_list = base.set_up, base.fault, base.list_moves
    base_finish, follow_up, tallies = base.finish, _follow_up(referee), _tallies_layout(base)
    verdicts_layout = layout(listed=(Number, base.max_moves))

    @compiled
    def set_up(state: Any) -> None:
        spare = scratch(_Events)
        first = _open_log(state, spare)
        base_set_up(state)
        state.refereed.awaits_a_ban = code_of(state.table).functions[ALLOWS].address != 0
        follow_up(state, first, scratch(tallies))
        _close_log(state.log, spare)
        if state.table.over:
            emit(state, GAME_ENDED, state.table.winner)

    @inlined
    def fault(table: BaseTable, hand: Any, move: int) -> int:
        broken = int64(base_fault(table, hand, move))
        return broken if broken != LEGAL or is_allowed(table, hand, move) else FORBIDDEN

    @compiled
    def list_moves(table: BaseTable, hand: Any, moves: Array) -> int:
        code, count, kept = code_of(table), int64(base_list(table, hand, moves)), 0
        allows, verdicts = code.functions[ALLOWS], scratch(verdicts_layout)
        if not allows.address or not count:
            return count
        seat, given = int64(table.seat), address_of_first(moves)
        call_rule(allows, table, hand, seat, given, count, address_of(verdicts))
        for place in range(count):
            moves[kept] = moves[place]
            kept += verdicts.listed[place].value
        return kept or call_python(code.dead_end, (table, hand))

    @inlined
    def finish(state: Any, tallies: Any) -> None:
        base_finish(state, tallies)
        _tally_acts(state, tallies)

    return replace(
        base, state=_state_layout(base, referee), tallies=tallies, set_up=set_up, fault=fault,
        refereed_step=_step, finish=finish, list_moves=list_moves,
    )  # fmt: skip
