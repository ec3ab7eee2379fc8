"""Playing a position to its end many times, after each of its moves, from the mover's view."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from skipbo_sim.engine.agents import Agent, LoadedBot, take_seat
from skipbo_sim.engine.contract import LEGAL, BaseState, BaseTable, Engine, start_streams
from skipbo_sim.engine.events import Event, played_layout
from skipbo_sim.engine.loop import Control, move_loop, to_the_end
from skipbo_sim.engine.luck import LoadedScorekeeper, luck_of, start_luck
from skipbo_sim.native.bits import int64
from skipbo_sim.native.intrinsics import only_if_it_has
from skipbo_sim.native.jit import ArrayType, entry, inlined
from skipbo_sim.native.memory import clear_record, copy_record, scratch
from skipbo_sim.native.records import Int32, Record, layout
from skipbo_sim.support.arrays import Array


class Playout(Record):
    winner: Int32
    luck: float  # The mover's, from the move that is tried on.


def _note_luck(state: Any, seat: int, playout: Playout) -> None:
    playout.luck = luck_of(state, seat)


start_any_luck = only_if_it_has("log", start_luck)
_note_any_luck = only_if_it_has("log", _note_luck)


def playout_fields(engine: Engine, has_luck: bool = False) -> dict[str, Any]:
    """Working space: a sampled game that fits the view, and the copy of it that is played."""
    agents = Agent, engine.max_seats
    return {
        "world": played_layout(engine, has_luck),
        "trial": played_layout(engine, has_luck),
        "tallies": engine.tallies,
        "agents": agents,
    }


@functools.cache
def world_sampler(engine: Engine) -> Callable[[Any, Any, int, Any, Any, int, int], None]:
    """A compiled (world, table, seat, hand, events, seed, number): a game that fits that view."""
    imagine = engine.imagine

    @inlined
    def sample_world(
        world: BaseState, table: BaseTable, seat: int, hand: Any, events: Array, seed: int,
        number: int,
    ) -> None:  # fmt: skip
        clear_record(world)
        copy_record(world.table, table)
        copy_record(world.hands[seat], hand)
        start_streams(world, seed, number)
        imagine(world, 1 << int64(seat), events)

    return sample_world


@inlined
def start_trial(space: Any, bot: LoadedBot, seed: int, number: int) -> None:
    """Begin a playout of the world, with `bot` in every seat."""
    copy_record(space.trial, space.world)
    for seat in range(space.world.table.players):
        take_seat(space.agents[seat], bot, seed, number, seat)


@functools.cache
def compiled_playouts(engine: Engine, has_luck: bool) -> Callable[..., int]:
    """Fills `playouts[world, move]`, and returns what `Batch.play` would."""
    sample_world, play_on = world_sampler(engine), move_loop(engine, to_the_end)
    space_layout = layout(**playout_fields(engine, has_luck))

    def play_worlds(
        table: BaseTable, hand: Any, events: Array, moves: Array, bot: LoadedBot,
        scorekeeper: LoadedScorekeeper, seed: int, first_world: int, playouts: Array,
        control: Control,
    ) -> int:  # fmt: skip
        space = scratch(space_layout)
        for nth in range(len(playouts)):
            sample_world(space.world, table, table.seat, hand, events, seed, first_world + nth)
            start_any_luck(space.world, scorekeeper)
            for place in range(len(moves)):
                start_trial(space, bot, seed, first_world + nth)
                move = int64(moves[place])
                outcome = play_on(space.trial, space.agents, space.tallies, control, 0, True, move)
                if outcome != LEGAL:
                    return outcome
                playouts[nth, place].winner = space.trial.table.winner
                _note_any_luck(space.trial, table.seat, playouts[nth, place])
        return LEGAL

    takes = ArrayType(np.int32), LoadedBot, LoadedScorekeeper, int, int, ArrayType(Playout, 2)
    return entry(play_worlds, engine.table, engine.hand, ArrayType(Event), *takes, Control).call
