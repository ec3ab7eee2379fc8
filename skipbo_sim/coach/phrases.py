"""Moves as a person would say them. `str(move)` is for programs, and never changes."""

from dataclasses import dataclass

from skipbo_sim.coach.tutor import Line, tutor_of
from skipbo_sim.positions.move import Move
from skipbo_sim.positions.state import View
from skipbo_sim.support.wording import capital


@dataclass(frozen=True)
class Step:
    move: Move
    words: str


def phrase(view: View, move: Move) -> str:
    """With no full stop. `view` is any seat's, from just before the move."""
    return capital(tutor_of(view._game).phrase(view, move))


def steps_in(line: Line) -> tuple[Step, ...]:
    return tuple(Step(move, phrase(view, move)) for view, move in line.steps())


def sentences_for(line: Line) -> str:
    summary = tutor_of(line.views[0]._game).summary
    phrases = summary(line) if summary else [step.words for step in steps_in(line)]
    return " ".join(f"{capital(words)}." for words in phrases)
