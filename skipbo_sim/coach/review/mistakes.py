"""The decisions of one seat that cost something, each with the better move and a reason."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from skipbo_sim.coach.hint import why_worse
from skipbo_sim.coach.judging.decisions import MOST_WORLDS, Decisions, lead_of
from skipbo_sim.coach.judging.judge import Judge
from skipbo_sim.coach.judging.ranking import Ranking
from skipbo_sim.coach.saved import SavedGame
from skipbo_sim.coach.tutoring.tutor import Step, phrase, sentences_for, steps_in
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import State

LEAST_COST = 0.005  # A network's chances are too rough to blame anybody for less.
ERRORS_IN_A_MARGIN = 1.96


@dataclass(frozen=True)
class Mistake:
    index: int  # Of the move, from 0, and so of the position before it.
    turn: int
    played: Move
    better: Move
    played_words: str
    better_words: str
    better_turn: tuple[Step, ...]  # The better move, and how to go on.
    better_turn_words: str
    cost: float  # In chance of winning.
    margin: float  # Of the cost, from the sampling: half of a 95% interval.
    reason: str
    missed: str  # Such as "a sure win" or "going out". Mostly empty.


def is_match(saved: SavedGame) -> bool:
    return bool(saved.rules.get("target_score"))


def _sure_thing(saved: SavedGame, chance: float) -> str:
    if chance == 1:
        return "a sure win"
    return "a sure win of the round" if is_match(saved) else "going out"


def _mistake(saved: SavedGame, state: State, at: int, made: Decisions, judge: Judge) -> Mistake:
    view, played = state.view(state.seat), saved.moves[at]
    ranking = Ranking(view, judge)
    best, whose = ranking.best, "Your" if state.seat == saved.seat else f"Seat {state.seat}'s"
    return Mistake(
        index=at,
        turn=state.turn,
        played=played,
        better=best.move,
        played_words=phrase(view, played),
        better_words=phrase(view, best.move),
        better_turn=steps_in(best.line),
        better_turn_words=sentences_for(best.line),
        cost=max(0.0, float(made.costs[at])),
        margin=ERRORS_IN_A_MARGIN * float(made.errors[at]),
        reason=why_worse(ranking.line(played), best.line, whose=whose),
        missed=_sure_thing(saved, best.chance) if made.missed[at] else "",
    )


def mistakes_of(
    saved: SavedGame, states: Sequence[State], made: Decisions, seat: int, judge: Judge
) -> tuple[Mistake, ...]:
    """The costliest first. A sure win that was missed counts, however little it cost."""
    # Sampling alone must not blame a move: the judge's own values agree, or the cost is clear.
    is_believed = (made.gaps >= LEAST_COST) | (made.costs > ERRORS_IN_A_MARGIN * made.errors)
    counts = (made.missed | is_believed & (made.costs >= LEAST_COST)) & (made.movers == seat - 1)
    order = np.argsort(-made.costs, kind="stable").tolist()
    return tuple(_mistake(saved, states[at], at, made, judge) for at in order if counts[at])


def cost_of(saved: SavedGame, mistake: Mistake, move: Move, judge: object = "master") -> float:
    """What another legal move would have cost in the mistake's place, measured the same way."""
    state = saved.states()[mistake.index]
    view = state.view(state.seat)
    asked = Judge(view, judge)
    ranking = Ranking(view, asked)
    if ranking.choice_of(move) is ranking.choice_of(mistake.played):
        return mistake.cost
    if ranking.choice_of(move) is ranking.best:
        return 0.0
    lines = ranking.best.line.moves, ranking.line(move).moves
    return max(0.0, lead_of(*lines, view, asked, MOST_WORLDS, mistake.index)[0])
