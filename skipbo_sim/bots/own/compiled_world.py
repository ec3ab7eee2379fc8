"""`view.imagine()` in a compiled bot: a world with the members and the results of a State.

A world holds (state, events, askable). The first two are arrays of words, which numba frees when
nothing uses them any more. The state is a listening one, and its log lies in `events`.

Worlds that follow from one another share their events. The first word counts those written so
far, and a world that has them all writes its next ones in place.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from skipbo_sim.bots.own.compiled_view import (
    move_type,
    start_workspace,
    taking,
    view_type,
    workspace_of,
)
from skipbo_sim.engine.agents import Agent
from skipbo_sim.engine.contract import LEGAL, NOBODY
from skipbo_sim.engine.events import NONE, Event, events_at, listening_layout
from skipbo_sim.engine.game import Game
from skipbo_sim.engine.schema import MEMORY_SIZE, ViewData
from skipbo_sim.engine.streams import below
from skipbo_sim.native.jit import ArrayType
from skipbo_sim.native.memory import address_of, clear_record, copy_record, read_as, records_at
from skipbo_sim.native.records import layout
from skipbo_sim.native.user_code.opaque import Opaque, entry_caller, glue, unwrap, wrap
from skipbo_sim.positions.history import is_hidden
from skipbo_sim.positions.state import WORLD_SEEDS
from skipbo_sim.positions.steps import steps_of
from skipbo_sim.support.arrays import Array

_WORDS = ArrayType(np.int64)
_EVENT_WORDS = -(-Event.dtype.itemsize // 8)
_SPARE_EVENTS = 16


class CompiledTypes(NamedTuple):
    view: Opaque  # The one that a bot is given, whose owner is ().
    move: Opaque


@glue
def _start_of(words: Array) -> Any:
    return np.int64(words.ctypes.data)


@glue
def _events_in(words: Array) -> Any:
    return records_at(_start_of(words) + 8, (len(words) - 1) // _EVENT_WORDS, Event)


@glue
def _copy_of_events(address: int, count: int, room: int) -> Array:
    words = np.empty(1 + room * _EVENT_WORDS, np.int64)
    words[0], old, new = count, records_at(address, count, Event), _events_in(words)
    for place in range(count):
        copy_record(new[place], old[place])
    return words


def _memory_in_a_run(view: Any) -> Any:
    return unwrap(view)[0].agent.memory.words[:MEMORY_SIZE]


def _memory_in_a_world(view: Any) -> Any:
    """As a slice of the view's words, which it thus keeps from being freed."""
    data, _, (words, _, _) = unwrap(view)
    start = (address_of(data.agent.memory) - _start_of(words)) // 8
    return words[start : start + MEMORY_SIZE]


@functools.cache
def compiled_types(game: Game) -> CompiledTypes:
    move = move_type(game)
    given = view_type(game, "view", move, ())
    imagined = view_type(game, "view of a world", move, (_WORDS,) * 3)
    imagine = _imaginer(game, _world_type(game, move, imagined))
    for view, memory in ((given, _memory_in_a_run), (imagined, _memory_in_a_world)):
        view.add_attribute("memory", memory, is_array=True)
        view.add_method("imagine", taking(), imagine, {})
    return CompiledTypes(given, move)


def _imaginer(game: Game, world: Opaque) -> Any:
    listening, silent = listening_layout(game.engine), game.engine.state
    size, fill_in = listening.itemsize // 8, entry_caller(lambda: steps_of(game.engine).imagining)

    def imagine(view: Any, nothing: Any) -> Any:
        data, workspace, _ = unwrap(view)
        address, count = events_at(data.agent.log_address)
        words, events = np.empty(size, np.int64), _copy_of_events(address, count, count)
        state, seen = records_at(_start_of(words), 1, listening)[0], _events_in(events)
        for event in seen:
            if is_hidden(event.kind, event.seat, data.seat):
                event.card = NONE
        seed = below(data.agent.stream, WORLD_SEEDS)
        fill_in((data.table, data.hand, data.seat), (seen, seed, read_as(state, silent)))
        clear_record(state.log)
        state.log.address, state.log.count = _start_of(events) + 8, count
        return wrap(world, (words, events, workspace.askable))

    return imagine


def _world_type(game: Game, move: Opaque, view: Opaque) -> Opaque:
    kind = Opaque.holding(f"{game.name} world", (_WORDS, _WORDS, int))
    listening = listening_layout(game.engine)
    own = layout(agent=Agent, workspace=workspace_of(game))  # What each view of a world has.
    size, own_size = listening.itemsize // 8, own.itemsize // 8
    make_move = entry_caller(lambda: steps_of(game.engine).applying)
    seat_agent = entry_caller(lambda: game.schema.seating)

    @glue
    def state_of(world: Any) -> Any:
        return records_at(_start_of(unwrap(world)[0]), 1, listening)[0]

    def winner(world: Any) -> Any:
        seat = state_of(world).table.winner
        return None if seat == NOBODY else seat + 1

    def apply(world: Any, given: Any) -> Any:
        (_, events, askable), words = unwrap(world), np.empty(size, np.int64)
        before, after = state_of(world), records_at(_start_of(words), 1, listening)[0]
        count = before.log.count
        needed = count + _SPARE_EVENTS
        while True:
            if events[0] != count or len(_events_in(events)) < needed:
                events = _copy_of_events(before.log.address, count, 2 * needed)
            copy_record(after, before)
            if make_move((after, _events_in(events)), given) != LEGAL:
                raise ValueError  # Python will say which rule the move breaks.
            needed = after.log.count
            if needed <= after.log.room:
                events[0] = needed
                return wrap(kind, (words, events, askable))

    @glue
    def view_of(world: Any, given: Any) -> Any:
        (words, events, askable), state, seat = unwrap(world), state_of(world), given[0] - 1
        if not 0 <= seat < state.table.players:
            raise IndexError
        its_words = np.empty(own_size, np.int64)
        its = records_at(_start_of(its_words), 1, own)[0]
        data = ViewData(state.table, state.hands[seat], its.agent, seat)
        seat_agent(data, ())
        its.agent.log_address = address_of(state.log)
        start_workspace(its.workspace, askable)
        return wrap(view, (data, its.workspace, (its_words, words, events)))

    kind.add_attribute("players", lambda it: np.int64(state_of(it).table.players))
    kind.add_attribute("seat", lambda it: np.int64(state_of(it).table.seat) + 1)
    kind.add_attribute("turn", lambda it: np.int64(state_of(it).table.turns))
    kind.add_attribute("is_over", lambda it: state_of(it).table.over)
    kind.add_attribute("winner", winner)
    kind.add_method("apply", taking("move"), apply, {"move": move})
    kind.add_method("view", taking("seat"), lambda it, given: view_of(it, given), {})
    kind.add_method(
        "legal_moves", taking(), lambda it, _: view_of(it, (it.seat,)).legal_moves(), {}
    )
    return kind
