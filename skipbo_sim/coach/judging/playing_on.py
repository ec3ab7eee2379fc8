"""A second opinion on a line of play: the judge plays on from it, in games that fit the view."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.tutoring.tutor import tutor_of
from skipbo_sim.engine.agents import CHANCE_STEPS, ITS_OWN_MOVE, LoadedBot, ask_chance
from skipbo_sim.engine.contract import LEGAL, BaseTable, Engine, has_won
from skipbo_sim.engine.events import Event
from skipbo_sim.engine.loop import Control, move_loop
from skipbo_sim.engine.playouts import playout_fields, start_trial, world_sampler
from skipbo_sim.native.jit import ArrayType, entry
from skipbo_sim.native.memory import clear_record, scratch
from skipbo_sim.native.records import editable, layout
from skipbo_sim.native.stubs import never
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View
from skipbo_sim.support.arrays import Array


@functools.cache
def _playing(engine: Engine) -> Callable[..., int]:
    sample_world, make_move = world_sampler(engine), move_loop(engine, never)
    space_layout = layout(**playout_fields(engine))

    def play(
        start: BaseTable, hand: Any, events: Array, line: Array, bot: LoadedBot, seed: int,
        turns: int, chances: Array,
    ) -> int:  # fmt: skip
        space, control = scratch(space_layout), scratch(Control)
        trial, table, horizon = space.trial, space.trial.table, start.turns + turns
        clear_record(control)
        for world in range(len(chances)):
            sample_world(space.world, start, start.seat, hand, events, seed, world)
            start_trial(space, bot, seed, world)
            step = 0
            while not table.over and (table.turns < horizon or table.seat != start.seat):
                is_given = step < len(line) and table.turns == start.turns
                move = line[step] if is_given else 0
                fault = make_move(trial, space.agents, space.tallies, control, 0, is_given, move)
                if fault != LEGAL and not is_given:
                    raise RuntimeError("The judge chose an illegal move.")
                step = step + 1 if fault == LEGAL else len(line)  # Luck can spoil a line.
            if table.over:
                chances[world] = has_won(table, start.seat)
            else:
                steps = ask_chance(table, trial.hands[start.seat], bot, ITS_OWN_MOVE)
                chances[world] = steps / CHANCE_STEPS
        return 0

    takes = ArrayType(Event), ArrayType(np.int64), LoadedBot, int, int, ArrayType(np.float64)
    return entry(play, engine.table, engine.hand, *takes).call


def chances_later(view: View, line: Sequence[Move], judge: Judge, worlds: int, seed: int) -> Array:
    """By world: the mover's chance at their first turn after the tutor's `turns_played_on`.

    After the line, the judge plays every seat. One seed gives every line the same hidden cards.
    """
    engine, chances = view._game.engine, np.empty(worlds)
    seen = editable(engine.table, view._table), editable(engine.hand, view._hand)
    codes = np.array([move._code for move in line], np.int64)
    no_events, turns = np.empty(0, Event.dtype), tutor_of(view._game).turns_played_on
    _playing(engine)(*seen, no_events, codes, judge.quick.record, seed, turns, chances)
    return chances
