"""A game's luck: the chance after something random, less its average over all that could have come
up instead. So it averages zero however well people play, and however wrong the network is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from skipbo_sim.coach.judging.decisions import shows_something
from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.review.sampling import BATCHES, other_outcomes
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.coach.tutoring.tutor import tutor_of
from skipbo_sim.engine.events import DREW, ROUND_BEGAN, ROUND_ENDED, SHUFFLED, TURNED_UP
from skipbo_sim.engine.referee import HOUSE_KINDS
from skipbo_sim.engine.streams import MAX_SEED
from skipbo_sim.native.records import plain
from skipbo_sim.positions.state import State, dealt, events_of
from skipbo_sim.support.arrays import Array
from skipbo_sim.support.wording import listed

SAMPLES = 16_000  # Other outcomes that are tried in a game, shared among its random moments.
_LARGEST_BATCH = 100
_EVENTS_LIKE_A_MOMENT = 100  # In the work that they take.


@dataclass(frozen=True)
class Luck:
    start: Array  # By seat: the chance before the deal.
    strokes: Array  # By [position, seat]: in what led to it. Position 0 is just after the deal.
    error: Array  # By seat: the standard error of all its luck, from the sampling.


def records_of(states: Sequence[State]) -> Array:
    return np.frombuffer(b"".join(state._data for state in states), states[0]._game.engine.state)


def random_moments(states: Sequence[State]) -> dict[int, set[int]]:
    """By move: the seats on whose hands no decision so far can have depended.

    Whether a move counts must not depend on how its luck fell, or the average would.
    """
    moments, waiting, is_remade = {}, set(range(states[0].players)), False
    streams = records_of(states)["chance_stream"]["position"]
    for at, after in enumerate(states[1:]):
        waiting.discard(states[at].seat - 1)
        if shows_something(after) or streams[at] != streams[at + 1]:
            moments[at] = set() if is_remade else set(waiting)
        events = events_of(after)
        is_remade = is_remade or SHUFFLED in events["kind"]
        # Having to draw out of turn can show what a hand lacks.
        waiting -= set(events["seat"][events["kind"] == DREW].tolist())
        if ROUND_BEGAN in events["kind"]:
            waiting, is_remade = set(range(after.players)), False
    return moments


def luck_in(
    saved: SavedGame, states: Sequence[State], judge: Judge, samples: int = SAMPLES
) -> Luck:
    """`states` are the game's, each with only the events that led to it."""
    game, players, chances_of = saved.game, len(saved.names), judge.quick.chances
    random, moments = np.random.default_rng([saved.seed, saved.deal]), random_moments(states)
    work = 1 + len(moments) + sum(len(events_of(one)) for one in states) // _EVENTS_LIKE_A_MOMENT
    copies = BATCHES * int(np.clip(samples // work // BATCHES, 1, _LARGEST_BATCH))
    chances, seeds = chances_of(records_of(states)), random.integers(MAX_SEED, size=4 * copies)
    openings = [dealt(game, saved.rules, players, seed, 0) for seed in seeds.tolist()]
    deals = chances_of(records_of(openings))
    luck, variance = np.zeros_like(chances), deals.var(axis=0, ddof=1) / len(deals)
    luck[0] = chances[0] - deals.mean(axis=0)
    for at, waiting in moments.items():
        kept = sum(1 << seat for seat in range(players) if seat not in waiting)
        before, after = other_outcomes(states[at], saved.moves[at], kept, copies, random)
        others = chances_of(after)
        if waiting:  # What their hands add to the chances already was counted earlier.
            others -= chances_of(before, chances[at, states[at].seat - 1]) - chances[at]
        by_batch = others.reshape(BATCHES, -1, players).mean(axis=1)
        luck[at + 1] = chances[at + 1] - by_batch.mean(axis=0)
        variance += by_batch.var(axis=0, ddof=1) / BATCHES
    return Luck(deals.mean(axis=0), luck, np.sqrt(variance))


def what_came_up(after: State, person: int | None) -> str:
    """In the move that led to the state. The seat of the `person` is "you"."""
    tutor, events = tutor_of(after._game), plain(events_of(after))
    by_kind = {event.kind: event for event in events}

    def who(event: Any) -> str:
        return "you" if event.seat + 1 == person else f"seat {event.seat + 1}"

    if ROUND_ENDED in by_kind:
        dealing = [f"the deal of round {e.amount}" for e in events if e.kind == ROUND_BEGAN]
        return listed([f"the scores of round {by_kind[ROUND_ENDED].amount}", *dealing[-1:]])
    told = [f"{who(e)} {tutor.surprises[e.kind](e)}" for e in events if e.kind in tutor.surprises]
    top, draw = by_kind.get(TURNED_UP), by_kind.get(DREW)
    if top and top.amount:
        told.append(f"{who(top)} turned up the {tutor.card(top.card)}")
    if draw:
        drawn = [tutor.card(e.card) for e in events if (e.kind, e.seat) == (DREW, draw.seat)]
        told.append(f"{who(draw)} drew {listed(drawn)}")
    if any(kind >= HOUSE_KINDS for kind in by_kind):
        told.append("a house rule took effect")
    owner = "you" if after.seat == person else f"seat {after.seat}"
    return listed(told) if told else f"the hand that {owner} held"
