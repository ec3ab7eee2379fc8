"""A game's luck, move by move. The scorekeeper counts it, just as it does in a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.coach.tutoring.tutor import tutor_of
from skipbo_sim.engine.events import DREW, ROUND_BEGAN, TURNED_UP
from skipbo_sim.engine.luck import LUCK_STEPS
from skipbo_sim.native.records import plain
from skipbo_sim.positions.state import State, events_of
from skipbo_sim.positions.steps import steps_of
from skipbo_sim.scorekeeping.scorekeepers import Scorekeeper
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import listed


@dataclass(frozen=True)
class Luck:
    strokes: Array  # By [position, seat]: in what led to it. Position 0 is just after the deal.
    stopped_at: int | None  # The position at which the count reached its limit, if it did.


def luck_in(saved: SavedGame, states: Sequence[State], scorekeeper: Scorekeeper) -> Luck:
    """`states` are the game's, each with only the events that led to it."""
    game, players = saved.game, len(saved.names)
    so_far = steps_of(game.engine).luck_by_move(
        game.before_the_deal(saved.rules, players).tobytes(), saved.seed, saved.deal,
        [move._code for move in saved.moves], scorekeeper.record(game),
        max(len(events_of(state)) for state in states),
    )  # fmt: skip
    strokes = np.diff(so_far["steps"][:, :players], axis=0, prepend=0) / LUCK_STEPS
    return Luck(strokes, next(iter(np.flatnonzero(so_far["has_stopped"]).tolist()), None))


def what_came_up(after: State, person: int | None) -> str:
    """In the move that led to the state. Empty if no event tells. The `person`'s seat is "you"."""
    tutor, told = tutor_of(after._game), list[str]()
    telling = {DREW, TURNED_UP, ROUND_BEGAN, *tutor.surprises}
    events = [event for event in plain(events_of(after)) if event.kind in telling]
    for (kind, seat), alike in groupby(events, lambda event: (event.kind, event.seat)):
        who, (first, *more) = "you" if seat + 1 == person else f"seat {seat + 1}", alike
        if kind == ROUND_BEGAN:
            return listed([*told, f"round {first.amount} was dealt"])
        if kind == DREW:
            told.append(f"{who} drew {listed([tutor.card(one.card) for one in (first, *more)])}")
        elif kind != TURNED_UP:
            told += [f"{who} {tutor.surprises[kind](one)}" for one in (first, *more)]
        elif first.amount:
            told.append(f"{who} turned up the {tutor.card(first.card)}")
    return listed(told) if told else ""
