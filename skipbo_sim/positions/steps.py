"""A game one step at a time, for Python. A state is bytes here. Each step compiles on first use."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from skipbo_sim.engine.agents import Agent, LoadedBot, ask, take_seat
from skipbo_sim.engine.contract import BaseState, BaseTable, Engine, start_streams
from skipbo_sim.engine.events import Event, EventLog, ListeningState, listening_layout
from skipbo_sim.engine.loop import Control, move_loop
from skipbo_sim.engine.playouts import world_sampler
from skipbo_sim.native.jit import ArrayType, Entry, entry, inlined
from skipbo_sim.native.memory import address_of, clear_record, records_at, scratch
from skipbo_sim.native.records import blank
from skipbo_sim.native.stubs import never
from skipbo_sim.support.arrays import Array

GAME_OVER = -1  # The fault of any move after the end.
_USUAL_EVENTS = 64


class Outcome(NamedTuple):
    fault: int  # LEGAL, or why nothing happened.
    state: bytes
    events: bytes  # An array of Event.


@inlined
def _open_log(state: ListeningState, events: Array) -> None:
    state.log.address, state.log.room = address_of(events[0]), len(events)


class Steps:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._listening = engine, listening_layout(engine)
        self._room_for_log = bytes(self._listening.itemsize - engine.state.itemsize)

    def deal(self, before_the_deal: bytes, seed: int, deal: int) -> Outcome:
        return self._with_events(self._deal, before_the_deal, seed, deal)

    def apply(self, state: bytes, move: int) -> Outcome:
        return self._with_events(self.applying.call, state, move)

    def luck_by_move(
        self, before_the_deal: bytes, seed: int, deal: int, moves: Sequence[int],
        scorekeeper: Array, room: int,
    ) -> Array:  # fmt: skip
        """The Luck so far, after the deal and each legal move. No step has over `room` events."""
        state = np.frombuffer(bytearray(before_the_deal + self._room_for_log), self._listening)
        log, events = state["log"], np.empty(room + _USUAL_EVENTS, Event.dtype)
        log["scorekeeper"], so_far = scorekeeper, np.empty(1 + len(moves), log["luck"].dtype)
        self._deal(state, events, seed, deal)
        so_far[0] = log["luck"][0]
        for number, move in enumerate(moves, 1):
            log["count"] = 0
            self.applying.call(state, events, move)
            so_far[number] = log["luck"][0]
        return so_far

    def legal_moves(self, state: bytes) -> list[int]:
        moves = np.empty(self._engine.max_moves, np.int32)
        return moves[: self._list_moves(np.frombuffer(state, np.uint8), moves)].tolist()

    def ask(self, state: bytes, agent: Array, events: bytes = b"") -> int:
        """The move that a seated bot chooses for the seat to move."""
        log, past = blank(EventLog), np.frombuffer(events, Event.dtype)
        log["address"], log["count"] = past.ctypes.data, len(past)
        agent["log_address"] = log.ctypes.data
        return self._ask(np.frombuffer(state, np.uint8).copy(), agent)

    def imagine(self, table: bytes, hand: bytes, seat: int, events: bytes, seed: int) -> bytes:
        """A whole state that fits the table, the hand of the seat (from 0), and the events."""
        world, seen = blank(self._engine.state), np.frombuffer(events, Event.dtype)
        records = np.frombuffer(table, np.uint8), np.frombuffer(hand, np.uint8)
        self.imagining.call(*records, seat, seen, seed, world)
        return world.tobytes()

    def _with_events(self, step: Callable[..., int], state: bytes, *numbers: int) -> Outcome:
        room = _USUAL_EVENTS
        while True:
            after, events = bytearray(state + self._room_for_log), np.empty(room, Event.dtype)
            record = np.frombuffer(after, self._listening)
            fault, count = step(record, events, *numbers), record["log"]["count"][0]
            if count <= room:
                return Outcome(fault, bytes(after[: len(state)]), events[:count].tobytes())
            room = count

    @functools.cached_property
    def _deal(self) -> Callable[..., int]:
        set_up = self._engine.set_up

        def deal_game(state: ListeningState, events: Array, seed: int, deal: int) -> int:
            _open_log(state, events)
            start_streams(state, seed, deal)
            set_up(state)
            return 0

        return entry(deal_game, self._listening, ArrayType(Event), int, int).call

    @functools.cached_property
    def applying(self) -> Entry:
        play_on, tallies = move_loop(self._engine, never), self._engine.tallies

        def apply_move(state: ListeningState, events: Array, move: int) -> int:
            _open_log(state, events)
            if state.table.over:
                return GAME_OVER
            control, nobody = scratch(Control), records_at(0, 0, Agent)
            clear_record(control)
            return play_on(state, nobody, scratch(tallies), control, 0, True, move)

        return entry(apply_move, self._listening, ArrayType(Event), int)

    @functools.cached_property
    def _list_moves(self) -> Callable[..., int]:
        list_moves = self._engine.list_moves

        def legal_moves(state: BaseState, moves: Array) -> int:
            table = state.table
            return 0 if table.over else list_moves(table, state.hands[table.seat], moves)

        return entry(legal_moves, self._engine.state, ArrayType(np.int32)).call

    @functools.cached_property
    def imagining(self) -> Entry:
        engine, sample_world = self._engine, world_sampler(self._engine)

        def imagine_world(
            table: BaseTable, hand: Any, seat: int, events: Array, seed: int, world: BaseState
        ) -> int:
            sample_world(world, table, seat, hand, events, seed, 0)
            return 0

        takes = engine.table, engine.hand, int, ArrayType(Event), int, engine.state
        return entry(imagine_world, *takes)

    @functools.cached_property
    def _ask(self) -> Callable[..., int]:
        def ask_bot(state: BaseState, agent: Agent) -> int:
            return ask(state.table, state.hands[state.table.seat], agent)

        return entry(ask_bot, self._engine.state, Agent).call


@functools.cache
def steps_of(engine: Engine) -> Steps:
    return Steps(engine)


@functools.cache
def seating_step() -> Callable[[Array, Array, int, int, int], int]:
    def seat_bot(agent: Agent, bot: LoadedBot, seed: int, deal: int, seat: int) -> int:
        take_seat(agent, bot, seed, deal, seat)
        return 0

    return entry(seat_bot, Agent, LoadedBot, int, int, int).call
